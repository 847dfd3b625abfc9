"""From derivations to interlingual names: every way in which a language's groups cover them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from lrs.analysis.parses import Derivation
from lrs.grammar import JOIN, Pattern, Rule
from lrs.synthesis.sentences import joined
from lrs.transfer.groups import SILENT, Group, is_one_word
from lrs.transfer.language import Language


class Sense(NamedTuple):
    """An interlingual name, applied to phrases of the source."""

    name: str
    arguments: tuple[Phrase, ...]
    """In the order of their superscripts."""
    matched: tuple[str, ...]
    """The tokens that patterns matched, such as numbers. They are carried over as they are."""


@dataclass(eq=False)
class Phrase:
    """A node of a source derivation."""

    rule: Rule | None
    """None for a word that was guessed."""
    children: list[Phrase | str] = field(default_factory=list)
    words: tuple[str, ...] = ()
    is_word: bool = False
    """It is one word, however many morphs and chain rules make it."""
    senses: list[Sense] = field(default_factory=list)


def interpreted(derivation: Derivation, language: Language) -> Phrase:
    """The derivation with the senses of each node. Children come first, so depth costs no recursion."""
    pairs = [(derivation, Phrase(derivation.rule))]
    for node, phrase in pairs:
        for child in node.children:
            phrase.children.append(below := child if isinstance(child, str) else Phrase(child.rule))
            if not isinstance(child, str) and isinstance(below, Phrase):
                pairs.append((child, below))
    for _, phrase in reversed(pairs):
        _spell(phrase)
        for name, group in language.by_top_rule.get(phrase.rule.number, ()) if phrase.rule else ():
            places: dict[int, Phrase] = {}
            matched: list[str] = []
            if _covers(group, phrase, places, matched):
                arguments = tuple(places[superscript] for superscript in sorted(places))
                phrase.senses += (
                    arguments[0].senses if name == SILENT else [Sense(name, arguments, (*matched,))]
                )
        phrase.senses = list(dict.fromkeys(phrase.senses))
    return pairs[0][1]


def _spell(phrase: Phrase) -> None:
    spelled = [[child] if isinstance(child, str) else child.words for child in phrase.children]
    if phrase.rule is None:
        phrase.words, phrase.is_word = tuple(spelled[0]), True
        return
    parts = iter(spelled)
    pieces = (piece for s in phrase.rule.right for piece in ([JOIN] if s is JOIN else next(parts) or [""]))
    phrase.words = tuple(filter(None, joined(pieces)))
    phrase.is_word = is_one_word(phrase.rule) and all(
        isinstance(c, str) or c.is_word for c in phrase.children
    )


def _covers(group: Group, phrase: Phrase, places: dict[int, Phrase], matched: list[str]) -> bool:
    """Whether the group lies at the top of the phrase. It notes what fills its places and patterns."""
    if phrase.rule is None or phrase.rule.number != group.rule.number:
        return False
    below = iter(group.below)
    for symbol, child in zip((s for s in group.rule.right if s is not JOIN), phrase.children, strict=False):
        if isinstance(child, str):
            matched += [child] if isinstance(symbol, Pattern) else []
        elif not isinstance(part := next(below), Group):
            places[part.superscript] = child
        elif not _covers(part, child, places, matched):
            return False
    return True
