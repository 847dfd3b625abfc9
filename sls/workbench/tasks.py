"""The long calls, as a job makes them. Each leaves its result in the store."""

from itertools import chain

from lrs.grammar import Grammar
from sls.settings import Settings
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


def cycle(
    project: Project, grammar: Grammar, settings: Settings, on_text: bool, notify: Tell, progress: Tell
) -> None:
    """`sls cycle --resume`."""
    from sls.runs.cycle import cycle

    progress("analysing the text")
    text = project.sentences() if on_text else None
    with project.open_store() as store:
        cycle(None, text or None, settings, store=store, resume=True, notify=notify, progress=progress)
