"""The text formats, each as a lazy stream of sentences."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from lrs.errors import LrsError
from lrs.text.columns import read_conll, read_conllu
from lrs.text.decoding import OpenText, extension, open_text
from lrs.text.language import language_code
from lrs.text.prose import read_prose
from lrs.text.recognition import recognised
from lrs.text.sentence import Sentence
from lrs.text.tagged import read_tagged
from lrs.text.tokens import tokenize
from lrs.trees.conventions import read_treebank
from lrs.trees.faults import Fault, sound
from lrs.trees.tree import tagged_leaves

_EXTENSIONS = {
    ".tok": "tok",
    ".tagged": "tagged",
    ".conllu": "conllu",
    **dict.fromkeys([".conll", ".conllx", ".conllup"], "conll"),
    **dict.fromkeys([".mrg", ".tree", ".trees", ".ptb", ".psd", ".prd", ".tbf", ".penn"], "trees"),
}


def text_format(path: str | Path, encoding: str | None = None) -> str:
    """The format that a file's extension names, or else its first lines. A pipe is left unread."""
    if extension(path) in _EXTENSIONS or not Path(path).is_file():
        return _EXTENSIONS.get(extension(path), "prose")
    return _format_of(open_text(path, encoding), path)


def read_sentences(
    path: str | Path,
    format: str | None = None,
    encoding: str | None = None,
    language: str | None = None,
    skip: Callable[[Fault], None] | None = None,
) -> Iterator[Sentence]:
    """The sentences of a file, or of stdin for `-`. The format is found, unless it is named.

    Broken sentences are an error that names them all. With `skip`, each is handed to it instead.
    """
    return sound(sentences_and_faults(path, format, encoding, language), skip)


def sentences_and_faults(
    path: str | Path, format: str | None = None, encoding: str | None = None, language: str | None = None
) -> Iterator[Sentence | Fault]:
    """The same, with a fault in the place of each broken sentence."""
    if format and format.lower() not in FORMATS:
        raise LrsError(f"unknown text format {format}; choose from {', '.join(FORMATS)}")
    text, language = open_text(path, encoding), language and language_code(language)
    format = format.lower() if format else _format_of(text, path)
    if format == "prose" and path == "-" and sys.stdin.isatty():  # At a keyboard, Enter ends the sentence.
        for number, line in enumerate(text.lines, 1):
            yield from (sentence._replace(line=number) for sentence in read_prose([line], language))
    elif format == "prose":
        yield from read_prose(text.lines, language)
    elif language:
        for item in _READERS[format](text):
            yield item._replace(language=language) if isinstance(item, Sentence) else item
    else:
        yield from _READERS[format](text)


def _format_of(text: OpenText, path: str | Path) -> str:
    return _EXTENSIONS.get(extension(path)) or recognised(text.head, text.name, extension(path))


def _lines(text: OpenText) -> Iterator[Sentence]:
    for number, line in enumerate(text.lines, 1):
        if tokens := tokenize(line):
            yield Sentence(tokens, number, text=line.strip())


def _tok(text: OpenText) -> Iterator[Sentence]:
    for number, line in enumerate(text.lines, 1):
        if tokens := line.split():
            yield Sentence(tuple(map(sys.intern, tokens)), number)


def _trees(text: OpenText) -> Iterator[Sentence | Fault]:
    for item in read_treebank(text.lines, text.name, text.head):
        if isinstance(item, Fault):
            yield item
        elif tree := item[1]:
            words, tags = zip(*tagged_leaves(tree), strict=True)
            yield Sentence(words, item[0], tags, tree)


_READERS: dict[str, Callable[[OpenText], Iterator[Sentence | Fault]]] = {
    "lines": _lines,
    "tok": _tok,
    "tagged": read_tagged,
    "conllu": read_conllu,
    "conll": read_conll,
    "trees": _trees,
}
FORMATS = ("prose", *_READERS)
