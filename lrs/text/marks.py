"""Punctuation, told apart by Unicode and so in any language."""

import unicodedata
from functools import lru_cache
from typing import Literal

import regex

from lrs.trees.brackets import unescaped

Role = Literal["opening", "closing", "hyphen", "pause", "stop"]


@lru_cache(maxsize=1 << 12)
def roles(token: str) -> tuple[Role, ...]:
    """What a mark may do. A word, a number or a symbol does none of these."""
    if any(map(str.isalnum, text := unescaped(token))):
        return ()
    kinds = ["Pi" if character == "`" else unicodedata.category(character) for character in text]
    if not text or not all(kind[0] == "P" for kind in kinds) or set(text) & set("%&#@§*"):
        return ()
    if text == "''" or kinds[0] == "Pe":
        return ("closing",)
    if kinds[0] == "Ps" or text[0] == "`":
        return ("opening",)
    if text in ('"', "'") or kinds[0] in (
        "Pi",
        "Pf",
    ):  # Languages differ in which way a quotation mark faces.
        return "opening", "closing"
    if regex.fullmatch(r"\p{Sentence_Terminal}", text):
        return ("stop",)
    return ("hyphen",) if text in ("-", "‐", "/") else ("pause",)
