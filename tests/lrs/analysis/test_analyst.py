import math
import random
import signal
import subprocess
import sys

import numpy as np
import pytest

from lrs import Analyst, Corpus, LrsError, Parser, grammar_from_text, grammar_of, spelling_bits
from lrs.analysis import tally
from lrs.analysis.lattice import OTHER_CASE
from lrs.analysis.mixture import FRAGMENTS, GUESS
from lrs.grammar import JOIN, Pattern, Word
from lrs.text.spelling import case_share
from tests.grammars import OWLS, grammar
from tests.lrs.analysis import brute


def corpus_of(*texts):
    return Corpus(text.split() for text in texts)


def cells(relation, rows, columns):
    return {(rows[r], columns[c]): n for r, c, n in zip(*relation[:3], strict=True)}


def varied(sentences):
    draw = random.Random(0)
    return Corpus(draw.choices(["a", "b", "ab", "Ab", "c"], k=draw.randint(1, 14)) for _ in range(sentences))


def as_bytes(statistics):
    relations = statistics.coincidence, statistics.concatenation, statistics.application
    arrays = [statistics.rule_counts, *(array for relation in relations for array in relation)]
    return repr((statistics.score, statistics.unlisted)), [array.tobytes() for array in arrays]


def test_the_spelling_model_sums_to_one():
    sizes = {"a": 26, "A": 26, "0": 10, "-": 66} | {chr(code): 128 for code in range(0x80, 0x110000, 128)}
    assert sum(size * 2 ** -spelling_bits(letter) for letter, size in sizes.items()) == pytest.approx(0.2)
    for prefix in ("a", "0é"):
        longer = sum(size * 2 ** -spelling_bits(prefix + letter) for letter, size in sizes.items())
        assert longer == pytest.approx(0.8 * 2 ** -spelling_bits(prefix))
    assert sum(case_share(o + k, "ok") for o in "oO" for k in "kK\N{KELVIN SIGN}" if o + k != "ok") <= 1


def test_the_bits_of_a_sentence_follow_the_documented_formula():
    written = 0.5 * (1 - OTHER_CASE) * (1 - GUESS) ** 2
    word = [0.5 * (1 - GUESS), (1 - OTHER_CASE) * (1 - GUESS)]
    apart = math.prod(inside / 8 + 2 ** -spelling_bits("a") / 4 for inside in word)
    expected = (1 - FRAGMENTS) * written + FRAGMENTS / 2 * (written / 8 + apart)
    score = Analyst(1).score(Parser(grammar("s -> w w 1\nw -> a 1")), corpus_of("a a"))
    assert score.bits == pytest.approx(-math.log2(expected))


@pytest.mark.parametrize(
    "words",
    [
        [Word("a")],
        [Word("a"), Word("A")],
        [Word("a", any_case=True)],
        [Word("a b")],
        [Word("(")],
        [Pattern(".+"), Pattern("[ab]+", -1)],
    ],
)
def test_the_scoring_distribution_sums_to_at_most_one(words):
    rules = [
        ("s", ["w"], 20),
        ("s", ["w", "w"], 1),
        ("s", ["w", JOIN, "w"], 1),
        *[("w", [w], 1) for w in words],
    ]
    tokens = ["a", "A", "b", "B", "aa", "Aa", "aA", "AA", "a b", "A b", "(", "-LRB-", "((", "."]
    counts = Analyst(1).counts(Parser(grammar_of(rules)), Corpus(brute.sentences(tokens, 3)))
    assert np.isfinite(counts.bits).all()
    assert (0.001 if isinstance(words[0], Pattern) else 0.3) < np.exp2(-counts.bits).sum() <= 1


def test_a_contraction_shares_its_probability_between_its_two_writings():
    parser = Parser(grammar_of([("s", [Word("don't")], 1)]))
    whole, apart = Analyst(1).counts(parser, corpus_of("don't", "do n't")).bits
    assert whole == pytest.approx(apart) == pytest.approx(2, abs=0.02)


def test_every_sentence_has_a_finite_cost():
    nothing = Parser(grammar_of([("a", [Word("a")], 1)], start="s"), guess=False)
    score = Analyst(1).score(nothing, corpus_of("a b", "x" * 5000))
    assert (score.sentences, score.parsed) == (2, 0)
    assert spelling_bits("x" * 5000) < score.bits < math.inf


def test_the_score_counts_repeats_guesses_and_skipped_sentences():
    corpus = corpus_of("owls hunt mice", "owls mice", "owls hunt voles", "owls hunt mice", "owls " * 6)
    counts = Analyst(1).counts(Parser(OWLS, longest=5), corpus)
    assert counts.score[:5] == (4, 11, 3, 2, 1)
    assert counts.parsed.tolist() == [True, False, True, True, False]
    assert counts.score.bits == pytest.approx(counts.bits.sum())
    assert corpus[3] == ("owls", "hunt", "mice")


def test_an_empty_text():
    analyst, parser = Analyst(1), Parser(OWLS)
    assert analyst.statistics(parser, Corpus([])).score.sentences == 0
    assert len(analyst.derivations(parser, Corpus([])).rule) == 0


def test_classes_that_share_words_coincide():
    fish = grammar("s -> n v 1 | v n 1\nn -> fish 1 | swim 1\nv -> fish 1 | swim 1")
    found = (
        Analyst(1).statistics(Parser(fish), corpus_of("voles", "fish swim", "fish swim", "swim")).coincidence
    )
    assert cells(found, "snv", "snv") == {("s", "s"): 2} | {(a, b): 5 for a in "nv" for b in "nv"}
    assert found.examples.tolist() == [[1, -1, -1]] + [[1, 3, -1]] * 4


