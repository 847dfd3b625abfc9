"""Rule generation (§4.3).

The incidence data say how often an A was concatenated to a B. Binary classification pairs a clump C of first
classes with a clump D of second classes, and the paper then generates A ⊆ C, B ⊆ D and C⌢D ⊆ E.

Nothing leads to that new E, so it cannot shorten a description. The guarded form judges each concatenation as
a rule of some class that exists, beside rules made by analogy with the user's (`candidates.search`). Where
such single rules cannot mend the grammar, they compete with whole constructions from schemas
(`candidates.contest`).
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise, product

import numpy as np

from ims.report.wording import counted
from lrs.grammar import Place, Symbol, Word, spell_rule
from lrs.requests import AddClass, AddRule, Request, SplitClass
from lrs.text.corpus import Corpus
from sls.loop.classification import shortest
from sls.loop.evidence import Edit, Evidence
from sls.loop.text_bench import TextBench, TextTrial, distinct_sentences
from sls.operations.candidates.blocks import spelled_block
from sls.operations.candidates.contest import Contest
from sls.operations.candidates.gaps import Candidate, Gap
from sls.operations.candidates.schemas import Schemas, Schematic
from sls.operations.candidates.search import PARALLEL, Search, search

WORKING = 0.85
"""The coverage from which a grammar is taken to mostly work."""
MOST_SCHEMATIC = 1500
"""More candidates are too slow to parse with. A grammar that gives, or has, more rules is not rough."""
CONTESTED_TOKENS = 25
"""Longer sentences stay out of a contest, unless they are the greater part of the text."""
HANDICAP = 0.016
"""The bits a word that a rule must save in a contest, if no schema gives it."""
COORDINATION = 1.5
"""A coordinator's two neighbours share a class so many times as often as chance would have it."""
RIVALS = 5
"""The rules of a gap that are compared, and offered."""
MARGIN = 3.0
"""The bits by which a rule must beat a rival that would give other trees."""
PLAIN = 0.05
"""A rule that saves so many bits a word needs no other rule to vouch for it."""
BEAM = 0.3
"""In a bare lexicon, a rule waits if it gains less than this share of the best, which may change its case."""

Vetoed = Callable[[str], bool]


def key_of(left: str, right: tuple[Symbol, ...]) -> str:
    """What a rule is vetoed or accepted by."""
    return f"add {spell_rule(left, right)}"


def generations(
    evidence: Evidence, bench: TextBench, trial: TextTrial, seed: int, vetoed: Vetoed, room: int, effort: int
) -> list[Edit]:
    """At most `room` new rules, each with its own gain beside all the others."""
    found = search(
        evidence, bench, trial, seed, lambda candidate: not vetoed(key_of(*candidate[:2])), effort=effort
    )
    account = counted(found.examined, "absent rule") + f" ({found.glue:,} refused as glue)" * bool(found.glue)
    coverage, anatomy = trial.counts.score.coverage, evidence.anatomy
    schematic: dict[Schematic, str] = {}
    if coverage + (1 - coverage) * found.mended < WORKING and anatomy.rules and not anatomy.is_grown:
        schematic = _schematic(evidence, bench, trial, vetoed)
        account += f", and {len(schematic):,} from schemas"
    evidence.classification.accounts["generation"] = account
    if schematic:
        return list(_contested(evidence, bench, found, schematic, room))
    return list(_single(evidence, found))[:room]


def _single(evidence: Evidence, found: Search) -> Iterator[Edit]:
    named: set[Symbol] = set()
    raised: set[Symbol] = set()
    for gap in found.gaps:
        candidate, best = gap.alternatives[0]
        if not evidence.anatomy.rules and best.gain < BEAM * found.gaps[0].alternatives[0][1].gain:
            continue
        symbols = {candidate.left, *candidate.right}
        if raised & symbols or (candidate.raises and candidate.left in named):
            continue
        named |= symbols
        raised |= {candidate.left} if candidate.raises else set()
        yield rule_edit(evidence, found, gap, 0, doubt_about(evidence, gap))


