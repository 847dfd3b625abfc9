"""One sentence of prose as tokens: in the Penn manner for English, and whole words in any script."""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import regex

_INVISIBLE = re.compile("[\u00ad\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CLITICS = re.compile(r"(?i)(?:n['’]t|['’](?:s|m|d|re|ve|ll)){1,3}$|(?<=^can)not$")
_CLITIC = re.compile(r"(?i)n't|'(?:s|m|d|re|ve|ll)|not")
_INITIALS = re.compile(r"(?:[^\W\d_]\.){2,}")
_CLOSING_QUOTE = re.compile(r"\S['’](?!\w)")


@cache
def _token() -> regex.Pattern[str]:
    import regex

    return regex.compile(
        r"""
          (?:https?://|www\.) [^\s<>"]* [\w/]
        | \w[\w.+-]{0,63} @ [\w-]+ (?:\.[\w-]+)+
        | (?: (?<!\S) \.(?=\d) )?
          \w+ (?: (?: [-‐‑'’·&׳״] | \.(?!\p{Lu}\p{Ll}{2}) | (?<=\d)[,:/](?=\d) ) \w+ )*
          (?: \.(?!\.) )?
        | ([-.=*~+$<>]) \1+ | `` | '' | [!?]+
        | \X
        """,
        regex.VERBOSE,
    )


def tokenize(text: str, closes_later: bool = False) -> tuple[str, ...]:
    """The tokens of one sentence, in NFC. A full stop stays on its word, unless it ends the sentence.

    With `closes_later`, a single quotation mark is closed in a later sentence.
    """
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text).replace("\u200b", " "))
    chunks = text.split()
    last_closing = len(chunks) if closes_later else -1
    if not closes_later and ("'" in text or "’" in text):
        last_closing = max(
            (at for at, chunk in enumerate(chunks) if _CLOSING_QUOTE.search(chunk)), default=-1
        )
    tokens: list[str] = []
    quoted = False
    for at, chunk in enumerate(chunks):
        if chunk.isalpha() and len(chunk) != len("cannot"):
            tokens.append(chunk)
            continue
        pieces = [found[0] for found in _token().finditer(chunk)]
        if len(pieces) > 1 and ("'" in pieces or "’" in pieces or "‘" in pieces):
            pieces, quoted = _with_apostrophes(pieces, quoted, closes=at <= last_closing)
        for piece in pieces:
            tokens += _without_clitics(piece)
    return tuple(_with_final_stop(tokens))


def clitics_apart(literal: str) -> tuple[str, ...]:
    """A grammar's word, or run of words, with its clitics cut off as they are in prose."""
    tokens: list[str] = []
    for word in literal.split(" "):
        tokens += [word[:-1], "'"] if word.endswith(("s'", "s’")) else _without_clitics(word)
    return tuple(tokens)


def _with_apostrophes(pieces: list[str], quoted: bool, closes: bool) -> tuple[list[str], bool]:
    """An apostrophe at a word's edge is a letter (`k'ab'`, `'tis`), unless it is a quote or follows an s."""
    joined: list[str] = []
    opens_word = False
    for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        if opens_word:
            joined[-1] += piece
            opens_word = False
            continue
        if piece == "‘":
            quoted = True
        elif piece in ("'", "’") and after[:1].isalnum():
            opens_word = bool(_CLITIC.fullmatch("'" + after)) or not (closes or after[0].isupper())
            quoted = quoted or not opens_word
        elif piece in ("'", "’"):
            if not quoted and before[-1:].isalpha() and before[-1] not in "sS":
                joined[-1] += piece
                continue
            piece, quoted = piece if quoted or not before.isalpha() else "'", False
        joined.append(piece)
    return joined, quoted


def _without_clitics(token: str) -> list[str]:
    """`don't` is `do n't`, whichever apostrophe it was typed with."""
    word = token.removesuffix(".")
    found = _CLITICS.search(word)
    if not found:
        return [token]
    parts = [word[: found.start()], *_CLITIC.findall(found[0].replace("’", "'")), token[len(word) :]]
    return [part for part in parts if part]


def _with_final_stop(tokens: list[str]) -> list[str]:
    at = len(tokens) - 1
    while at > 0 and (tokens[at] in "\"''" or unicodedata.category(tokens[at][0]) in ("Pe", "Pf", "Pi")):
        at -= 1
    if tokens and (last := tokens[at]).endswith(".") and last.strip("."):
        tokens[at : at + 1] = [last if _INITIALS.fullmatch(last) else last[:-1], "."]
    return tokens
