"""A sentence of text, however it was read."""

from collections.abc import Sequence
from typing import NamedTuple

from lrs.trees.tree import Tree


class Sentence(NamedTuple):
    """Tokens in NFC, with whatever their file says of them."""

    tokens: tuple[str, ...]
    line: int = 0
    """Where it starts in its file, counting from 1."""
    tags: tuple[str, ...] | None = None
    tree: Tree | None = None
    conllu: str | None = None
    """Its lines of CoNLL-U, comments included, for `lrs.text.conllu`."""
    language: str | None = None
    """Its ISO 639 code, if one was given. Analysis goes by it for letter case."""
    text: str | None = None
    """The prose that it was cut from. The terminals of a Lark grammar may cut that otherwise."""


Input = str | Sequence[str] | Sentence
"""How the library takes a sentence: as prose, as tokens, or as it was read."""
