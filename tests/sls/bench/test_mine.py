import random
from pathlib import Path

import pytest

from lrs import grammar_from_text, grammar_to_text
from sls import choose, mine
from tests.grammars import OWLS, grammar


def sentences(patterns, count=200):
    draw = random.Random(1)
    words = {"N": ["owls", "mice", "barns"], "P": ["in", "by"]}
    return [[draw.choice(words.get(w, [w])) for w in draw.choice(patterns).split()] for _ in range(count)]


def of_kind(found, kind):
    return [finding for finding in found.findings if finding.kind == kind]


def test_the_word_of_a_missing_construction_takes_the_blame_from_its_neighbours():
    found = mine(OWLS, sentences(["N hunt N", "N hunt N in N", "N and N hunt N"]), guess=False)
    first, *others = of_kind(found, "word")
    assert first.subject == "and" and first.score > 10 * sum(other.score for other in others)
    assert all("[and]" in example for example in first.examples)


def test_a_word_is_blamed_for_surprise_where_nothing_fails():
    rules = grammar("s -> n v 1 | n n v .001\nn -> owls .5 | mice .5 | will .001\nv -> hunt 1")
    found = mine(rules, sentences(["owls hunt", "mice hunt", "owls will hunt"]))
    assert found.score.coverage == 1
    assert of_kind(found, "word")[0].subject == "will"


def test_a_sequence_is_blamed_where_its_words_are_well_elsewhere():
    rules = grammar("s -> n v n 1 | n v p n 1\nn -> owls 1 | mice 1 | barns 1\nv -> hunt 1\np -> in 1 | by 1")
    found = mine(rules, sentences(["N hunt N", "N hunt P N", "N hunt P N", "N hunt N by in N"]))
    assert "by in" in [finding.subject for finding in of_kind(found, "sequence")[:3]]


def test_rival_rules_and_the_store(sls):
    Path("g.lark").write_text(grammar_to_text(OWLS, "lark"))
    Path("t.tok").write_text("owls hunt mice in barns\n\nowls mice\nowls hunt mice in barns in barns\n")
    outcome = sls("mine", "--grammar", "g.lark", "--text", "t.tok", "--longest", 5, "--json")
    assert outcome.records[-1] == {
        "kind": "ambiguity",
        "subject": "vp -> v np | vp -> vp pp",
        "score": pytest.approx(0.918296),
        "count": 1,
        "examples": ["owls [hunt mice in barns]"],
    }
    assert "Skipped 1" in outcome.err
    rows = sls("sql", "SELECT line, status, parses, bits FROM outcomes ORDER BY sentence", "--json").records
    assert [tuple(row.values())[:3] for row in rows] == [
        (1, "parsed", 2),
        (3, "failed", 0),
        (4, "skipped", None),
    ]
    [score] = sls("evaluate", "--grammar", "g.lark", "--text", "t.tok", "--longest", 5, "--json").records
    assert rows[0]["bits"] + rows[1]["bits"] == pytest.approx(7 * score["bits_per_word"])
    assert "Rival rules" in sls("mine", "--grammar", "g.lark", "--text", "t.tok").out
    assert sls("report").status == 0


def test_endless_parses_and_sentences_of_one_word():
    found = mine(grammar("s -> s .5 | a .5"), [["a"], ["b"]], guess=False)
    assert [outcome.parses for outcome in found.outcomes] == [None, 0]
    assert of_kind(found, "word")[0].subject == "b"


def test_the_trees_most_in_doubt_are_chosen_in_a_form_that_brackets_takes(sls):
    Path("g.lark").write_text(grammar_to_text(OWLS, "lark"))
    Path("t.tok").write_text("owls hunt mice\nowls hunt mice in barns\nowls mice\nowls mice\n")
    given = "--grammar", "g.lark", "--text", "t.tok"
    assert [record["line"] for record in sls("mine", *given, "--choose", 9, "--json").records] == [4, 2, 1]
    Path("b.mrg").write_text(sls("mine", *given, "--choose", 2).out)
    assert sls("cycle", *given, "--brackets", "b.mrg", "--cycles", 0).status == 0


@pytest.mark.parametrize("option", ["--top 3", "--longest 9", "--store s.sqlite"])
def test_an_option_that_choosing_would_ignore_is_refused(sls, option):
    outcome = sls("mine", "--choose", 2, *option.split())
    assert outcome.status == 2 and "no effect with --choose" in outcome.err


def test_sentences_are_mined_and_chosen_in_the_tokens_that_parse_takes():
    times = grammar_from_text('start: N ":" N | run\nrun: N | run "-" run\nN: /[0-9]+/\n', "lark")
    text = [["09:15"], ["1", "-", "2", "-", "3"]]
    assert mine(times, text).score.parsed == 2
    assert [each.tokens for each in choose(times, text, 1)] == [tuple(text[1])]
