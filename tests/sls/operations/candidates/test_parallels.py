import sls
from benchmarks.damage import text
from lrs.requests import DeleteRule, apply
from sls.operations.candidates.analogy import Analogy
from sls.operations.candidates.parallels import parallels
from sls.settings import Settings
from tests.grammars import grammar
from tests.sls.operations.test_operations import rules

TRUE = grammar("""
    s -> np_sg vp_sg .5 | np_pl vp_pl .5
    vp_sg -> v_sg .5 | v_sg np .4 | v_sg pp .1
    vp_pl -> v_pl .5 | v_pl np .4 | v_pl pp .1
    np -> np_sg .5 | np_pl .5
    np_sg -> d n_sg .7 | d a n_sg .3
    np_pl -> d n_pl .7 | d a n_pl .3
    pp -> p np 1
    n_sg -> owl 1 | mouse 1
    n_pl -> owls 1 | mice 1
    v_sg -> hunts 1
    v_pl -> hunt 1
    d -> the 1
    a -> old 1
    p -> in 1
""")


def without(left, *right):
    return apply(TRUE, [DeleteRule(rule.number) for rule in TRUE.rules if rule[1:3] == (left, right)])


def expected(found):
    return parallels(found, Analogy(found))


def test_a_rule_is_borrowed_with_its_features_turned(evidence):
    found = expected(evidence(without("vp_sg", "v_sg", "pp"), TRUE))
    assert ("vp_sg", ("v_sg", "pp")) in found
    assert ("vp_sg", ("v_pl", "pp")) not in found


def test_only_what_is_optional_somewhere_is_left_out(evidence):
    found = expected(evidence(without("np_sg", "d", "n_sg"), TRUE))
    assert ("np_sg", ("d", "n_sg")) in found
    assert ("np_sg", ("a", "n_sg")) not in found


def test_the_loop_completes_a_paradigm_and_says_why():
    settings = Settings(workers=1, cycle={"operations": ["generation"]})
    learned = sls.cycle(without("vp_sg", "v_sg", "pp"), text(TRUE, 600, seed=1), settings)
    assert rules(learned.grammar) == rules(TRUE)
    assert [change.source for change in learned.history.stages[1].kept.values()] == ["a parallel"]


def test_a_whole_grammar_gains_no_rule():
    settings = Settings(workers=1, cycle={"operations": ["generation"]})
    assert rules(sls.cycle(TRUE, text(TRUE, 600, seed=1), settings).grammar) == rules(TRUE)
