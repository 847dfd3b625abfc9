"""Rule generation (§4.3) from single sentences that the user has bracketed.

Such a sentence is known to be good, and its phrases are known. So one is evidence enough for the cheapest
rules that give it its tree. The shortest go first, and what mends them is there for the rest.

The cheapest rule is often glue, such as `np -> s`, which gives a parse to any heap of words. So each is tried
on shuffled sentences first, and no function word is listed in an open class.
"""

from functools import lru_cache
from typing import NamedTuple, TypeGuard

import numpy as np

from lrs.analysis.analyst import Analyst
from lrs.analysis.parser import Parser
from lrs.grammar import Symbol, Word, spell_rule
from lrs.native.arrays import Floats
from lrs.requests import AddRule, apply
from lrs.text.corpus import Corpus
from lrs.text.sentence import Sentence
from sls.loop.classification import shortest
from sls.loop.corrections import CORRECTION_BITS, REPEATS, Corrections
from sls.loop.description import rule_bits
from sls.loop.evidence import Edit, Evidence
from sls.loop.text_bench import shuffled
from sls.operations.candidates.repairs import Repairer, Sides
from sls.operations.candidates.search import GLUE
from sls.operations.generation import Vetoed, key_of

MOST_SENTENCES = 150
"""In one cycle."""
MOST_TOKENS = 50
TRIES = 3
"""For one sentence."""
SHUFFLED, SHUFFLED_TOKENS = 120, range(6, 26)
"""The sentences that are shuffled. A shorter one may well come out as another sentence."""
SLIGHT_GLUE = 0.03
"""Any rule may give a parse to this share of them."""


class Mend(NamedTuple):
    """The rules for one sentence, with their weights; what they save; and the grammar that has them."""

    rules: dict[Sides, float]
    gain: float
    parser: Parser


def mendings(
    evidence: Evidence, parser: Parser, corrections: Corrections, vetoed: Vetoed, room: int
) -> list[Edit]:
    """For the sentences that have no parse, and for partial brackets that no parse has."""
    analyses = parser.parse_all(corrections.sentences, totals=False, workers=1)
    waiting = [
        sentence
        for sentence, analysis in zip(corrections.sentences, analyses, strict=True)
        if len(sentence.tokens) <= MOST_TOKENS and not analysis.skipped
        if not analysis.tree
        or (not corrections.of[sentence.tokens].is_full and corrections.errors_of(analysis, parser))
    ]
    if not waiting:
        return []
    waiting = sorted(waiting, key=lambda each: len(each.tokens))[:MOST_SENTENCES]
    mender, edits = _Mender(evidence, corrections, vetoed, waiting), list[Edit]()
    for sentence in waiting:
        if (mend := mender.mend(parser, sentence)) and len(edits) + len(mend.rules) <= room:
            parser = mend.parser
            edits += _proposals(mend, sentence)
    return edits


class _Mender:
    """What has proved to be glue is not offered for another sentence."""

    def __init__(
        self, evidence: Evidence, corrections: Corrections, vetoed: Vetoed, waiting: list[Sentence]
    ) -> None:
        self._evidence, self._corrections, self._vetoed = evidence, corrections, vetoed
        self._repairer, self._glue = Repairer(evidence, self._is_allowed), set[Sides]()
        fitting = [each for each in corrections.sentences if len(each.tokens) in SHUFFLED_TOKENS]
        self._real, self._shuffled = Corpus(waiting), Corpus(shuffled(fitting[:SHUFFLED], 0))
        self._parsed = lru_cache(2)(self._shares)
        listed = {(rule.left, rule.right[0].text) for rule in evidence.grammar.rules if _lists(rule.right)}
        is_telling = bool(evidence.open_classes)
        self._function_words = {
            word.casefold()
            for name, word in listed
            if is_telling and name not in {*evidence.open_classes, *evidence.morphs}
        }

    def _is_allowed(self, sides: Sides) -> bool:
        left, right = sides
        is_closed = _lists(right) and right[0].text.casefold() in self._function_words
        return not (
            is_closed or left in self._evidence.protect or sides in self._glue or self._vetoed(key_of(*sides))
        )

    def mend(self, parser: Parser, sentence: Sentence) -> Mend | None:
        """The cheapest that is no glue. A partial tree was given to be obeyed, and so gets the cheapest."""
        evidence, bracketing = self._evidence, self._corrections.of[sentence.tokens]
        analysis, last = parser.parse(sentence, totals=False), parser.grammar.last_rule_number
        if bracketing.is_full and analysis.tree:
            return None
        wide = self._repairer.extended(parser, analysis, sentence.language)
        for _ in range(TRIES):
            if not (found := bracketing.nearest(wide, sentence)):
                break
            rules = {
                (left, right): REPEATS
                / (evidence.uses[left] + len(evidence.grammar.rules_of[left]) + REPEATS)
                for number, left, right, *_ in found.rules
                if number > last
            }
            saved = self._corrections.errors_of(analysis, parser) - bracketing.errors(found.tree, parser)
            cost = sum(rule_bits(evidence.grammar, right) for _, right in rules) * bracketing.is_full
            if not rules or CORRECTION_BITS * saved <= cost:
                break
            mended = Parser(apply(parser.grammar, [AddRule(*sides, rules[sides]) for sides in rules]))
            if not (bracketing.is_full and self._is_glue(parser, mended)):
                return Mend(rules, CORRECTION_BITS * saved - cost, mended)
            self._glue.update(rules)
            wide = wide.reweighted(wide.probabilities * [r[1:3] not in rules for r in wide.grammar.rules])
        return None

    def _is_glue(self, old: Parser, new: Parser) -> bool:
        real, mixed = self._parsed(new) - self._parsed(old)
        return bool(mixed > max(SLIGHT_GLUE, GLUE * real))

    def _shares(self, parser: Parser) -> Floats:
        """Of the bracketed sentences, those that waited and now parse; and the shuffled ones that do."""
        real, mixed = (Analyst(1).score(parser, text).parsed for text in (self._real, self._shuffled))
        return np.array([real / len(self._corrections.sentences), mixed / max(len(self._shuffled), 1)])


def _lists(right: tuple[Symbol, ...]) -> TypeGuard[tuple[Word]]:
    return len(right) == 1 and isinstance(right[0], Word)


def _proposals(mend: Mend, sentence: Sentence) -> list[Edit]:
    return [
        Edit(
            "generation",
            key_of(*sides),
            f"add the rule {spell_rule(*sides)}",
            (AddRule(*sides, round(weight, 9)),),
            round(mend.gain / len(mend.rules), 3),
            examples=shortest([sentence]),
            source="brackets",
        )
        for sides, weight in mend.rules.items()
    ]
