"""`sls morphs`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import click

from lrs.text.decoding import extension
from lrs.text.sentence import Sentence
from sls.commands import options
from sls.commands.inputs import load_settings, load_text, phonetic_format
from sls.commands.output import say, show, show_json
from sls.commands.writing import check_outputs, write_outputs
from sls.constructs.morphs.files import morphemes_text, read_lexicon, segmentation_text
from sls.errors import SlsError

if TYPE_CHECKING:
    from sls.constructs.morphs.knowledge import Analysis
    from sls.constructs.morphs.known.interlinear import Interlinear
    from sls.constructs.morphs.lexicon import Lexicon


@click.command(cls=options.Command)
@options.text
@click.option("--known", cls=options.Files, help="Words already cut, as in --out, or interlinear text.")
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
@click.option("--paradigms", metavar="FILE", help="Write the inflection classes here, as tables.")
@click.option("--interlinear", metavar="FILE", help="Write the text here, with cuts and known glosses.")
@click.option("--export", metavar="GRAMMAR", help="Write the inflection classes here, as a grammar.")
@click.option("--save", metavar="FILE", help="Write the lexicon here, for --lexicon.")
@click.option("--lexicon", metavar="FILE", help="Segment the text by this saved lexicon, and learn nothing.")
@options.of_a_run
def command(**given: Any) -> None:
    """Segment words into morphs, and group the morphs into morphemes (§3)."""
    from sls.commands.inputs import open_store
    from sls.constructs.morphs.job import morphs, words_of
    from sls.constructs.morphs.knowledge import knowledge_of
    from sls.constructs.morphs.paradigms.writing import paradigms_text
    from sls.constructs.morphs.report import record_morphs, summary

    own = {name: given[name] or None for name in ("control", "approach", "unspaced", "digraphs")}
    own["cycles"] = given["cycles"]
    settings = load_settings(given, morphs=own)
    learning = [name for name in ("control", "approach", "cycles", "morphemes") if given[name] is not None]
    if given["lexicon"] and (learning or given["digraphs"]):
        raise SlsError(
            f"--{[*learning, 'digraph'][0]} is for learning a lexicon, and cannot go with --lexicon"
        )
    check_outputs(
        *(given[name] for name in ("out", "morphemes", "paradigms", "interlinear", "export", "save"))
    )
    export = _exporter(given["export"])
    sentences, known, document = _read(given, settings.language)

    with open_store(given["store"]) as store:
        found = None if given["lexicon"] else morphs(sentences, settings, known)
        lexicon = (
            found.lexicon
            if found
            else read_lexicon(given["lexicon"]).knowing(knowledge_of(known, settings.language))
        )
        segmentation = (
            found.segmentation
            if found
            else lexicon.segment(words_of(sentences, settings.morphs.unspaced), settings.language)
        )
        writers = {
            given["out"]: lambda: segmentation_text(segmentation),
            given["morphemes"]: lambda: morphemes_text(found.morphemes if found else ()),
            given["interlinear"]: lambda: (
                document.filled(lexicon.glossed(words_of(document.sentences), settings.language))
                if document
                else ""
            ),
            given["paradigms"]: lambda: paradigms_text(lexicon.paradigms),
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


def _read(
    given: dict[str, Any], language: str | None
) -> tuple[list[Sentence], list[Analysis], Interlinear | None]:
    """The text, the known words, and what --interlinear is to fill in. A text's own analyses are known."""
    from sls.constructs.morphs.known.files import interlinear_of, read_interlinear, read_known

    paths, encoding = given["text"] or given["known"], given["encoding"]
    glossed = {path: read_known(path, encoding) for path in given["known"]}
    for path in () if given["text_format"] else paths:
        if path not in glossed and (found := read_interlinear(path, encoding)):
            glossed[path] = found
    plain, sentences = [path for path in paths if path not in glossed], list[Sentence]()
    format = given["text_format"] or (phonetic_format(plain) if given["phonemes"] else None)
    for some in [[path] for path in paths] or [[]]:
        is_glossed = some and some[0] in glossed
        sentences += glossed[some[0]].sentences if is_glossed else load_text(some, format, encoding, language)
    for path, one in glossed.items():
        say(f"{path} has {len({word.word for word in one.known}):,} known words.")
        if one.unaligned:
            lines = ", ".join(map(str, one.unaligned[:5])) + " and more" * (len(one.unaligned) > 5)
            say(f"{path}: the morphs do not match the words, and are not used, at line {lines}.")
    known, out = [word for one in glossed.values() for word in one.known], given["interlinear"]
    if out and len(paths) > 1 and len(plain) < len(paths):
        raise SlsError("--interlinear writes one interlinear text back; give the others as --known")
    if out and not plain and glossed[paths[0]].is_xml != (extension(out) == ".flextext"):
        raise SlsError(f"{out}: the text is written back in its own format, and only FLEx's is .flextext")
    return (
        sentences,
        known,
        out and (interlinear_of(sentences, out, language) if plain else glossed[paths[0]]),
    )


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
