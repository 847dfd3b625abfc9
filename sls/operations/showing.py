"""Specialization (§4.4) by the user's brackets: a class is shown at some of its places, and inline at others.

A grammar may find the very phrases that the user wants, and yet splice them out of its trees; or nest phrases
that the user has flat. The subclass that mends this differs from its origin in nothing else.
"""

from collections import Counter, defaultdict

import numpy as np

from lrs.analysis.derivations import Derivations
from lrs.requests import AddRule, Request, SplitClass
from lrs.text.sentence import Sentence
from sls.loop.classification import shortest
from sls.loop.corrections import CORRECTION_BITS, Corrections, Span
from sls.loop.description import CLASS_BITS, rule_bits
from sls.loop.evidence import Edit, Evidence
from sls.operations.specialization import spell_place

LEAST_MENDED = 3
"""A place must save so many corrections, net."""


def showings(evidence: Evidence, corrections: Corrections, best: Derivations) -> list[Edit]:
    """From the best derivations of the bracketed sentences. No two of the edits mend the same bracket."""
    grammar = evidence.grammar
    effects = _effects(evidence, corrections, best)
    chosen: dict[str, dict[int, list[Sentence]]] = defaultdict(dict)
    mended: Counter[str] = Counter()
    while effects:
        place = max(effects, key=lambda at: (sum(effects[at].values()), -at))
        own = effects.pop(place)
        if sum(own.values()) < LEAST_MENDED:
            break
        name = str(grammar.rule(grammar.places[place].rule).right[grammar.places[place].position])
        chosen[name][place] = [corrections.sentences[number] for (number, _), net in own.items() if net > 0]
        mended[name] += sum(own.values())
        effects = {
            at: {key: net for key, net in others.items() if key not in own} for at, others in effects.items()
        }
    edits = (_proposal(evidence, name, places, mended[name]) for name, places in chosen.items())
    return [edit for edit in edits if edit.gain > 0]


def _effects(
    evidence: Evidence, corrections: Corrections, best: Derivations
) -> dict[int, dict[tuple[int, Span], int]]:
    """By place, then by sentence and span: 1 if to turn the place mends the span, and -1 if it spoils it."""
    grammar, nodes = evidence.grammar, defaultdict(list)
    places = np.array(grammar.first_place)[best.rule[best.parent]] + best.place
    for at in np.flatnonzero(best.kind >= 0).tolist():
        number = int(best.sentence[at])
        bracketing = corrections.of[corrections.sentences[number].tokens]
        if span := bracketing.span(best.start[at], best.end[at]):
            nodes[number, span].append(
                (int(places[at]) if best.parent[at] >= 0 else -1, grammar.classes[best.kind[at]])
            )
    effects: dict[int, dict[tuple[int, Span], int]] = defaultdict(dict)
    for (number, span), own in nodes.items():
        bracketing = corrections.of[corrections.sentences[number].tokens]
        shown = [node for node in own if not node[1].inline]
        # To hide a phrase that crosses the user's would only hide a wrong attachment.
        is_surplus = not shown or (bracketing.is_full and not bracketing.crosses(span))
        worth = 1 if span in bracketing.spans else -is_surplus
        for place, entry in own if not shown else shown if len(shown) == 1 else ():
            is_free = place >= 0 and entry.name not in evidence.frozen
            if is_free and grammar.places[place].rule not in evidence.protected_rules:
                effects[place][number, span] = worth if entry.inline else -worth
    return effects


def _proposal(evidence: Evidence, name: str, found: dict[int, list[Sentence]], mended: int) -> Edit:
    grammar, rules = evidence.grammar, evidence.grammar.rules_of[name]
    was_inline, places = (
        grammar.classes[grammar.class_index[name]].inline,
        tuple(grammar.places[at] for at in found),
    )
    stem = evidence.family[name].strip("_")
    new = evidence.reserved(stem if was_inline else f"_{stem}")
    weights = tuple((rule.number, rule.probability, 0.0) for rule in rules) if was_inline else ()
    requests: list[Request] = [
        SplitClass(name, new, places, weights, evidence.new_numeral(), inline=not was_inline)
    ]
    requests += [AddRule(new, (name,), 1.0)] if was_inline else []
    written = [(name,)] if was_inline else [rule.right for rule in rules]
    gain = mended * CORRECTION_BITS - CLASS_BITS - sum(rule_bits(grammar, right) for right in written)
    spelled = tuple(spell_place(grammar, place) for place in places)
    more = f" and {len(places) - 1} more" if len(places) > 1 else ""
    verb = "show" if was_inline else "hide"
    summary = f"{verb} {name} in trees, as {new}, at {spelled[0]}{more}, which mends {mended:,} brackets"
    examples = shortest(next(iter(found.values())))
    key = f"{verb} {name} at {spelled[0]}"
    return Edit(
        "specialization",
        key,
        summary,
        tuple(requests),
        round(gain, 3),
        frozenset({name}),
        spelled,
        examples,
        "brackets",
    )
