"""`sls experiment`."""

import hashlib
import json
from pathlib import Path
from typing import Any

import click

from lrs.text.sentence import Sentence
from sls.bench.bundled import BUNDLED
from sls.commands import inputs, options, tables
from sls.commands.output import say, show_json
from sls.errors import SlsError

CENTER_DIAGRAMS = "center.mrg"
RULES = "rules.lark"


@click.command(cls=options.Command)
@options.grammar
@options.text
@click.option("--trees", cls=options.Files, help="Sentence diagrams, to compile the rules from.")
@click.option("--table", metavar="FILE", help="An incidence table, a string to a row, in place of those.")
@click.option(
    "--out",
    default="experiment",
    metavar="FOLDER",
    help="Where the report and results go; `experiment` by default.",
)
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
@click.option(
    "--homeostat/--no-homeostat",
    default=None,
    help="Also run §7's homeostat and the guarded loop. By default, only on the bundled center.lark.",
)
@options.start
@tables.layout
@tables.columns
@tables.header
@tables.decimal
@options.of_a_run
def command(**given: Any) -> None:
    """Run the experiment in class identification of Pendergraft & Dale, §8.

    With nothing given, it runs on the bundled center.lark and the six paragraphs that it was compiled from.
    """
    from ims.report import report_files, to_terminal
    from lrs.formats import grammar_to_text
    from sls.commands.inputs import open_store
    from sls.commands.publish import check_folder, publish, withdraw
    from sls.experiment.job import experiment
    from sls.experiment.report import FIGURES

    options.refuse("with --table", given["table"], "strings", "start", "text_format", "skip_broken")
    options.refuse("without --table", not given["table"], "layout", "columns", "header", "decimal")
    own = {name: given[name] for name in ("strings", "classes", "threshold", "homeostat")}
    settings = inputs.load_settings(given, experiment=own)
    folder = Path(given["out"])
    figures = [f"{figure}.svg" for figure in FIGURES]
    names = ["report.html", "report.md", "results.json", *figures, *[RULES] * bool(given["trees"])]
    check_folder(names, folder, given["force"])
    with open_store(given["store"]) as store:
        data, paths = _inputs(given, settings.language)
        is_default = "trees" in data and not (given["trees"] or given["text"])
        if is_default and "homeostat" not in settings.experiment.model_fields_set:
            settings = inputs.load_settings(given, experiment=own | {"homeostat": True})
        name = " and ".join("stdin" if path == Path("-") else _name(path) for path in paths)
        result = experiment(**data, settings=settings, store=store, name=name)
    files = [
        {"name": _name(path), "sha256": hashlib.sha256(path.read_bytes()).hexdigest()}
        for path in paths
        if path.is_file()
    ]
    results = result.results(files)
    written = report_files(result.report) | {"results.json": json.dumps(results, ensure_ascii=False) + "\n"}
    if given["trees"]:
        written[RULES] = grammar_to_text(data["grammar"], "lark")
    publish(written, folder, given["force"])
    withdraw((name for name in figures if name not in written), folder)
    if given["as_json"]:
        show_json(results)
    else:
        to_terminal(result.summary())
    others = "report.md, results.json" + f", {RULES}" * (RULES in written)
    say(f"Wrote {folder / 'report.html'}, with {others} and the figures beside it.")


def _name(path: Path) -> str:
    """A file's name need not be valid Unicode."""
    return path.name.encode(errors="replace").decode()


def _inputs(given: dict[str, Any], language: str | None) -> tuple[dict[str, Any], list[Path]]:
    from sls.experiment.diagrams import compiled, read_conventions, read_diagrams

    if given["table"]:
        if given["grammar"] or given["text"] or given["trees"]:
            raise SlsError("--table takes the place of --grammar, --text and --trees; give one or the other")
        return {"table": tables.load_table(given["table"], given)}, [Path(given["table"])]
    data: dict[str, Any] = {}
    texts = given["text"]
    if given["trees"]:
        if given["grammar"]:
            raise SlsError("--trees takes the place of --grammar; give one or the other")
        paths = [inputs.grammar_path(name) for name in given["trees"]]
        data["trees"] = [diagram for name in given["trees"] for diagram in _diagrams(name, given["encoding"])]
        data["grammar"] = compiled(data["trees"], given["start"])
        heads = (
            read_conventions(path, None if inputs.is_bundled(name) else given["encoding"])
            for name, path in zip(given["trees"], paths, strict=True)
            if path.is_file()  # A pipe cannot be read again.
        )
        data["conventions"] = "\n\n".join(dict.fromkeys(filter(None, heads)))
    else:
        # center.lark knows no word but those of its own text.
        name = given["grammar"] or (inputs.DEFAULT_GRAMMAR if texts else inputs.CENTER_GRAMMAR)
        texts = inputs.text_paths(texts, name, inputs.DEFAULT_TEXTS[inputs.CENTER_GRAMMAR])
        paths = [inputs.grammar_path(name)]
        data["grammar"] = inputs.load_grammar(name, given["start"], given["encoding"])
        if name == inputs.CENTER_GRAMMAR and inputs.is_bundled(name):
            data["trees"] = read_diagrams(BUNDLED / CENTER_DIAGRAMS)
            data["conventions"] = read_conventions(BUNDLED / CENTER_DIAGRAMS)
    if texts:
        data["sentences"] = inputs.load_text(texts, given["text_format"], given["encoding"], language)
    return data, [*paths, *map(Path, texts)]


def _diagrams(name: str, encoding: str | None) -> list[Sentence]:
    from sls.experiment.diagrams import read_diagrams

    if inputs.is_bundled(name):
        say(f"Using the bundled {name}.")
        return read_diagrams(BUNDLED / name)
    return read_diagrams(name, encoding, inputs.broken_handler())
