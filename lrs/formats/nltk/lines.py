"""The lines of NLTK's grammar files, and the quoted words in them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lrs.formats.gathering import Alternative
from lrs.formats.line_ends import plain_text
from lrs.formats.notes import Note, read_note
from lrs.grammar import Source

_PLAIN = re.compile(r""""[^"]*"|'[^']*'""")
_ESCAPING = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""")


class Line(NamedTuple):
    """One line of the file, or several that backslashes join."""

    number: int
    text: str
    left: str = ""
    alternatives: tuple[Alternative, ...] = ()
    comment: str = ""
    note: Note | None = None


def lines_of(source: Source) -> Iterator[Line]:
    """As yet unread, but for their notes."""
    held: list[str] = []
    texts = plain_text(source.text).split("\n")[:-1]
    for number, text in enumerate(texts, 1):
        content = text.strip()
        if not held and content.startswith("#"):
            yield Line(number, text, note=read_note(content, f"{source.name}:{number}"))
        elif content.endswith("\\") and number < len(texts):
            held.append(text.rstrip())
        else:
            yield Line(number - len(held), "\n".join([*held, text]) if held else text)
            held = []


def quoting(content: str) -> re.Pattern[str]:
    """What a word of this line looks like.

    To NLTK a backslash is a letter like any other. Only where that leaves a stray mark does it escape.
    """
    if "\\'" not in content and '\\"' not in content:
        return _PLAIN
    return _ESCAPING if re.search(r"""['"\\]""", _PLAIN.sub("", content).partition("#")[0]) else _PLAIN


def unescaped(word: str, pattern: re.Pattern[str]) -> str:
    """A word that the pattern has matched, still in its quotes."""
    return re.sub(r"""\\(['"\\])""", r"\1", word) if pattern is _ESCAPING else word
