"""Phrase-structure trees."""

from __future__ import annotations

from typing import NamedTuple


class Tree(NamedTuple):
    """A labelled node. A child that is a string is one token of the sentence."""

    label: str
    children: tuple[Tree | str, ...]
