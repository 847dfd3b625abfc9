"""The long calls, as a job makes them. Each leaves its result in the store."""

from itertools import chain
from typing import Any

from ims.report.wording import counted
from lrs.grammar import Grammar
from sls.workbench.jobs import Tell
from sls.workbench.project import Project


def mine(project: Project, grammar: Grammar, name: str, notify: Tell, progress: Tell) -> None:
    """`sls mine`."""
    from sls.bench.mine import mine, record_mining

    progress("reading the text")
    text = list(chain.from_iterable(project.sentences().values()))
    progress(f"analysing {len(text):,} sentences")
    search = project.settings.parse
    found = mine(grammar, text, guess=search.guess, longest=search.longest, workers=project.settings.workers)
    with project.open_store() as store:
        record_mining(store, found, ", ".join(project.texts), name)
    notify(f"{found.score.parsed:,} of {found.score.sentences:,} sentences have a parse.")


def cycle(project: Project, grammar: Grammar, on_text: bool, notify: Tell, progress: Tell) -> None:
    """`sls cycle --resume`. A run on trees goes by those that it has."""
    from sls.runs.cycle import cycle

    progress("analysing the text")
    evidence = _evidence(project, grammar) if on_text else {}
    with project.open_store() as store:
        cycle(
            settings=project.settings, store=store, resume=True, notify=notify, progress=progress, **evidence
        )


def propose(project: Project, grammar: Grammar, notify: Tell, progress: Tell) -> None:
    """`sls propose --resume`."""
    from sls.runs.propose import propose

    progress("looking for gaps")
    evidence = _evidence(project, grammar)
    with project.open_store() as store:
        found = propose(settings=project.settings, store=store, resume=True, notify=notify, **evidence)
    notify(
        f"Found {counted(len(found.gaps), 'gap')}." if found.gaps else "No absent rule would repay its bits."
    )


def _evidence(project: Project, grammar: Grammar) -> dict[str, Any]:
    """The text, and for the guard, the corrections and the suite."""
    evidence: dict[str, Any] = {"text": project.sentences() or None}
    if project.settings.cycle.guarded:
        evidence |= {"brackets": project.corrected(), "suite": project.items(grammar)}
    return evidence
