"""A lexicon as the user gives it: a list of words with their classes, or the tags of a text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from acs.delimited import SAMPLE, cells_of, delimited_rows
from lrs.text.decoding import extension, normal_lines, own_encoding
from lrs.text.language import lower_case
from lrs.text.readers import read_sentences, text_format
from lrs.text.sentence import Sentence
from sls.errors import SlsError

HEADING_ROWS = 5
"""Headings may come so far down, under a title."""
_HEADINGS = [
    re.compile(heading, re.IGNORECASE)
    for heading in (
        "(word|form|token)s?",
        r"(class(es)?|tags?|[ux]?pos|category)[ _]?\d?",
        "count|freq(uency)?",
    )
]


class Lexicon(NamedTuple):
    """How often each word has each class or tag."""

    counts: Mapping[tuple[str, str], float]
    is_list: bool = True
    """Then a name that stands for no class makes a new one, and a word has no classes but those listed."""
    is_own_text: bool = False
    """The loop learns from these very words, and needs the rare ones unlisted, to weigh its fallbacks."""

    @property
    def uses(self) -> dict[str, float]:
        """How often each word occurs."""
        uses: dict[str, float] = defaultdict(float)
        for (word, _), count in self.counts.items():
            uses[word] += count
        return uses


def is_tagged(text: Sequence[Sentence]) -> bool:
    """Whether the loop goes by its tags. A treebank is read as raw text."""
    return bool(len(text) and text[0].tags and not text[0].tree)


def tags_of(sentences: Iterable[Sentence]) -> Lexicon:
    """A first word is taken in lower case, unless it has its capital elsewhere too."""
    inner, first = Counter[tuple[str, str]](), Counter[tuple[str, str, str]]()
    for sentence in sentences:
        if sentence.tags:
            inner.update(zip(sentence.tokens[1:], sentence.tags[1:], strict=True))
            first[
                sentence.tokens[0], lower_case(sentence.language)(sentence.tokens[0]), sentence.tags[0]
            ] += 1
    for (word, lowered, tag), count in first.items():
        inner[word if (word, tag) in inner else lowered, tag] += count
    return Lexicon({pair: count for pair, count in inner.items() if pair[1] not in ("", "_")}, False)


def read_lexicon(path: str | Path, encoding: str | None = None, language: str | None = None) -> Lexicon:
    """A tagged text, or lines that each have a word and then its classes."""
    format = "tok" if extension(path) in (".tsv", ".csv", ".lex") else text_format(path, encoding)
    if format in ("tagged", "conllu", "trees") or (
        format == "conll" and extension(path).startswith(".conll")
    ):
        return tags_of(read_sentences(path, format, encoding, language))
    lines = [
        ("" if line.startswith("#") and "\t" not in line else line)
        for line in normal_lines(path, own_encoding(path, encoding))
    ]
    head = [line for line in lines if line.strip()][:SAMPLE]
    separator = max("\t,;", key=lambda mark: sum(len(cells_of(line, mark)) > 1 for line in head))
    is_spaced = 2 * sum(len(cells_of(line, separator)) > 1 for line in head) < len(head)
    counts, columns = Counter[tuple[str, str]](), list[int]()
    rows = [
        (number, " ".join(row).split() if is_spaced else [cell.strip() for cell in row])
        for number, row in delimited_rows(lines, "\t" if is_spaced else separator, str(path))
    ]
    for at, (_, cells) in enumerate(rows[:HEADING_ROWS]):
        if columns := _columns(cells):
            del rows[: at + 1]
            break
        if sum(map(bool, cells)) > 1 and not cells[0].startswith("sep="):  # It is no title.
            break
    for number, cells in rows:
        chosen = [cells[at] for at in columns if at < len(cells)] if columns else cells
        word, *names = [cell for cell in chosen if cell] or [""]
        names = " ".join(names).split()
        if not names:
            raise SlsError(f"{path}:{number}: expected a word and its class, and found {word[:40]!r}")
        count = int(names.pop()) if len(names) > 1 and names[-1].isdecimal() else 1
        counts.update({(word, name): max(count, 1) for name in names})
    if not counts:
        raise SlsError(f"{path}: no line has a word and its class")
    return Lexicon(counts)


def _columns(cells: list[str]) -> list[int]:
    """If these are headings: where the word, its classes and its count are. Other columns are notes."""
    words, classes, counts = (
        [at for at, cell in enumerate(cells) if each.fullmatch(cell)] for each in _HEADINGS
    )
    return [words[0], *classes, *counts[:1]] if words and classes else []
