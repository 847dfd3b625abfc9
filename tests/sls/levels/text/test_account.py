import pytest

import sls
from benchmarks.damage import text
from lrs import Parser, grammar_from_text
from lrs.analysis.statistics import Score
from lrs.text.sentence import Sentence
from sls.errors import SlsError
from sls.levels.text.stopping import at_rest
from sls.loop.level import Figures
from sls.loop.vetoes import vetoing
from sls.settings import Settings
from tests.grammars import OWLS, grammar

NO_PP = grammar("s -> np v np 1\npp -> p np 1\nnp -> owls 1 | mice 1 | barns 1\nv -> hunt 1\np -> in 1")


def run(start, sentences, said=None, **cycle):
    notify = (said if said is not None else []).append
    return sls.cycle(start, sentences, Settings(workers=1, cycle=cycle), notify=notify).history.records()


def test_a_run_that_is_stuck_at_low_coverage_is_stalled_with_its_reason():
    last = run(NO_PP, text(OWLS, 300, seed=1), veto=["add *"], operations=["generation"])[-1]
    assert (last["ending"], last["stable"]) == ("stalled", False)
    assert "of the sentences parse, and generation examined" in last["reason"]
    assert last["operations"]["generation"].startswith("Examined ")


def test_shuffled_sentences_are_counted_beside_coverage():
    free = grammar("s -> w s 1 | w 1\nw -> owls 1 | mice 1 | barns 1 | hunt 1 | in 1")
    strict, loose = (run(start, text(OWLS, 300, seed=1), cycles=0)[0] for start in (OWLS, free))
    assert strict["coverage"] == loose["coverage"] == loose["shuffled_coverage"] == 1
    assert strict["shuffled_coverage"] < 0.4


@pytest.mark.parametrize(
    ("before", "after", "kind"), [(0.1, 0.9, "degenerate"), (0.1, 0.3, "stable"), (0.8, 0.9, "stable")]
)
def test_a_grammar_that_has_come_to_parse_heaps_of_words_is_degenerate(before, after, kind):
    score = Score(sentences=10, parsed=10)
    assert at_rest(*(Figures(score, score, 0, 0, share) for share in (before, after)), {}).kind == kind


def test_long_sentences_are_learned_from_and_those_past_the_limit_are_counted_aloud():
    long = [Sentence(("owls", "hunt", "mice", *["in", "barns"] * size)) for size in (45, 46, 47, 130)]
    said = []
    first = run(OWLS, long, said, cycles=0)[0]
    assert "Analysing 4 sentences, less 1 of more than 250 tokens." in said
    assert first["training_words"] > 90


def test_a_text_of_nothing_but_overlong_sentences_is_refused():
    with pytest.raises(SlsError, match="more than 250 tokens"):
        run(OWLS, [Sentence(("owls",) * 300)])


def test_a_guess_means_the_same_to_the_parser_and_to_coverage():
    value = grammar_from_text('start: n "hunt"\nn: "owls" | ANY\nANY.-1: /[a-z]+/\n', "lark", "g")
    sentence = ["voles", "hunt"]
    assert Parser(value).parse(sentence).guessed == ("voles",)
    assert not Parser(value, guess=False).parse(sentence).trees
    assert sls.evaluate(value, [sentence]).score.coverage_without_guesses == 0


@pytest.mark.parametrize(
    ("cycle", "cause"), [({"open": ["vp"]}, "no such word class"), ({"open": ["v"], "closed": ["v"]}, "both")]
)
def test_only_a_word_class_is_open_or_closed(cycle, cause):
    with pytest.raises(SlsError, match=cause):
        run(OWLS, text(OWLS, 10, seed=1), **cycle)


def test_a_star_in_a_veto_stands_for_any_text_unless_it_is_a_word():
    assert vetoing(["add verb->*"])("add verb -> prep")
    assert not vetoing(["add verb -> *"])("add verbs -> prep")
    assert not vetoing(['add mark -> "*"'])('add mark -> "x"')
