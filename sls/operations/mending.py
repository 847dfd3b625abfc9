"""Rule generation (§4.3) from single sentences that the user has bracketed.

Such a sentence is known to be good, and its phrases are known. So one is evidence enough for the cheapest
rules that give it its tree. The shortest go first, and what mends them is there for the rest.
"""

from lrs.analysis.parser import Parser
from lrs.grammar import spell_rule
from lrs.requests import AddRule, apply
from lrs.text.sentence import Sentence
from sls.loop.classification import shortest
from sls.loop.corrections import CORRECTION_BITS, REPEATS, Corrections
from sls.loop.description import rule_bits
from sls.loop.evidence import Edit, Evidence
from sls.operations.candidates.repairs import Repairer, Sides
from sls.operations.generation import Vetoed, key_of

MOST_SENTENCES = 150
"""In one cycle."""
MOST_TOKENS = 50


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
    repairer = Repairer(
        evidence, lambda sides: sides[0] not in evidence.protect and not vetoed(key_of(*sides))
    )
    users: dict[Sides, list[Sentence]] = {}
    gains, weights = dict[Sides, float](), dict[Sides, float]()
    for sentence in sorted(waiting, key=lambda each: len(each.tokens))[:MOST_SENTENCES]:
        bracketing, analysis = corrections.of[sentence.tokens], parser.parse(sentence, totals=False)
        if bracketing.is_full and analysis.tree:
            continue
        found = bracketing.nearest(repairer.extended(parser, analysis, sentence.language), sentence)
        if not found:
            continue
        needed = [
            rule[1:3] for rule in dict.fromkeys(found.rules) if rule.number > parser.grammar.last_rule_number
        ]
        saved = corrections.errors_of(analysis, parser) - bracketing.errors(found.tree, parser)
        gain = (
            CORRECTION_BITS * saved
            - sum(rule_bits(evidence.grammar, right) for _, right in needed) * bracketing.is_full
        )
        if needed and gain > 0 and len(users) + len(needed) <= room:
            for sides in needed:
                weights[sides] = REPEATS / (
                    evidence.uses[sides[0]] + len(evidence.grammar.rules_of[sides[0]]) + REPEATS
                )
                users[sides], gains[sides] = [sentence], gain / len(needed)
            parser = Parser(apply(parser.grammar, [AddRule(*sides, weights[sides]) for sides in needed]))
    return [
        Edit(
            "generation",
            key_of(*sides),
            f"add the rule {spell_rule(*sides)}",
            (AddRule(*sides, round(weights[sides], 9)),),
            round(gains[sides], 3),
            examples=shortest(own),
            source="brackets",
        )
        for sides, own in users.items()
    ]
