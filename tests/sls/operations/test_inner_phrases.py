"""Subclasses for the phrases that more words follow."""

import random

import pytest

import sls
from lrs import Parser, to_brackets
from lrs.requests import apply
from sls.loop.anatomy import inner_origins
from sls.loop.corrections import Corrections
from sls.loop.vetoes import vetoing
from sls.operations.inner_phrases import inner_phrases, sparing_inner
from sls.operations.retraction import idle
from sls.settings import Settings
from tests.grammars import grammar
from tests.sls.operations.scenes import bracketed, never, scene

RULES = "s -> np vp 1\nvp -> v np 1\npp -> p np 1\nnp -> np pp 1 | d n 4 | n n n .01"
WORDS = "\nd -> the 1\nn -> owl 1 | barn 1 | vole 1\nv -> sees 1\np -> in 1"
GIVEN = grammar(RULES + WORDS)


def trees(count=80, turned=False):
    """Subjects are simple, and in objects each phrase attaches low."""
    draw = random.Random(0)

    def phrase(depth):
        simple = ("the", draw.choice(["owl", "barn", "vole"]))
        return (simple, ("in", phrase(depth - 1))) if depth else simple

    def mirrored(part):
        return part if isinstance(part, str) else tuple(map(mirrored, part[::-1]))

    found = [(phrase(0), ("sees", phrase(draw.choice([1, 2, 3])))) for _ in range(count)]
    return [bracketed(*(mirrored(parts) if turned else parts)) for parts in found]


def proposed(rules=GIVEN, given=None, vetoed=never, room=50):
    given = given or trees()
    evidence, bench, trial = scene(rules, given, corrections=Corrections(given))
    derivations = bench.analyst.derivations(trial.parser, bench.taught)
    return inner_phrases(evidence, derivations, bench.taught, vetoed, room, 50)


def split(rules=GIVEN, given=None):
    [edit] = proposed(rules, given)
    return apply(rules, edit.change)


@pytest.mark.parametrize("turned", [False, True])
def test_attachments_that_tied_are_told_apart(turned):
    lines = "s -> vp np 1\nvp -> np v 1\npp -> np p 1\nnp -> pp np 1 | n d 4" if turned else RULES
    rules, given = grammar(lines + WORDS), trees(turned=turned)
    sentence = next(each for each in given if len(each.tokens) == 11)
    before, after = (Parser(own).parse(sentence.tokens, best=2).trees for own in (rules, split(rules, given)))
    assert before[0].log2_prob == pytest.approx(before[1].log2_prob)
    assert after[0].log2_prob > after[1].log2_prob + 4
    assert not Corrections([sentence]).of[sentence.tokens].errors(after[0].tree, Parser(rules))


def test_a_rule_that_was_never_inner_still_applies_there_and_that_way_is_never_retracted():
    new = split()
    assert inner_origins(new) == {"np_inner": "np"}
    assert "(np_inner (np (n owl)" in to_brackets(Parser(new).parse("owl barn vole sees the owl").tree)
    new = new.reweighted(1e-9 if r[1:3] == ("np_inner", ("np",)) else r.probability for r in new.rules)
    assert not idle(scene(new, trees()).evidence)


def test_no_split_is_made_on_little_evidence_without_room_against_a_veto_or_twice():
    assert not proposed(given=trees(6))
    assert not proposed(room=1)
    assert not proposed(vetoed=vetoing(["split np at s -> [np] vp"]))
    assert not proposed(split())


def test_a_split_needs_room_for_most_of_its_uses():
    rules = grammar(
        RULES.replace("d n 4", "d owl 1 | d barn 1 | d vole 1")
        + "\nd -> the 1\nn -> bat 1\nv -> sees 1\np -> in 1"
    )
    assert proposed(rules, room=4) and not proposed(rules, room=2)


def test_merges_are_kept_off_both_halves():
    assert sparing_inner(lambda evidence: evidence.frozen)(scene(split(), trees()).evidence) >= {
        "np",
        "np_inner",
    }
    assert not sparing_inner(lambda evidence: evidence.frozen)(scene(GIVEN, trees()).evidence)


def test_a_run_makes_the_split_only_with_brackets(monkeypatch):
    monkeypatch.setattr("sls.levels.text.operations.handed_down", lambda *_: [])  # It would do as well here.
    settings, given = Settings(workers=1, cycle={"operations": ["specialization"]}), trees(300)
    assert inner_origins(sls.cycle(GIVEN, None, settings, brackets=given).grammar)
    assert not inner_origins(sls.cycle(GIVEN, [each.tokens for each in given], settings).grammar)
