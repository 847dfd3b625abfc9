"""`sls experiment`."""

import hashlib
import json
from pathlib import Path
from typing import Any

import click

from sls.commands import inputs, options, tables
from sls.commands.output import say, show_json
from sls.errors import SlsError

DEFAULT_TEXT = "six-paragraphs.txt"


@click.command(cls=options.Command)
@options.grammar
@options.text
@click.option("--table", metavar="FILE", help="An incidence table, a string to a row, in place of both.")
@click.option("--out", default="experiment", metavar="FOLDER", help="Where the report and results go.")
@click.option(
    "--strings",
    type=click.Choice(["types", "occurrences"]),
    help="Count a string once, by default, or each time that it occurs.",
)
@click.option(
    "--classes",
    type=click.Choice(["all", "narrowest"]),
    help="Count every class of a string, by default, or leave out those that it only inherits.",
)
@click.option("--threshold", type=float, help="The K threshold; 1, as published, by default.")
@options.start
@tables.layout
@tables.columns
@tables.decimal
@options.of_a_run
def command(**given: Any) -> None:
    """Run the experiment in class identification of Pendergraft & Dale, §8."""
    from ims.report import report_files, to_terminal
    from sls.commands.inputs import open_store
    from sls.commands.publish import check_folder, publish
    from sls.experiment.job import experiment
    from sls.experiment.report import FIGURES, summary

    own = {name: given[name] for name in ("strings", "classes", "threshold")}
    settings = inputs.load_settings(given, experiment=own)
    folder = Path(given["out"])
    names = ["report.html", "report.md", "results.json", *(f"{figure}.svg" for figure in FIGURES)]
    check_folder(names, folder, given["force"])
    with open_store(given["store"]) as store:
        data, paths = _inputs(given, settings.language)
        name = " and ".join("stdin" if path == Path("-") else _name(path) for path in paths)
        result = experiment(**data, settings=settings, store=store, name=name)
    files = [
        {"name": _name(path), "sha256": hashlib.sha256(path.read_bytes()).hexdigest()}
        for path in paths
        if path.is_file()
    ]
    results = result.results(files)
    text = json.dumps(results, ensure_ascii=False) + "\n"
    publish(report_files(result.report) | {"results.json": text}, folder, given["force"])
    if given["as_json"]:
        show_json(results)
    else:
        to_terminal(summary(result.phases, result.second))
    say(f"Wrote {folder / 'report.html'}, with report.md, results.json and the figures beside it.")


def _name(path: Path) -> str:
    """A file's name need not be valid Unicode."""
    return path.name.encode(errors="replace").decode()


def _inputs(given: dict[str, Any], language: str | None) -> tuple[dict[str, Any], list[Path]]:
    if given["table"]:
        if given["grammar"] or given["text"]:
            raise SlsError("--table takes the place of --grammar and --text; give one or the other")
        return {"table": tables.load_table(given["table"], given)}, [Path(given["table"])]
    name = given["grammar"] or inputs.DEFAULT_GRAMMAR
    texts = inputs.text_paths(given["text"], name, DEFAULT_TEXT, ", which is not the text of 1965")
    grammar = inputs.load_grammar(name, given["start"], given["encoding"])
    sentences = inputs.load_text(texts, given["text_format"], given["encoding"], language)
    return {"grammar": grammar, "sentences": sentences}, [inputs.grammar_path(name), *map(Path, texts)]
