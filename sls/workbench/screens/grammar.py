"""The editor, and what every screen watches for changes."""

import re

from lrs.errors import LrsError
from sls.bench.check import check_reading
from sls.workbench.desk import Desk, Record
from sls.workbench.documents import merged

_MOST_FINDINGS = 500
_STAMP = """SELECT (SELECT MAX(run) FROM runs) AS run, (SELECT MAX(version) FROM runs) AS version,
    (SELECT MAX(id) FROM ims_change) AS request, (SELECT COUNT(*) FROM ims_figure) AS figures,
    (SELECT COUNT(*) FROM vetoes) AS vetoes, (SELECT MAX(time) FROM vetoes) AS vetoed"""


def state(desk: Desk) -> Record:
    """The files and the store as they stand, whoever changed them."""
    project, job = desk.project, desk.job and desk.job.record()
    found = desk.standing()
    return {
        "grammar": str(project.grammar.path),
        "path": str(project.grammar.path.absolute()),
        "digest": project.grammar.digest(),
        "suite": str(project.suite.path),
        "suite_digest": project.suite.digest(),
        "corrections": str(project.corrections.path),
        "texts": project.texts,
        "run": found and found.run.number,
        "version": found and found.version,
        "newer": found.versions[-1] if found and found.version and not found.is_newest else None,
        "stamp": desk.rows(_STAMP),
        "job": job,
    }


def read(desk: Desk) -> Record:
    """The digest is taken first, so that it can only err towards refusing a save."""
    return {"digest": desk.project.grammar.digest(), "text": desk.project.grammar.text()}


def check(desk: Desk, text: str) -> Record:
    """A text that cannot be read has one finding, on the line that the reader names."""
    try:
        draft = desk.draft(text)
    except LrsError as error:
        place = re.match(rf"{re.escape(str(desk.project.grammar.path))}:(?:(\d+):(?:\d+:)?)? *", str(error))
        line, message = (int(place[1] or 1), str(error)[place.end() :]) if place else (1, str(error))
        return {"findings": [{"line": line, "kind": "error", "message": message}], "count": 1}
    grammar, findings, _ = check_reading(draft.grammar, draft.reading)
    shown = [finding._asdict() for finding in findings[:_MOST_FINDINGS]]
    return {
        "findings": shown,
        "count": len(findings),
        "classes": len(grammar.classes),
        "rules": len(grammar.rules),
    }


def save(desk: Desk, text: str, digest: str) -> Record:
    """`digest` is of the file that was edited."""
    with desk.turn:
        return {"version": desk.save(text, digest), **read(desk)}


def merge(desk: Desk, base: str, text: str) -> Record:
    """An edit of `base`, with what has happened to the file meanwhile. Nothing is written."""
    now = read(desk)
    return {**now, "merged": merged(base, text, now["text"])}
