"""Specialization on raw text (§4.4), with a distinction handed down as far as it pays.

§4.4 looks one step down from a place. But a prepositional phrase after a noun is made by the same rule as any
other, and differs only in its preposition. So here a place is described by the rules that were applied at it
and below it, and a subclass may have subclasses of its own within it: `pp_of -> prep_of np`.
"""

import heapq

import numpy as np

from ims.report.wording import counted
from lrs.analysis.derivations import Derivations
from lrs.native.arrays import Integers
from lrs.text.corpus import Corpus
from lrs.text.sentence import Sentence
from sls.loop.classification import shortest
from sls.loop.evidence import Edit, Evidence
from sls.operations.specialization import spell_place
from sls.operations.subclasses import Seed, Subclass, Uses, phrase_rules, requested


def handed_down(
    evidence: Evidence, derivations: Derivations, text: Corpus, scale: float, rules: int, classes: int
) -> list[Edit]:
    """The best splits of different uses, until there is no room for more phrase `rules` or `classes`."""
    uses, edits = Uses(evidence, derivations, scale), list[Edit]()
    seeds = [seed for name in evidence.uses if name not in evidence.frozen for seed in uses.seeds(name)]
    evidence.classification.accounts["specialization"] = (
        f"{counted(len(seeds), 'set')} of places, in {len({seed.name for seed in seeds}):,} of the classes"
        + ("" if min(rules, classes) > 0 else ", but the grammar has gained all that it may")
    )
    waiting, placed = [(-np.inf, seed) for seed in sorted(seeds)], set[int]()
    while waiting and classes > 0:  # A split can only lose by those before it, so few are weighed again.
        seed = heapq.heappop(waiting)[1]
        seed = seed._replace(places=tuple(at for at in seed.places if at not in placed))
        found = uses.at(seed)
        if not found or found.merit <= 0:
            continue
        worth = found.merit / len(found.all)
        if waiting and -waiting[0][0] > worth:
            heapq.heappush(waiting, (-worth, seed))
        elif len(found.all) <= classes and (
            written := phrase_rules(evidence, found) + len(seed.places)
        ) <= max(rules, 0):
            edits.append(_proposal(evidence, seed, found, text, derivations.sentence[found.nodes[:50]]))
            uses.take(found)
            rules, classes = rules - written, classes - len(found.all)
            placed.update(seed.places)
    return edits


def _proposal(evidence: Evidence, seed: Seed, found: Subclass, text: Corpus, sentences: Integers) -> Edit:
    grammar = evidence.grammar
    places = tuple(grammar.places[at] for at in seed.places)
    requests, name, trait = requested(evidence, found, places, grammar.rule(places[0].rule).left)
    spelled = tuple(spell_place(grammar, place) for place in places)
    more = f" and {len(places) - 1} more" if len(places) > 1 else ""
    return Edit(
        "specialization",
        f"split {found.name} at {spelled[0]}",
        f"split {name} from {found.name} at {spelled[0]}{more}{trait}",
        tuple(requests),
        round(found.gain, 3),
        clump=spelled,
        examples=shortest(Sentence(text[at]) for at in sentences.tolist()),
        source=seed.source,
    )
