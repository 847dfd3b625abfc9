"""`sls syntagma`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lrs.text.sentence import Sentence
from sls.commands import options
from sls.commands.inputs import load_settings, stream_text
from sls.commands.output import say, show_json
from sls.commands.writing import check_outputs, write_outputs
from sls.errors import SlsError
from sls.syntagma.files import read_class_names, read_parameters
from sls.words.files import classes_text

if TYPE_CHECKING:
    from acs.syntagma.phases import Phase
    from sls.settings import Settings

_ASSIGNMENT = re.compile(r"(?:(\d{1,9}):)?([\w-]+)=(.+)")


@click.command(cls=options.Command)
@options.text
@click.option("--runs", type=click.IntRange(0), help="How many times to run Phase 2; 3 by default.")
@click.option(
    "--control", type=click.Choice(["fitted", "2018"]), help="2018 keeps Day's thresholds on long texts."
)
@click.option(
    "--set",
    "assignments",
    metavar="[RUN:]PARAMETER=VALUE",
    multiple=True,
    help="Set a parameter, by number or name, from the start or from that run of Phase 2.",
)
@click.option("--parameters", metavar="FILE", help="The eight parameters; Parameters.txt if there is one.")
@click.option("--classnames", metavar="FILE", help="Names for the classes; Classnames.txt if there is one.")
@click.option("--keep-case", is_flag=True, help="Keep capital and small letters apart.")
@click.option("--opening", metavar="CHARACTERS", help="The punctuation to ignore before a word.")
@click.option("--closing", metavar="CHARACTERS", help="The punctuation to ignore after a word.")
@click.option("--sentence-ends", metavar="CHARACTERS", help="The punctuation that ends a sentence.")
@click.option("--log", metavar="FILE", help="Write the log here.")
@click.option("--log-level", type=click.IntRange(0, 4), help="How much to log; 1 by default.")
@click.option("--display-level", type=click.IntRange(1, 2), help="How much progress to show; 1 by default.")
@click.option("--out", metavar="FILE", help="Write the classes and structures as a grammar.")
@click.option("--classes", "classes_out", metavar="FILE", help="Write `word TAB class` here.")
@options.of_a_run
def command(**given: Any) -> None:
    """Find word classes, and structures of classes, by Day's two phases."""
    from ims.report import to_terminal
    from lrs.formats import format_of, grammar_to_text
    from sls.commands.inputs import open_store
    from sls.syntagma.job import syntagma, syntagma_grammar
    from sls.syntagma.report import record_syntagma, sections

    settings = _settings(given)
    options.refuse("without --log", not given["log"], "log_level")
    check_outputs(given["out"], given["classes_out"], given["log"])
    grammar_format = format_of(given["out"] or "out.lark")
    with open_store(given["store"]) as store:
        found = syntagma(_passages(given), settings)
        log = [entry for phase in found.phases for entry in phase.log]
        for entry in log:
            if entry.displayed:
                say(entry.text)
        last, any_case = found.phases[-1], not settings.syntagma.keep_case
        writers = {
            given["log"]: lambda: "".join(f"{entry.text}\n" for entry in log if entry.logged),
            given["classes_out"]: lambda: classes_text(found.word_classes()),
            given["out"]: lambda: grammar_to_text(syntagma_grammar(last, any_case), grammar_format),
        }
        wrote = write_outputs(store, writers, given["force"])
        record_syntagma(store, found, settings, ", ".join(given["text"]), wrote)
    if given["as_json"]:
        for phase in found.phases:
            show_json(_record(phase))
    else:
        to_terminal(sections(found)[1:])


def _settings(given: dict[str, Any]) -> Settings:
    """Options go over the parameter file, and that goes over `--config`."""
    from sls.settings.syntagma import RunningParameters

    own = {name: given[name] for name in ("runs", "control", "opening", "closing", "sentence_ends")}
    own["keep_case"] = given["keep_case"] or None
    if path := _found(given["classnames"], "Classnames.txt"):
        own["class_names"] = read_class_names(path, given["encoding"])
    path = _found(given["parameters"], "Parameters.txt")
    own["parameters"] = read_parameters(path, given["encoding"]) if path else {}
    own["parameters"] |= {name: given[name] for name in ("log_level", "display_level")}
    numbered = {str(number): name for number, name in enumerate(list(RunningParameters.model_fields)[:8], 1)}
    for assignment in given["assignments"]:
        if not (parts := _ASSIGNMENT.fullmatch(assignment)):
            raise SlsError(f"--set {assignment}: expected [RUN:]PARAMETER=VALUE, such as 3=5 or 2:overlap=30")
        run, name, value = parts.groups()
        values = own.setdefault("changes", {}).setdefault(run, {}) if run else own["parameters"]
        values[numbered.get(name, name.replace("-", "_"))] = value
    return load_settings(given, syntagma=own)


def _found(named: str | None, usual: str) -> str | None:
    if named is None and Path(usual).is_file():
        say(f"Using {usual} from the current folder.")
        return usual
    return named


def _passages(given: dict[str, Any]) -> Iterator[Sentence]:
    """Prose is one passage, which Syntagma's own punctuation divides. Other formats bring their sentences."""
    from lrs.text.readers import text_format
    from lrs.text.sentence import Sentence

    if not given["text"]:
        raise SlsError("--text is needed: one file or more, or - for stdin")
    for path in given["text"]:
        prose = (given["text_format"] or text_format(path)) == "prose"
        sentences = stream_text([path], "tok" if prose else given["text_format"], given["encoding"])
        yield from (
            [Sentence(tuple(token for line in sentences for token in line.tokens))] if prose else sentences
        )


def _record(phase: Phase) -> dict[str, Any]:
    record: dict[str, Any] = phase._asdict() | {"parameters": phase.parameters._asdict()}
    del record["log"]
    return record | {name: [entry._asdict() for entry in record[name]] for name in ("classes", "structures")}
