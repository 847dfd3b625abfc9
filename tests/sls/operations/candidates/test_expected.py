from lrs import Parser
from lrs.requests import AddRule, apply
from sls.operations.candidates.expected import expected_gaps
from tests.grammars import grammar
from tests.sls.operations.scenes import always, choice, scene, series

NOUNS = series("owl", 40)
GIVEN = grammar(f"""
    s -> n vp_now 1 | n vp_past 1
    vp_now -> v_now 1 | v_now n 1
    vp_past -> v_past 1
    n -> {choice(NOUNS)}
    v_now -> hunt 1
    v_past -> hunted 1
""")
USUAL = [f"{noun} {rest}" for noun in NOUNS for rest in ("hunt", "hunted", "hunt owl0")]
ODD = [f"{noun} hunted owl0" for noun in NOUNS]
MISSING = "vp_past", ("v_past", "n")


def gaps(lines, **options):
    return expected_gaps(*scene(GIVEN, lines)[:2], always, **options)[0]


def test_the_gain_of_a_parallel_is_near_what_the_text_saves():
    [gap] = gaps(USUAL + ODD)
    candidate, best = gap.alternatives[0]
    assert candidate[:2] == MISSING and 0.25 < best.probability < 0.6
    bench = scene(GIVEN, USUAL + ODD).bench
    before, after = (
        bench.analyst.score(Parser(each), bench.training).bits
        for each in (GIVEN, apply(GIVEN, [AddRule(*MISSING, 0.5)]))
    )
    assert 0.65 * (before - after) < best.gain < before - after


def test_a_parallel_that_a_long_text_hardly_needs_is_left_out():
    lines = USUAL + ODD[:16] + ["owl0 hunt owl0"] * 300
    found = scene(GIVEN, lines + [" ".join(["owl0"] * 200)] * 1500)[:2]
    assert expected_gaps(*found, always, residue=0.0)[0]
    assert not expected_gaps(*found, always)[0]


def test_very_long_sentences_are_not_examined():
    assert expected_gaps(*scene(GIVEN, ["owl0 " * 100])[:2], always) == ([], 0)


def test_a_parallel_that_only_stands_by_in_the_mended_sentences_gets_no_credit():
    value = grammar(f"""
        s -> subject_now vp_now 1 | subject_past vp_past 1
        subject_now -> n 1 | name 1
        subject_past -> n 1
        vp_now -> v_now 1 | v_now n 1
        vp_past -> v_past 1
        n -> {choice(NOUNS)}
        name -> owl0 1 | owl1 1
        v_now -> hunt 1
        v_past -> hunted 1
    """)
    odd = [f"{name} hunted {noun}" for name in NOUNS[:2] for noun in NOUNS[:10]]
    found, examined = expected_gaps(*scene(value, USUAL + odd)[:2], always)
    assert examined > 1
    assert {candidate.left for gap in found for candidate, _ in gap.alternatives} == {"vp_past"}
