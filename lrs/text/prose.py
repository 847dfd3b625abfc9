"""Running prose as sentences. A blank line ends a paragraph."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from lrs import limits
from lrs.text.language import language_code
from lrs.text.line_breaks import LineBreaks
from lrs.text.sentence import Sentence
from lrs.text.sentence_ends import ends_sentence, sentence_starts
from lrs.text.tokens import tokenize

_OPENING_QUOTE = re.compile(r"(?<![\w.,!?])'(?=[^\W\d_])")
_CLOSING_QUOTE = re.compile(r"[^\w\s]['’](?!\w)")
_ASIDE_CHARACTERS = 2000
"""A bracket or quotation that is open for longer is taken to have no end."""


def sentences_of(prose: str, language: str | None = None) -> list[Sentence]:
    """The sentences of some prose, tokenised."""
    return list(read_prose(io.StringIO(prose, newline=None), language and language_code(language)))


def read_prose(lines: Iterable[str], language: str | None = None) -> Iterator[Sentence]:
    """Each sentence as soon as its end is certain, so that a pipe is answered and memory stays flat."""
    passage, first_line, breaks = "", 1, LineBreaks()
    for number, line in enumerate(chain(lines, [""]), 1):
        line = " ".join(line.split())
        if not passage:
            first_line = number
        passage += line and line + "\n"
        is_ended = ends_sentence(passage, language, "then" if line else "Then")
        is_complete = not line or (is_ended and not _is_open(passage[-_ASIDE_CHARACTERS:]))
        if passage and (is_complete or len(passage) > limits.MAX_PASSAGE_CHARACTERS):
            starts = breaks.starts(passage, sentence_starts(passage, language), is_ended)
            if len(starts) > 1 and not is_complete:
                done, passage = passage[: starts[-1]], passage[starts.pop() :]
            else:
                done, passage = passage, ""
            yield from _sentences(done, starts, first_line, language)
            first_line += done.count("\n")
        if not line:
            breaks.end_paragraph()


def _is_open(passage: str) -> bool:
    """Whether a later line may close a bracket, or show an apostrophe to be a quotation mark."""
    if passage.count("(") > passage.count(")"):
        return True
    last = passage.rfind("'")
    return last >= 0 and bool(_OPENING_QUOTE.match(passage, last)) and passage[last + 1].islower()


def _sentences(passage: str, starts: list[int], line: int, language: str | None) -> Iterator[Sentence]:
    for start, end in zip(starts, [*starts[1:], len(passage)], strict=True):
        text = passage[start:end]
        closes_later = "'" in text and _closes(passage[end : end + _ASIDE_CHARACTERS])
        if tokens := tokenize(text, closes_later):
            first = line + text.count("\n", 0, len(text) - len(text.lstrip()))
            yield Sentence(tokens, first, language=language, text=text.strip())
        line += text.count("\n")


def _closes(rest: str) -> bool:
    closing = _CLOSING_QUOTE.search(rest)
    return bool(closing and not _OPENING_QUOTE.search(rest, 0, closing.start()))
