"""`sls words`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sls.commands import options
from sls.commands.inputs import load_settings, phonetic_format, stream_text
from sls.commands.output import show_json
from sls.commands.publish import check_folder, publish
from sls.commands.writing import check_outputs, write_outputs
from sls.errors import SlsError
from sls.words.files import classes_text, paths_text, read_classes

if TYPE_CHECKING:
    from acs.tags.classification import Neighbour, StructuralTags
    from acs.tags.language_model import Perplexities
    from sls.settings import Settings


@click.command(cls=options.Command)
@options.text
@click.option(
    "--bits", type=click.IntRange(1, 16), help="Find 2 to this power classes; 6, for 64, by default."
)
@click.option("--out", metavar="FILE", help="Write `bits TAB word TAB count` here.")
@click.option("--classes", "classes_out", metavar="FILE", help="Write `word TAB class` here.")
@click.option("--report", metavar="FOLDER", help="Write a report with the tag tree here.")
@click.option("--control", type=click.Choice(["exchange", "1994"]), help="1994 is the published search.")
@click.option(
    "--unit", type=click.Choice(["words", "letters", "phonemes"]), help="What to classify; words by default."
)
@click.option("--no-spelling", is_flag=True, help="Use mutual information alone.")
@click.option("--keep-case", is_flag=True, help="Do not lower-case the text.")
@click.option(
    "--punctuation/--no-punctuation",
    default=None,
    help="Keep or drop the tokens that have no letter or digit.",
)
@click.option(
    "--effort", type=click.IntRange(1, 100), help="How often to divide and merge back; 2 by default."
)
@click.option("--restart", metavar="FILE", help="Go on from the tags in this paths file.")
@click.option(
    "--neighbours", "--neighbors", metavar="WORD", multiple=True, help="List the words nearest to it."
)
@click.option("--perplexity", is_flag=True, help="Tag 60% of the text, and test language models on the rest.")
@options.of_a_run
def command(**given: Any) -> None:
    """Find word classes as structural tags (McMahon & Smith)."""
    from sls.commands.inputs import open_store
    from sls.words.job import folded, word_perplexities, words
    from sls.words.report import record_words, sections

    settings = _settings(given)
    options.refuse("under --control 1994", settings.words.control == "1994", "effort")
    check_outputs(given["out"], given["classes_out"])
    if given["report"]:
        check_folder(("report.html", "report.md"), Path(given["report"]), given["force"])
    start = _start(given)
    usual = phonetic_format(given["text"]) if settings.words.unit == "phonemes" else None
    sentences = stream_text(
        given["text"], given["text_format"] or usual, given["encoding"], settings.language
    )
    with open_store(given["store"]) as store:
        if given["perplexity"]:
            tags, tested = word_perplexities(sentences, settings)
        else:
            tags, tested = words(sentences, settings, start), None
        near = {
            word: tags.neighbours(folded(word, settings.words, settings.language))
            for word in given["neighbours"]
        }
        writers = {
            given["out"]: lambda: paths_text(tags),
            given["classes_out"]: lambda: classes_text(tags.paths),
        }
        wrote = write_outputs(store, writers, given["force"])
        name = ", ".join(given["text"])
        if given["report"]:
            from ims.report import Report, report_files

            report = Report("Word classes", sections(tags, tested), name)
            publish(report_files(report), Path(given["report"]), given["force"])
        record_words(store, tags, settings, name, tested, wrote)
    show = _show_json if given["as_json"] else _show
    show(tags, tested, near, listed=not wrote)


def _settings(given: dict[str, Any]) -> Settings:
    own = {name: given[name] or None for name in ("bits", "control", "unit", "keep_case", "effort")}
    if given["no_spelling"]:
        own["spelling"] = 0
    own["punctuation"] = given["punctuation"]
    return load_settings(given, words=own)


def _start(given: dict[str, Any]) -> dict[str, str] | None:
    if not given["restart"]:
        return None
    if given["perplexity"]:
        raise SlsError("--perplexity cannot go with --restart: those tags may have seen the held-out text")
    return read_classes(given["restart"], given["encoding"])


def _show(
    tags: StructuralTags, tested: Perplexities | None, near: dict[str, list[Neighbour]], listed: bool
) -> None:
    from ims.report import to_terminal
    from sls.words.report import class_table, neighbour_table, perplexity_table, summary

    tables = [neighbour_table(word, found) for word, found in near.items()]
    tables += [perplexity_table(tested)] if tested else []
    to_terminal([*(tables or ([class_table(tags)] if listed else [])), summary(tags)])


def _show_json(
    tags: StructuralTags, tested: Perplexities | None, near: dict[str, list[Neighbour]], listed: bool
) -> None:
    from sls.words.report import figures_of

    record: dict[str, Any] = {**figures_of(tags)}
    record["prefix_information"] = list(map(tags.information, range(1, tags.depth + 1)))
    if tested:
        record["perplexity"] = tested._asdict() | {"reduction": tested.reduction}
    if near:
        record["neighbours"] = {word: [one._asdict() for one in found] for word, found in near.items()}
    elif listed and not tested:
        record["members"] = tags.classes()
    show_json(record)
