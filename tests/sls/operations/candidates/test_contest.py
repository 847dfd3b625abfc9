from unittest.mock import patch

import numpy as np
import pytest

from lrs import grammar_from_text
from lrs.grammar import Pattern, Word
from sls.loop.description import rule_bits
from sls.operations.candidates.contest import Contest, _commonest, _normalised
from tests.grammars import grammar
from tests.sls.operations.scenes import scene

GIVEN = grammar("s -> n v 1\nn -> owls 1\nv -> hunt 1\np -> up 1")
OBJECT, PARTICLE = ("s", ("n", "v", "n")), ("s", ("n", "v", "p"))


def survivors(objects, particles, most=10, scale=1.0):
    lines = ["owls hunt"] * 100 + ["owls hunt owls"] * objects + ["owls hunt up"] * particles
    bench = scene(GIVEN, lines).bench
    return Contest(GIVEN, bench.analyst, bench.training, scale).survivors({OBJECT: 0.0, PARTICLE: 0.0}, most)


def test_a_survivor_has_its_rate_in_the_text_and_a_gain():
    found = survivors(60, 40)
    assert found[OBJECT].probability == pytest.approx(0.3, abs=0.04)
    assert found[OBJECT].gain > found[PARTICLE].gain > 0


def test_a_rule_for_a_sentence_or_two_starves_however_much_text_they_stand_for():
    assert set(survivors(60, 2, scale=100.0)) == {OBJECT}


def test_where_room_is_short_the_most_useful_rule_survives():
    assert set(survivors(60, 40, most=1)) == {OBJECT}


def test_a_helper_that_is_mostly_a_fragment_takes_no_room_from_a_rule_that_parses_use():
    uses = {("s", ("_aside", "v")): 20.0, ("_aside", ("n",)): 500.0, OBJECT: 50.0, PARTICLE: 30.0}
    assert _commonest(uses, GIVEN.class_index, 2) == [OBJECT, PARTICLE]


def test_a_gain_is_that_of_parsing_all_the_text_again_but_only_the_rules_own_sentences_are_parsed():
    """A `vole` may be an object, though seldom, and a `mole` hardly ever."""
    given = grammar(
        "s -> n v 1 | n v p 1\nn -> owls 1 | vole 1 | mole 0.02\nv -> hunt 1\np -> mole 1 | vole 1"
    )
    lines = ["owls hunt"] * 100 + ["owls hunt owls"] * 30 + ["owls hunt vole", "owls hunt mole"] * 200
    bench = scene(given, lines).bench
    contest = Contest(given, bench.analyst, bench.training, 1.0)
    with patch.object(bench.analyst, "counts", wraps=bench.analyst.counts) as counts:
        gain = contest.survivors({OBJECT: 0.0}, 1)[OBJECT].gain
    assert counts.call_args.args[3].tolist() == [False, True, True, False]
    parser = contest._parser
    without = _normalised(parser, np.append(parser.probabilities[:-1], 0.0))
    before, after = (bench.analyst.score(each, bench.training).bits for each in (without, parser))
    assert gain == pytest.approx(before - after - rule_bits(given, OBJECT[1]), rel=0.01)


def test_a_helper_of_a_word_that_rules_spell_out_survives():
    given = grammar("s -> n v 1 | n v , n 1\nn -> owls 1\nv -> hunt 1")
    bench = scene(given, ["owls hunt"] * 100 + ["owls , hunt"] * 60).bench
    pause, comma = ("s", ("n", "_pause", "v")), ("_pause", (Word(","),))
    found = Contest(given, bench.analyst, bench.training, 1.0).survivors({pause: 0.0, comma: 0.0}, 10)
    assert set(found) == {pause, comma}
    assert [bench.training.lengths[number] for number in found[comma].sentences] == [3]


def test_a_pattern_survives_in_a_class_that_needs_it():
    given = grammar_from_text('start: n v\nn: "owls" | /[a-z]+ed/\nv: "hunt"\n', "lark")
    bench = scene(given, ["owls hunt"] * 100 + [f"owls {letter}ed" for letter in "abcdefgh"] * 9).bench
    shared = ("v", (Pattern("[a-z]+ed"),))
    found = Contest(given, bench.analyst, bench.training, 1.0).survivors({shared: 0.0}, 10)
    assert len(found[shared].sentences) == 8
