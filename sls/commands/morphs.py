"""`sls morphs`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import click

from lrs.text.sentence import Sentence
from sls.commands import options
from sls.commands.inputs import load_settings, load_text, phonetic_format
from sls.commands.output import say, show, show_json
from sls.commands.writing import check_outputs, write_outputs
from sls.constructs.morphs.files import morphemes_text, read_lexicon, segmentation_text
from sls.errors import SlsError

if TYPE_CHECKING:
    from sls.constructs.morphs.lexicon import Lexicon


@click.command(cls=options.Command)
@options.text
@click.option("--out", metavar="FILE", help="Write `word TAB morphs` here, and not to stdout.")
@click.option(
    "--control", type=click.Choice(["guarded", "1965"]), help="1965 follows connection entropy alone."
)
@click.option("--approach", type=click.Choice(["morph", "morphophonemic"]), help="morph, by default.")
@click.option("--cycles", type=click.IntRange(0), help="The most cycles.")
@click.option("--phonemes", is_flag=True, help="The text is phonetic: only spaces and lines divide it.")
@click.option("--unspaced", is_flag=True, help="Run each sentence's tokens together, and segment that.")
@click.option(
    "--digraph", "digraphs", metavar="LETTERS", multiple=True, help="Never cut inside these letters."
)
@click.option("--lines", is_flag=True, help="Print the text, segmented, as `line TAB words`.")
@click.option("--morphemes", metavar="FILE", help="Write the morphemes with their allomorphs here.")
@click.option("--export", metavar="GRAMMAR", help="Write stem and ending classes here, as a grammar.")
@click.option("--save", metavar="FILE", help="Write the lexicon here, for --lexicon.")
@click.option("--lexicon", metavar="FILE", help="Segment the text by this saved lexicon, and learn nothing.")
@options.of_a_run
def command(**given: Any) -> None:
    """Segment words into morphs, and group the morphs into morphemes (§3)."""
    from sls.commands.inputs import open_store
    from sls.constructs.morphs.job import morphs, words_of
    from sls.constructs.morphs.report import record_morphs, summary

    own = {name: given[name] or None for name in ("control", "approach", "unspaced", "digraphs")}
    own["cycles"] = given["cycles"]
    settings = load_settings(given, morphs=own)
    learning = [name for name in ("control", "approach", "cycles", "morphemes") if given[name] is not None]
    if given["lexicon"] and (learning or given["digraphs"]):
        raise SlsError(
            f"--{[*learning, 'digraph'][0]} is for learning a lexicon, and cannot go with --lexicon"
        )
    check_outputs(*(given[name] for name in ("out", "morphemes", "export", "save")))
    export = _exporter(given["export"])
    usual = phonetic_format(given["text"]) if given["phonemes"] else None
    sentences = load_text(given["text"], given["text_format"] or usual, given["encoding"], settings.language)

    with open_store(given["store"]) as store:
        found = None if given["lexicon"] else morphs(sentences, settings)
        lexicon = found.lexicon if found else read_lexicon(given["lexicon"])
        segmentation = (
            found.segmentation
            if found
            else lexicon.segment(words_of(sentences, settings.morphs.unspaced), settings.language)
        )
        writers = {
            given["out"]: lambda: segmentation_text(segmentation),
            given["morphemes"]: lambda: morphemes_text(found.morphemes if found else ()),
            given["export"]: lambda: export(lexicon),
            given["save"]: lambda: lexicon.model_dump_json() + "\n",
        }
        wrote = write_outputs(store, writers, given["force"])
        if found:
            record_morphs(store, found, settings, ", ".join(given["text"]), wrote)
            say(str(summary(found).text))
    if given["lines"]:
        _show_lines(sentences, segmentation, settings.morphs.unspaced, given["as_json"])
    elif given["as_json"]:
        for word, pieces in segmentation.items():
            show_json({"word": word, "morphs": pieces})
    elif not given["out"]:
        show(segmentation_text(segmentation).removesuffix("\n"))


def _exporter(path: str | None) -> Callable[[Lexicon], str]:
    """Refuses at once a name that is not a grammar's."""
    if not path:
        return lambda _: ""
    from lrs.formats import format_of, grammar_to_text

    format = format_of(path)
    return lambda lexicon: grammar_to_text(lexicon.grammar(), format)


def _show_lines(
    sentences: Sequence[Sentence], segmentation: Mapping[str, Sequence[str]], unspaced: bool, as_json: bool
) -> None:
    for sentence in sentences:
        tokens = ["".join("".join(sentence.tokens).split())] if unspaced else sentence.tokens
        pieces = [segmentation[token] for token in tokens]
        if as_json:
            show_json({"line": sentence.line, "tokens": tokens, "morphs": pieces})
        else:
            show(f"{sentence.line}\t" + " ".join((" " if unspaced else "+").join(word) for word in pieces))
