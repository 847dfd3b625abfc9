"""New words (an extension). A word that was spelled out again and again is cheaper listed in its classes."""

import math
from collections import defaultdict

from lrs.grammar import Word
from lrs.requests import AddRule
from lrs.text.spelling import spelling_bits
from sls.loop.description import rule_bits
from sls.loop.evidence import Edit, Evidence
from sls.operations.retraction import IDLE

LEAST_USES = 1.5
LEAST_SHARE = 0.15
"""Fallback patterns no longer match a listed word, so it joins each class with this share of its uses."""


def new_words(evidence: Evidence) -> list[Edit]:
    """One proposal for each unlisted word that would repay its entry."""
    found: dict[str, dict[str, float]] = defaultdict(dict)
    spelled: dict[str, float] = defaultdict(float)
    for (name, word), uses in sorted(evidence.classification.statistics.unlisted.items()):
        if name in evidence.uses and name not in evidence.frozen:
            found[word][name] = uses
            spelled[name] += uses
    frequent = {word: classes for word, classes in found.items() if sum(classes.values()) >= LEAST_USES}
    examples = evidence.classification.word_examples(set(frequent))
    proposals = []
    for word, classes in frequent.items():
        total = sum(classes.values())
        joined = {name: uses for name, uses in classes.items() if uses >= max(LEAST_SHARE * total, IDLE)}
        entry_bits = rule_bits(evidence.grammar, (Word(word),))
        gain = -spelling_bits(word) + sum(
            uses * (spelling_bits(word) - math.log2(spelled[name] / uses)) - entry_bits
            for name, uses in joined.items()
        )
        if joined and gain > 0:
            requests = tuple(
                AddRule(name, (Word(word),), uses / (max(evidence.uses[name], spelled[name]) + 1))
                for name, uses in joined.items()
            )
            summary = f"list the word {word} as {' and '.join(joined)}"
            proposals.append(
                Edit("words", f"list {word}", summary, requests, round(gain, 3), examples=examples[word])
            )
    return proposals
