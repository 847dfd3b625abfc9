"""The suite under the grammar in the editor, beside the grammar before the last edit."""

from collections import Counter
from contextlib import suppress
from typing import Literal

from pydantic import NonNegativeInt

from interfaces.ims_lrs import load_grammar
from lrs.errors import LrsError
from lrs.grammar import Grammar
from sls.suites.verdicts import Verdict, test
from sls.workbench.desk import Desk, Record, paged
from sls.workbench.documents import merged


def read(desk: Desk) -> Record:
    """Its text."""
    return {"digest": desk.project.suite.digest(), "text": desk.project.suite.text()}


def save(desk: Desk, grammar: str, text: str, digest: str) -> Record:
    """Only a suite that can be read."""
    suite = desk.project.suite
    desk.project.items(desk.draft(grammar).grammar, text)
    with desk.turn:
        suite.write(suite.encoded(text), digest)
        return read(desk)


def merge(desk: Desk, base: str, text: str) -> Record:
    """As for the grammar."""
    now = read(desk)
    return {**now, "merged": merged(base, text, now["text"])}


def verdicts(
    desk: Desk, text: str, show: Literal["all", "failed", "changed"] = "all", page: NonNegativeInt = 0
) -> Record:
    """`sls test --against`."""
    project, grammar = desk.project, desk.draft(text).grammar
    items = project.items(grammar)
    against, old = _before(desk, text) if items else (None, None)
    settings = project.settings
    how = {"guess": settings.parse.guess, "language": settings.language, "workers": settings.workers}
    found = test(grammar, items, old, **how) if items else []  # type: ignore[arg-type]
    wanted = [
        each for each in found if {"all": True, "failed": not each.passed, "changed": each.change}[show]
    ]
    listed = paged(wanted, page)
    totals = {"items": len(found), "passed": sum(each.passed for each in found), "against": against}
    changes = Counter(each.change for each in found if each.change)
    return {**totals, "changes": changes, "rows": list(map(_row, listed["rows"])), "more": listed["more"]}


def _before(desk: Desk, text: str) -> tuple[str | None, Grammar | None]:
    """The saved file, if the editor has gone on from it. Otherwise the version before that file."""
    if text != desk.project.grammar.text():
        with suppress(LrsError):
            return "the saved file", desk.draft().grammar
    found = desk.standing()
    earlier = [v for v in found.versions if not found.version or v < found.version] if found else []
    if not earlier:
        return None, None
    with desk.project.open_store() as store, store.reading() as reader:
        return f"version {earlier[-1]}", load_grammar(reader, earlier[-1])


def _row(verdict: Verdict) -> Record:
    item, analysis, missing, _ = verdict
    lacks = (
        [f"({label} {' '.join(item.tokens[start:end])})" for label, start, end in missing]
        if analysis.trees
        else []
    )
    return {
        "line": item.line,
        "text": " ".join(item.tokens),
        "grammatical": item.grammatical,
        "passed": verdict.passed,
        "change": verdict.change,
        "parses": None if analysis.parses is None or analysis.parses > 1e300 else float(analysis.parses),
        "lacks": lacks,
        "skipped": analysis.skipped,
    }
