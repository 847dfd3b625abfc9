from pathlib import Path

import pytest

from lrs import grammar_of
from lrs.grammar import Word
from lrs.grammar.termination import ending_probabilities
from sls.bench.check import check
from tests.grammars import OWLS, grammar

FAULTY = """start: np vp | loop | round
np: "owls" // [3]
  | "mice" // [1]
vp: "hunt" // [0.5] usually
  | "sleep" // [0,5]
  | "hunt"
  | verb
loop: loop "x"
round: quiet round | "o" // [0.5]
quiet: "q" |
spare: /[ ]+/ // [0]
  | "and/or"
// [0.3]
"""


def test_each_fault_has_its_line(sls):
    Path("g.lark").write_text(FAULTY)
    outcome = sls("check", "g.lark", "--json")
    assert sorted((record["line"], record["kind"]) for record in outcome.records[:-1]) == [
        (1, "may never end"),
        (2, "rescaled"),
        (4, "near miss"),
        (5, "bad weight"),
        (6, "duplicate"),
        (7, "undefined"),
        (8, "unproductive"),
        (9, "cycle"),
        (9, "shared line"),
        (11, "unreachable"),
        (11, "zero"),
        (13, "bad weight"),
    ]
    assert (outcome.status, outcome.err) == (2, "sls: g.lark:7: verb is used but never defined\n")


def test_a_word_that_prose_never_has_is_a_fault_unless_lark_cuts_the_text(sls):
    Path("g.cfg").write_text("s -> 'and/or'")
    assert sls("check", "g.cfg", "--json").records[0]["kind"] == "split word"


def test_case_19_a_grammar_that_may_never_end(sls):
    Path("g.pcfg").write_text("s -> s s [.6] | 'a' [.4]")
    outcome = sls("check", "--grammar", "g.pcfg")
    assert outcome.status == 0
    assert "g.pcfg:1: may never end: a derivation from s ends with probability 0.666667 only" in outcome.out
    assert sls("check", "g.pcfg", "--strict").status == 2


def test_a_sound_grammar_has_no_findings(sls):
    assert check(OWLS).findings == []
    assert sls("check", "english.lark", "--strict").status == 0


@pytest.mark.parametrize("branching", [0.1, 0.499, 0.5, 0.501, 0.6, 0.999])
def test_the_probability_of_ending_is_that_of_a_branching_process(branching):
    rules = f"top -> s dead .5 | s s .5\ns -> s s {branching} | a {1 - branching}\ndead -> dead a 1"
    ending = min(1, (1 - branching) / branching)
    assert ending_probabilities(grammar(rules)) == pytest.approx([ending**2 / 2, ending, 0], abs=1e-6)


def test_a_long_chain_and_a_slow_loop_still_end():
    chain = [(f"c{n}", [f"c{n + 1}"], 1) for n in range(600)]
    slow = grammar_of([*chain, ("c600", ["c600", Word("a")], 1), ("c600", [Word("a")], 1e-9)])
    assert ending_probabilities(slow) == pytest.approx(1)


@pytest.mark.parametrize("right", ['_JOIN "a"', '"a" _JOIN', '"a" _JOIN _JOIN "b"'])
def test_check_parse_and_generate_all_refuse_a_stray_join(sls, right):
    Path("g.lark").write_text(f"%declare _JOIN\nstart: {right}\n")
    Path("t.tok").write_text("a\n")
    assert "g.lark:2: join:" in sls("check", "g.lark").out
    for command in (["check"], ["generate"], ["parse", "--text", "t.tok"]):
        outcome = sls(*command, "--grammar", "g.lark")
        assert outcome.status == 2
        assert "2: _JOIN needs a morph on each side" in outcome.err
