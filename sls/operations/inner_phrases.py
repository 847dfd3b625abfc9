"""Specialization (§4.4) by what follows a phrase: a pause, or more words.

A phrase that more words follow is nearly always light: a subject, or the host of a modifier. So is the phrase
that it ends in, and so on down. One class for both kinds gives a high attachment the same probability as a
low one. Here the phrases inside a clause get subclasses: `np_inner -> det noun | np_inner pp_inner | np`.
Each lists the rules that are common there, and leaves the others to its origin, so no sentence is gained or
lost. In a head-last grammar all this is mirrored.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ims.report.wording import listed
from lrs.analysis.derivations import Derivations
from lrs.grammar import Grammar, Rule, Symbol
from lrs.requests import AddClass, AddRule, ChangeRule, Request
from lrs.text.corpus import Corpus
from lrs.trees.scores import is_punctuation
from sls.loop.anatomy import INNER, inner_origins, is_lexical
from sls.loop.description import Vector, choice_bits, class_counts, left_classes
from sls.loop.evidence import Edit, Evidence
from sls.operations.division import SMOOTHING
from sls.operations.generation import Vetoed

FEWEST_USES = 30
"""A class is split if it has so many uses of each kind."""
WORDS_TO_A_USE = 5000
"""A rule is copied if inner phrases use it once in so many words."""
LEAST_COPIED = 0.75
"""The copies must make this share of the inner phrases, or there is too little room for the split to tell."""


class Sorted(NamedTuple):
    """Places and uses, as outer or inner."""

    is_inner: NDArray[np.bool_]
    is_last: NDArray[np.bool_]
    """By place. The last of a rule is of whichever kind its phrase is."""
    counts: Vector
    """Kind × rule."""


def inner_phrases(
    evidence: Evidence, derivations: Derivations, text: Corpus, vetoed: Vetoed, rules: int, classes: int
) -> list[Edit]:
    """One proposal, with at most so many more `rules` and `classes`. The derivations are of the text."""
    grammar, index = evidence.grammar, evidence.grammar.class_index
    found = _sorted(evidence, derivations, text)
    outer, inner = (class_counts(grammar, counts) for counts in found.counts)
    made = inner_origins(grammar)
    names = [
        name
        for name in sorted(
            _phrases(grammar) - evidence.frozen - made.keys(), key=lambda n: (-inner[index[n]], n)
        )
        if min(outer[index[name]], inner[index[name]]) >= FEWEST_USES
        if name + INNER not in index and not vetoed(f"halve {name}")
    ][: max(min(classes, rules // 2), 0)]
    uses = found.counts[1] * np.isin(left_classes(grammar), [index[name] for name in names])
    common = np.argsort(-uses, kind="stable")[: max(rules - len(names), 0)]
    copied = set(common[uses[common] * WORDS_TO_A_USE >= text.lengths @ text.occurrences].tolist())
    if not names or uses[list(copied)].sum() < LEAST_COPIED * uses.sum():
        return []
    twins = {origin: name for name, origin in made.items()} | {name: name + INNER for name in names}
    only_inner = {name for name, at in index.items() if inner[at] >= FEWEST_USES > outer[at]} - twins.keys()
    requests = tuple(_requests(evidence, found, names, twins, only_inner, copied))
    tables = (found.counts[:, [grammar.rule_index[r.number] for r in grammar.rules_of[n]]] for n in names)
    saved = sum(choice_bits(table.sum(axis=0)) - sum(map(choice_bits, table)) for table in tables)
    where = "follow" if evidence.anatomy.head_first else "precede"
    summary = f"split {listed([twins[name] for name in names])}, for phrases that words {where} with no pause"
    return [
        Edit(
            "specialization",
            "halve " + " ".join(sorted(names)),
            summary,
            requests,
            round(saved, 3),
            frozenset(names),
            tuple(names),
            evidence.examples(names[:1]),
            "brackets",
        )
    ]


def sparing_inner(propose: Callable[[Evidence], list[Edit]]) -> Callable[[Evidence], list[Edit]]:
    """An operation that merges, kept off the split classes. They coincide, and yet differ on purpose."""

    def spared(evidence: Evidence) -> list[Edit]:
        made = inner_origins(evidence.grammar)
        return propose(
            replace(evidence, protect=(*evidence.protect, *made, *made.values())) if made else evidence
        )

    return spared


def _phrases(grammar: Grammar) -> set[str]:
    """The classes that may span several words, but for the start class."""
    rules = [rule for rule in grammar.rules if not is_lexical(rule)]
    found = {rule.left for rule in rules if len(rule.right) > 1}
    while more := {rule.left for rule in rules if found.intersection(rule.right)} - found:
        found |= more
    return found - {grammar.start, *(rule.left for rule in grammar.rules if is_lexical(rule))}


def _sorted(evidence: Evidence, derivations: Derivations, text: Corpus) -> Sorted:
    grammar, head_first = evidence.grammar, evidence.anatomy.head_first
    rule, _, parent, place, start, end, sentence = derivations
    placed = (parent >= 0) & (rule[parent] >= 0)
    places = np.where(placed, np.array(grammar.first_place)[rule[parent]] + place, -1)
    is_word = np.array([not is_punctuation(form.text) for form in text.forms])[text.tokens]
    beside, own = end if head_first else start - 1, text.distinct[sentence]
    goes_on = (beside >= 0) & (beside < text.lengths[own])
    goes_on[goes_on] = is_word[(text.first[own] + beside)[goes_on]]
    votes = np.bincount(places[placed], np.where(goes_on, 1, -1)[placed], len(grammar.places))
    edges = ((len(grammar.rule(number).right) - 1) * head_first for number, _ in grammar.places)
    is_last = np.array(
        [each.position == edge for each, edge in zip(grammar.places, edges, strict=True)], bool
    )
    is_inner = (votes > 0) & ~is_last
    kinds, heirs = np.append(is_inner, False)[places], np.flatnonzero(np.append(is_last, False)[places])
    while (kinds[heirs] != kinds[parent[heirs]]).any():
        kinds[heirs] = kinds[parent[heirs]]
    counts = [np.bincount(rule[(rule >= 0) & (kinds == kind)], None, len(grammar.rules)) for kind in (0, 1)]
    return Sorted(is_inner, is_last, np.array(counts, float))


def _requests(
    evidence: Evidence,
    found: Sorted,
    names: list[str],
    twins: dict[str, str],
    only_inner: Collection[str],
    copied: Collection[int],
) -> Iterator[Request]:
    grammar = evidence.grammar

    def right(rule: Rule, is_inner: bool) -> tuple[Symbol, ...]:
        symbols, at = list(rule.right), grammar.rule_index[rule.number]
        for place in range(grammar.first_place[at], grammar.first_place[at + 1]):
            position = grammar.places[place].position
            twin = twins.get(str(symbols[position]))
            is_deferral = twin == rule.left and len(symbols) == 1
            if twin and not is_deferral and (found.is_inner[place] or (is_inner and found.is_last[place])):
                symbols[position] = twin
        return tuple(symbols)

    for name in names:
        entry = grammar.classes[grammar.class_index[name]]
        yield AddClass(twins[name], evidence.new_numeral(), (name,), entry.label, entry.inline, True)
    for name, rules in grammar.rules_of.items():
        if name not in names:
            changed = ((rule, right(rule, name in only_inner)) for rule in rules)
            yield from (ChangeRule(rule.number, new) for rule, new in changed if new != rule.right)
            continue
        own = [grammar.rule_index[rule.number] for rule in rules]
        counts = found.counts[:, own] + SMOOTHING * np.array([rule.probability for rule in rules]) + 1e-6
        outer, inner = (counts / counts.sum(axis=1, keepdims=True)).tolist()
        left = 0.0
        for rule, at, stays, goes in zip(rules, own, outer, inner, strict=True):
            if at in copied:
                yield AddRule(twins[name], right(rule, True), float(f"{goes:.6g}"), variant_of=rule.number)
            left += goes * (at not in copied)
            yield ChangeRule(rule.number, right(rule, False), float(f"{stays:.6g}"))
        yield AddRule(twins[name], (name,), float(f"{max(left, SMOOTHING / counts[1].sum()):.6g}"))