def test_concatenation_and_application():
    found = Analyst(1).statistics(Parser(OWLS), corpus_of("owls hunt mice", "mice hunt mice"))
    names = list(OWLS.class_index)
    assert cells(found.concatenation, names, names) == {("np", "vp"): 2, ("np", "v"): 2, ("v", "np"): 2}
    applied = cells(found.application, OWLS.places, [rule.right for rule in OWLS.rules])
    assert applied[(1, 0), (Word("owls"),)] == applied[(1, 0), (Word("mice"),)] == 1
    assert applied[(2, 1), (Word("mice"),)] == 2


def test_unlisted_words_and_stems():
    rules = [
        ("s", ["stem", JOIN, Word("s")], 1),
        ("stem", [Word("owl")], 1),
        ("stem", [Pattern("[a-z]+", -1)], 1),
    ]
    unlisted = Analyst(1).statistics(Parser(grammar_of(rules)), corpus_of("owls", "voles", "%")).unlisted
    assert unlisted["stem", "vole"] == pytest.approx(1, abs=0.01)
    assert {word for _, word in unlisted} == {"vole", "voles", "%"}


def test_best_derivations_and_bare_words():
    nodes = Analyst(1).derivations(
        Parser(OWLS, guess=False), corpus_of("voles owls", "owls hunt mice"), best=True
    )
    assert nodes.sentence.tolist() == [0, 0, 1, 1, 1, 1, 1]
    assert nodes.parent.tolist() == [-1, -1, -1, 2, 2, 4, 4]
    assert (nodes.rule[0], nodes.kind[0], nodes.start[0], nodes.end[0]) == (-1, -1, 0, 1)


def test_a_sentence_draws_the_same_derivations_in_any_text():
    parser, sentence = Parser(grammar("s -> s s .4 | a .6")), "a " * 12
    alone, among = (Analyst(1).derivations(parser, corpus_of(*t), 7) for t in ([sentence], ["b a", sentence]))
    assert alone.end.tolist() == among.end[among.sentence == 1].tolist()
    assert alone.end.tolist() != Analyst(1).derivations(parser, corpus_of(sentence), 8).end.tolist()


def test_coincidence_is_the_same_when_its_table_of_sets_fills_up(monkeypatch):
    parser = Parser(brute.random_grammar(3, joins=True))
    roomy = Analyst(1).statistics(parser, varied(200)).coincidence
    monkeypatch.setattr(tally, "MOST_SETS", 2)
    tight = Analyst(1).statistics(parser, varied(200)).coincidence
    assert len(roomy.counts) > 2 and all(map(np.array_equal, roomy, tight))


def test_results_do_not_depend_on_the_workers():
    parser, corpus = Parser(brute.random_grammar(1, joins=True)), varied(600)
    assert as_bytes(Analyst(1).statistics(parser, corpus)) == as_bytes(Analyst(3).statistics(parser, corpus))


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_bytes(tmp_path):
    distributed = pytest.importorskip("distributed")
    parser, corpus = Parser(brute.random_grammar(1, joins=True)), varied(3000)
    expected = as_bytes(Analyst(1).statistics(parser, corpus))
    local = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with (
        distributed.LocalCluster(n_workers=0, **local) as cluster,
        Analyst(scheduler=cluster.scheduler_address) as analyst,
    ):
        start = [
            sys.executable,
            "-m",
            "distributed.cli.dask_worker",
            cluster.scheduler_address,
            "--nthreads=1",
        ]
        start += ["--no-nanny", "--no-dashboard", "--host=127.0.0.1", f"--local-directory={tmp_path}"]
        workers = [subprocess.Popen([*start, f"--name={n}"], stderr=subprocess.DEVNULL) for n in "ab"]

        class Killer(distributed.SchedulerPlugin):
            """Kills the worker that holds the grammar, as soon as three shards are done."""

            def __init__(self):
                self.done = []

            def transition(self, key, start, finish, *args, worker=None, **kwargs):
                if (start, finish) == ("processing", "memory"):
                    self.done.append(int(cluster.scheduler.workers[worker].name == "b"))
                    if len(self.done) == 4:
                        workers[self.done[0]].kill()

        try:
            cluster.wait_for_workers(2, timeout=120)
            cluster.scheduler.add_plugin(Killer())
            assert as_bytes(analyst.statistics(parser, corpus)) == expected
            assert sorted(worker.poll() or 0 for worker in workers) == [-signal.SIGKILL, 0]
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_bad_scheduler_address_is_named():
    pytest.importorskip("distributed")
    with pytest.raises(LrsError, match="nonsense://127"):
        Analyst(scheduler="nonsense://127.0.0.1:1")


def test_a_word_that_only_a_fallback_takes_is_a_guess():
    grammar = grammar_from_text('start: n "runs"\nn: "dog" | "barn owl" | /[0-9]+/ | W\nW.-1: /\\w+/')
    text = ["dog runs", "Dog runs", "barn owl runs", "7 runs", "zork runs", "Zork runs"]
    score = Analyst(1).score(Parser(grammar), Corpus(text))
    assert (score.parsed, score.parsed_without_guesses) == (6, 4)
