"""The last run of `mine`, whether the page or the command made it."""

from functools import partial
from typing import Literal

from pydantic import NonNegativeInt

from ims.report.model import Heading, Table
from sls.bench.mine import TITLES
from sls.errors import SlsError
from sls.workbench import tasks
from sls.workbench.desk import Desk, Record

_CHANGED = """EXISTS (SELECT 1 FROM ims_outcome b WHERE b.run = :before AND b.position = o.position
    AND b.text = o.text AND b.status {} 'parsed')"""
_CONDITIONS = {
    "all": "1 = 1",
    "failed": "o.status <> 'parsed'",
    "ambiguous": "o.status = 'parsed' AND COALESCE(o.parses, 2) > 1",
    "gained": f"o.status = 'parsed' AND {_CHANGED.format('<>')}",
    "lost": f"o.status <> 'parsed' AND {_CHANGED.format('=')}",
}


def mine(desk: Desk, digest: str) -> None:
    """Analyse the text with the saved grammar."""
    project = desk.project
    if not project.texts:
        raise SlsError("there is no text: start `sls serve` with --text")
    with desk.changing(digest) as store:
        draft = desk.draft()
        draft.check_whole()
        desk.keep_a_copy(store)
        desk.begin("mine", partial(tasks.mine, project, draft.grammar, _name(desk)))


def findings(desk: Desk) -> Record | None:
    """Its lists, and its counts beside the run before it on the same text."""
    with desk.project.open_store() as store:
        if not store.exists():
            return None
        with store.reading() as reader:
            if not (runs := [run for run in reader.runs() if run.command == "mine"]):
                return None
            last, blocks = runs[-1], reader.sections(runs[-1].number)
    before = next((run for run in runs[-2::-1] if run.name == last.name), None)
    sums = ", ".join(f'COUNT(CASE WHEN {test} THEN 1 END) AS "{name}"' for name, test in _CONDITIONS.items())
    counts = desk.rows(
        f"SELECT {sums} FROM ims_outcome o WHERE run = :run", run=last.number, before=before and before.number
    )
    kinds = {title: kind for kind, title in TITLES.items()}
    lists = [
        {
            "kind": kinds[str(heading.text)],
            "title": heading.text,
            "columns": table.columns,
            "rows": table.rows,
        }
        for heading, table in zip(blocks[::2], blocks[1::2], strict=True)
        if isinstance(heading, Heading) and isinstance(table, Table)
    ]
    name = last.settings["grammar"]
    return {
        "run": last.number,
        "text": last.name,
        "grammar": name,
        "is_stale": name not in (_name(desk), str(desk.project.grammar.path)),
        "before": before and before.number,
        "counts": counts[0],
        "lists": lists,
    }


def sentences(
    desk: Desk,
    run: int,
    before: int | None = None,
    show: Literal["all", "failed", "ambiguous", "gained", "lost"] = "all",
    words: str = "",
    page: NonNegativeInt = 0,
) -> Record:
    """Those that have some words in a row. SQL lowers only ASCII, so their other cases are spelled out."""
    words = " ".join(words.split())
    cases = {"typed": words, "lower": words.lower(), "capital": words.capitalize(), "upper": words.upper()}
    has = " OR ".join(f"lower(' ' || o.text || ' ') LIKE lower(:{case}) ESCAPE '!'" for case in cases)
    patterns = {
        case: "% " + "".join("!" * (c in "!%_") + c for c in own) + " %" for case, own in cases.items()
    }
    query = f"""SELECT o.line, o.text, o.status, o.parses, o.bits FROM ims_outcome o
        WHERE o.run = :run AND {_CONDITIONS[show]} AND ({has if words else "1 = 1"}) ORDER BY o.position"""
    return desk.page(query, page, run=run, before=before, **patterns)


def _name(desk: Desk) -> str:
    found = desk.standing()
    return f"{desk.project.grammar.path}, version {found and found.version}"
