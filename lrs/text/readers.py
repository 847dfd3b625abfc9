"""The text formats, each as a lazy stream of sentences."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path

from lrs.errors import LrsError
from lrs.text.decoding import file_name, normal_lines
from lrs.text.language import language_code
from lrs.text.prose import read_prose
from lrs.text.sentence import Sentence
from lrs.trees.brackets import cleaned, read_trees
from lrs.trees.tree import tagged_leaves

_EXTENSIONS = {
    ".tok": "tok",
    ".tagged": "tagged",
    ".conllu": "conllu",
    ".mrg": "trees",
    ".tree": "trees",
    ".ptb": "trees",
}
_CONLLU_COLUMNS = 10


def text_format(path: str | Path) -> str:
    """The format that a file's extension names."""
    return _EXTENSIONS.get(Path(path).suffix.lower(), "prose")


def read_sentences(
    path: str | Path, format: str | None = None, encoding: str | None = None, language: str | None = None
) -> Iterator[Sentence]:
    """The sentences of a file, or of stdin for `-`. The format goes by the extension, unless named."""
    format = (format or text_format(path)).lower()
    if format not in FORMATS:
        raise LrsError(f"unknown text format {format}; choose from {', '.join(FORMATS)}")
    lines, language = normal_lines(path, encoding), language and language_code(language)
    if format == "prose" and path == "-" and sys.stdin.isatty():
        return (  # At a keyboard, Enter ends the sentence.
            sentence._replace(line=number)
            for number, line in enumerate(lines, 1)
            for sentence in read_prose([line], language)
        )
    if format == "prose":
        return read_prose(lines, language)
    sentences = FORMATS[format](lines, file_name(path))
    return (sentence._replace(language=language) for sentence in sentences) if language else sentences


def _tok(lines: Iterable[str], name: str) -> Iterator[Sentence]:
    for number, line in enumerate(lines, 1):
        if tokens := line.split():
            yield Sentence(tuple(map(sys.intern, tokens)), number)


def _tagged(lines: Iterable[str], name: str) -> Iterator[Sentence]:
    @cache
    def split(item: str) -> tuple[str, str]:
        word, _, tag = item.rpartition("/")
        if not word or not tag:
            raise LrsError(f"{name}:{number}: expected word/TAG, and found {item[:40]!r}")
        return sys.intern(word), sys.intern(tag)

    for number, line in enumerate(lines, 1):
        if items := line.split():
            words, tags = zip(*map(split, items), strict=True)
            yield Sentence(words, number, tags)


def _conllu(lines: Iterable[str], name: str) -> Iterator[Sentence]:
    """The syntactic words with their universal tags. Only columns 1, 2 and 4 are needed, or read."""
    words: list[str] = []
    tags: list[str] = []
    block: list[str] = []
    first_line = 0
    for number, line in enumerate(chain(lines, [""]), 1):
        block.append(line.strip())
        if line.startswith("#"):
            continue
        if not line.strip():
            if words:
                known = tuple(tags) if set(tags) != {"_"} else None
                yield Sentence(tuple(words), first_line, known, conllu="\n".join(block[:-1]))
            words, tags, block, first_line = [], [], [], 0
            continue
        columns = line.strip().split("\t")
        if len(columns) != _CONLLU_COLUMNS:
            raise LrsError(
                f"{name}:{number}: CoNLL-U has {_CONLLU_COLUMNS} columns between tabs, "
                f"and this line has {len(columns)}"
            )
        first_line = first_line or number
        position, word = columns[0], columns[1].strip()
        if position == str(len(words) + 1) and word:
            words.append(sys.intern(word))
            tags.append(sys.intern(columns[3].strip()))
        elif "-" not in position and "." not in position:  # Else a multiword token, or an empty node.
            raise LrsError(
                f"{name}:{number}: expected word {len(words) + 1} of the sentence, "
                f"and found {position[:20]!r} {word[:40]!r}"
            )


def _trees(lines: Iterable[str], name: str) -> Iterator[Sentence]:
    for number, published in read_trees(lines, name):
        if tree := cleaned(published):
            words, tags = zip(*tagged_leaves(tree), strict=True)
            yield Sentence(words, number, tags, tree)


FORMATS: dict[str, Callable[[Iterable[str], str], Iterator[Sentence]]] = {
    "prose": lambda lines, _: read_prose(lines),
    "tok": _tok,
    "tagged": _tagged,
    "conllu": _conllu,
    "trees": _trees,
}