def doubt_about(evidence: Evidence, gap: Gap) -> str | None:
    """Why the text does not decide among a gap's rules, if it does not. A bare lexicon must start
    somewhere."""
    (winner, best), *others = gap.alternatives[:RIVALS]
    is_plain = best.gain > PLAIN * evidence.classification.statistics.score.words
    if evidence.anatomy.is_grown and not (is_plain or isinstance(winner.right[0], Word)):
        return "the grammar rests too much on learned rules to vouch for an odd one"

    def same(one: Symbol, other: Symbol) -> bool:
        inside = (isinstance(a, str) and b in evidence.includes(a) for a, b in ((one, other), (other, one)))
        return one == other or any(inside)

    def differs(rival: Candidate) -> bool:
        pairs = zip((winner.left, *winner.right), (rival.left, *rival.right), strict=False)
        return len(rival.right) != len(winner.right) or not all(same(*pair) for pair in pairs)

    close = [rival for rival, own in others if own.gain > best.gain - MARGIN and differs(rival)]
    if not (close and evidence.anatomy.rules):
        return None
    return "its rivals are too close: " + "; ".join(spell_rule(*rival[:2]) for rival in close)


def rule_edit(evidence: Evidence, found: Search, gap: Gap, rank: int, doubt: str | None = None) -> Edit:
    """One of a gap's alternatives."""
    (left, right, source, raises), (_, gain, share) = gap.alternatives[rank]
    key, pairs = key_of(left, right), list(pairwise(right))
    requests: tuple[Request, ...] = (AddRule(left, right, share),)
    summary = f"add the rule {spell_rule(left, right)}"
    if raises:
        new, right = _comprehending(evidence, left, right)
        requests = (new, AddRule(new.name, (left,), 1 - share), AddRule(new.name, right, share))
        summary = f"add the rule {spell_rule(new.name, right)}, where {new.name} comprehends {left}"
    blocks = (block for block in found.blocks if any(a in block[0] and b in block[1] for a, b in pairs))
    clump = next(map(spelled_block, blocks), ()) if source == "clumps" else ()
    examples = shortest(gap.sentences)
    return Edit("generation", key, summary, requests, gain, frozenset(), clump, examples, source, doubt)


def _schematic(
    evidence: Evidence, bench: TextBench, trial: TextTrial, vetoed: Vetoed
) -> dict[Schematic, str]:
    if sum(map(len, evidence.anatomy.rules.values())) > MOST_SCHEMATIC:
        return {}
    present = {rule[1:3] for rule in evidence.grammar.rules}
    found = {
        (left, right): schema
        for (left, right), schema in Schemas(evidence.anatomy, _coordinators(evidence, bench, trial))
        .all()
        .items()
        if (left, right) not in present and left not in evidence.protect and not vetoed(key_of(left, right))
    }
    return found if len(found) <= MOST_SCHEMATIC else {}


def spelled_out(evidence: Evidence, bench: TextBench, trial: TextTrial) -> set[tuple[str, tuple[str, ...]]]:
    """A rough grammar's schematic rules that can stand alone, with a word class in place of each helper."""
    if trial.counts.score.coverage >= WORKING or not evidence.anatomy.rules:
        return set()
    schematic, options = _schematic(evidence, bench, trial, lambda _: False), defaultdict(list)
    for left, right in (*schematic, *((name, (name,)) for name in evidence.uses)):
        if right == (left,) or (
            left not in evidence.uses and len(right) == 1 and right[0] in evidence.word_classes
        ):
            options[left].append(str(right[0]))
    return {
        (left, plain)
        for left, right in schematic
        if left in evidence.uses
        for plain in product(*(options[str(symbol)] for symbol in right))
    }


