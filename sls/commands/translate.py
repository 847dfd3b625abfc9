"""`sls translate`."""

from itertools import tee

import click

from lrs.text.decoding import own_encoding
from sls.commands import options
from sls.commands.inputs import stream_text
from sls.commands.output import say, show, show_json
from sls.constructs.semes.files import read_sememes
from sls.errors import SlsError

_LANGUAGE = "english, german, spanish, or a .transfer file."


@click.command("translate", cls=options.Command)
@click.argument("prose", nargs=-1, metavar="[SENTENCE]...")
@click.option("--from", "source", required=True, metavar="LANGUAGE", help=_LANGUAGE)
@click.option("--to", "target", required=True, metavar="LANGUAGE", help=_LANGUAGE)
@options.text
@click.option(
    "--best", type=click.IntRange(1, 10_000), default=1, help="How many translations; 1 by default."
)
@click.option(
    "--method",
    type=click.Choice(["rule", "word"], case_sensitive=False),
    default="rule",
    help="Rule for rule, by default, or word for word.",
)
@click.option(
    "--sememes", metavar="FILE", help="Substitute from these where a sentence cannot be transferred."
)
@options.text_format
@options.encoding
@options.language
@options.as_json
def command(
    prose: tuple[str, ...],
    source: str,
    target: str,
    text: tuple[str, ...],
    best: int,
    method: str,
    sememes: str | None,
    text_format: str | None,
    encoding: str | None,
    language: str | None,
    as_json: bool,
) -> None:
    """Transfer sentences from one language to another.

    A word that could not be transferred is left in [brackets]. A stretch that no rule could transfer as a
    whole is done piece by piece, and stands in {braces}.
    """
    from lrs.text import sentences_of
    from sls.bench.translate import code_of, translate
    from sls.bench.translate import language as load_language

    options.refuse("without --text", not text, "text_format", "skip_broken")
    language = language or code_of(source)
    given = [sentence for passage in prose for sentence in sentences_of(passage, language)]
    if bool(given) == bool(text):
        raise SlsError("give either the sentences to translate, or --text with one file or more")
    languages = (
        load_language(source, own_encoding(source, encoding)),
        load_language(target, own_encoding(target, encoding)),
    )
    for notice in dict.fromkeys(notice for side in languages for notice in side.grammar.notices):
        say(notice)
    sentences, again = tee(given or stream_text(text, text_format, encoding, language))
    classes = read_sememes(sememes, encoding) if sememes else []
    results = translate(again, *languages, best, method, classes)
    marked = total = 0
    for sentence, translations in zip(sentences, results, strict=True):
        total += 1
        marked += not (translations and translations[0].complete)
        if as_json:
            records = [translation._asdict() for translation in translations]
            show_json({"line": sentence.line, "tokens": sentence.tokens, "translations": records})
        else:
            show("\n".join(translation.text for translation in translations) + "\n" * (best > 1))
    if marked:
        say(
            f"{marked} of {total} could not be transferred in full: see the [words] and {{stretches}} marked."
        )
