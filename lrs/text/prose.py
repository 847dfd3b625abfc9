"""Running prose as sentences. A blank line ends a paragraph, in which a line break is a space."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from lrs.text.language import language_code
from lrs.text.sentence import Sentence
from lrs.text.tokens import tokenize

_PASSAGE_CHARACTERS = 20_000
_QUOTE = re.compile(r"""["“”„«»‹›「」『』`‘]|(?<!\w)['’]|['’](?!\w)""")
_CLOSERS = re.compile(r"""["“”«»‹›」』'’]*(?:\s[»›](?!\w))?""")
_STOPS = ".!?。！？।؟።"
_PUNCTUATED = re.compile(rf"[{_STOPS}](?!\w)|[。！？]|[,;:—-][^\w\n]*\n")
_NEXT = re.compile(r"\s*(\S?)")


def sentences_of(prose: str, language: str | None = None) -> list[Sentence]:
    """The sentences of some prose, tokenised."""
    return list(read_prose(io.StringIO(prose, newline=None), language and language_code(language)))


def read_prose(lines: Iterable[str], language: str | None = None) -> Iterator[Sentence]:
    """Each sentence as soon as its end is certain, so that a pipe is answered and memory stays flat."""
    passage, first_line = "", 1
    for number, line in enumerate(chain(lines, [""]), 1):
        line = " ".join(line.split())
        if not passage:
            first_line = number
        passage += line + "\n"
        if not line or _is_complete(passage, language) or len(passage) > _PASSAGE_CHARACTERS:
            starts = _starts(passage, language) if _PUNCTUATED.search(passage) else _line_starts(passage)
            if line and len(starts) > 1 and not _is_complete(passage, language):
                done, passage = passage[: starts[-1]], passage[starts.pop() :]
            else:
                done, passage = passage, ""
            yield from _sentences(done, starts, first_line, language)
            first_line += done.count("\n")


def _is_complete(passage: str, language: str | None) -> bool:
    """Whether its last sentence is over, whatever may follow."""
    if passage[-2:-1] not in _STOPS or passage.count("(") > passage.count(")"):
        return False
    ending = passage[-60:]
    return _starts(ending + "then", language)[-1] >= len(ending) - 1


def _line_starts(passage: str) -> list[int]:
    """Lines with no stop among them are not wrapped prose, but a heading, a list, or a sentence to a line."""
    return [0, *(found.end() for found in re.finditer(r"\n(?=.)", passage))]


def _starts(passage: str, language: str | None) -> list[int]:
    """Where each sentence starts. The splitter would keep a whole speech as one, so it is shown no quotes."""
    from sentencex import get_sentence_boundaries

    starts = [0]
    for found in get_sentence_boundaries(language or "en", _QUOTE.sub(" ", passage).replace("\n", " "))[:-1]:
        stop = found["start_index"] + len(found["text"].rstrip())
        closers = _CLOSERS.match(passage, stop)
        assert closers
        following = _NEXT.match(passage, closers.end())
        assert following
        goes_on = following[1] in ",;:" or (closers[0] and following[1].islower())
        if not goes_on and closers.end() > starts[-1]:
            starts.append(closers.end())
    return starts


def _sentences(passage: str, starts: list[int], line: int, language: str | None) -> Iterator[Sentence]:
    for start, end in zip(starts, [*starts[1:], len(passage)], strict=True):
        text = passage[start:end]
        if tokens := tokenize(text):
            yield Sentence(
                tokens, line + text.count("\n", 0, len(text) - len(text.lstrip())), language=language
            )
        line += text.count("\n")