def _coordinators(evidence: Evidence, bench: TextBench, trial: TextTrial) -> list[str]:
    anatomy, index = evidence.anatomy, evidence.grammar.class_index
    model, reading = trial.parser.scoring(bench.training)
    lattice, shares = reading.lattice, np.zeros((len(reading.forms), model.network.symbols))
    shares[np.repeat(np.arange(len(shares)), np.diff(lattice.first_entry)), lattice.symbol] = (
        model.weights.entries
    )
    shares = shares[:, : len(index)] * (np.array(list(evidence.uses.values())) + 1)
    shares /= np.maximum(shares.sum(axis=1, keepdims=True), 1e-300)
    before, tokens, after = reading.tokens[:-2], reading.tokens[1:-1], reading.tokens[2:]
    found = []
    for name in anatomy.words:
        if name not in anatomy.used and name not in anatomy.open and not anatomy.roles(name):
            at = np.flatnonzero(shares[tokens, index[name]] > 0.5)
            first, second = shares[before[at]], shares[after[at]]
            if (
                len(at) * (first * second).sum()
                > COORDINATION * (first.sum(axis=0) * second.sum(axis=0)).sum()
            ):
                found.append(name)
    return found


def _contested(
    evidence: Evidence, bench: TextBench, found: Search, schematic: dict[Schematic, str], room: int
) -> Iterator[Edit]:
    grammar, anatomy, training = evidence.grammar, evidence.anatomy, bench.training
    # Lifts miss a rule's second use in a sentence, and so favour long rules over one unary rule.
    best = (
        candidate
        for gap in found.gaps
        for rank, (candidate, _) in enumerate(gap.alternatives[:RIVALS])
        if not rank or len(candidate.right) == 1 < len(gap.alternatives[0][0].right)
    )
    sources = {
        each[:2]: each.source
        for each in best
        if each.source == PARALLEL or not (each.left in anatomy.chains or any(map(anatomy.roles, each.right)))
    }
    residue = HANDICAP * bench.scale * float(training.lengths @ training.occurrences)
    odd = {sides for sides in sources if sides not in schematic and not isinstance(sides[1][0], Word)}
    sources |= {sides: f"the schema for {name}" for sides, name in schematic.items()}
    short = np.flatnonzero(training.lengths <= max(CONTESTED_TOKENS, np.median(training.lengths)))
    corpus = Corpus(distinct_sentences(training, np.repeat(short, training.occurrences[short])))
    contest = Contest(grammar, bench.analyst, bench.as_taught(corpus), bench.scale)
    survivors = contest.survivors({sides: residue * (sides in odd) for sides in sources}, room)
    helpers = {
        name: AddClass(name, evidence.new_numeral(), inline=name.startswith("_"), learned=True)
        for name in dict.fromkeys(left for left, _ in survivors if left not in grammar.class_index)
    }
    for (left, right), (probability, gain, users) in survivors.items():
        needed = (
            helpers[name]
            for name in dict.fromkeys((left, *right))
            if isinstance(name, str) and name in helpers
        )
        summary = (
            f"list {right[0].text} in {left} too" if isinstance(right[0], Word) and len(right) == 1 else None
        )
        yield Edit(
            "generation",
            key_of(left, right),
            summary or f"add the rule {spell_rule(left, right)}",
            (*needed, AddRule(left, right, probability)),
            gain,
            examples=shortest(distinct_sentences(corpus, users[:20])),
            source=sources[left, right],
        )


def _comprehending(
    evidence: Evidence, name: str, right: tuple[Symbol, ...]
) -> tuple[AddClass | SplitClass, tuple[Symbol, ...]]:
    """A class that takes over from a word class at all its places, those in the new rule among them."""
    grammar, mentions = evidence.grammar, evidence.mentions[name]
    if name == grammar.start and not mentions:  # A bare lexicon starts with whichever class comes first.
        return AddClass(*evidence.new_class("sentence"), learned=True, start=True), right
    new, numeral = evidence.new_class(name, "phrase")
    places = tuple(
        Place(rule.number, at) for rule in mentions for at, s in enumerate(rule.right) if s == name
    )
    stay = tuple((rule.number, rule.probability, 0.0) for rule in grammar.rules_of[name])
    return SplitClass(name, new, places, stay, numeral), tuple(new if s == name else s for s in right)
