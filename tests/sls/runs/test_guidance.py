"""`cycle --brackets`, `--suite` and `--lexicon`, and the tags of tagged text."""

import json
import re
from itertools import product
from pathlib import Path

import pytest

import sls as library
from lrs import Parser, grammar_from_text, grammar_to_text, read_grammar, to_brackets
from sls.settings import Settings
from tests.sls.operations.scenes import series
from tests.sls.runs.owls import GRAMMAR, ROUGH, text

ATTACHED = "owls hunt mice in barns"


@pytest.fixture
def run(sls):
    Path("g.lark").write_text(GRAMMAR)
    Path("rough.lark").write_text(ROUGH)
    Path("t.tok").write_text(text())

    def call(line, **files):
        for name, content in files.items():
            Path(name.replace("_", ".")).write_text(content)
        outcome = sls("cycle", *line.split(), "--out", "out.lark", "--force", "--workers", 1, "--json")
        assert outcome.status == 0, outcome.err
        return outcome

    return call


def tree(sentence):
    found = Parser(read_grammar("out.lark"), guess=False).parse(sentence.split()).tree
    return found and to_brackets(found)


def keys(outcome, kept=True):
    return [
        change["key"] for record in outcome.records for change in record["changes"] if change["kept"] == kept
    ]


def test_partial_brackets_get_general_rules_and_no_text_is_needed(run):
    outcome = run("--grammar rough.lark --brackets b.mrg", b_mrg="(s (np owls in barns) hunt mice)\n")
    assert keys(outcome) == ["add np -> np pp"] and "agree with 1 of 1 bracketed" in outcome.err
    assert tree("mice in owls hunt barns").startswith("(s (np (np (n mice)) (pp")


@pytest.mark.parametrize("label", ["np", "?", "NOUN-PHRASE"])
def test_brackets_steer_the_weights_and_stay_in_the_store(run, sls, label):
    Path("t.tok").write_text(f"{ATTACHED}\n")
    run("--grammar g.lark --text t.tok --operations none")
    assert "(vp (vp" in tree(ATTACHED)
    corrections = "".join(
        f"(? {a} hunt ({label} {b} in barns))\n" for a in ("owls", "mice", "barns") for b in ("owls", "mice")
    )
    run("--resume --brackets b.mrg", b_mrg=corrections)
    assert "(vp (vp" not in tree(ATTACHED)
    Path("b.mrg").unlink()
    run("--resume --grammar edited.lark", edited_lark=GRAMMAR.replace('"near"', '"by"'))
    assert "(vp (vp" not in tree(ATTACHED) and tree("owls hunt mice by barns")
    assert sls("sql", "SELECT COUNT(*) AS n FROM guides WHERE kind = 'brackets'", "--json").records == [
        {"n": 6}
    ]


def test_a_label_that_is_a_class_binds():
    rules = grammar_from_text('s: x "c" // [0.7]\n | y "c"\nx: "a" "b"\ny: "a" "b"\n', "lark")
    for label, expected in ("y", "y"), ("Y", "x"), ("?", "x"):
        learned = library.cycle(
            rules, None, Settings(cycle={"operations": []}), brackets=[f"(s ({label} a b) c)"]
        )
        assert Parser(learned.grammar).parse("a b c").tree.children[0].label == expected


def test_full_trees_show_a_class_that_was_inline_and_hide_one_that_was_not():
    words = 'd: "the" | "a"\na: "old" | "big"\nn: "owl" | "cat"\nv: "sees" | "eats"\n'
    rules = grammar_from_text("s: np vp\nnp: d _nom\n_nom: a n\nvp: v np\n" + words, "lark")
    choices = product(("the", "a"), ("old", "big"), ("owl", "cat"), ("sees", "eats"))
    trees = [f"(? (? {d} (? {a} {n})) {v} (? the (? big cat)))" for d, a, n, v in choices]
    learned = library.cycle(rules, None, Settings(cycle={"operations": ["specialization"]}), brackets=trees)
    found = Parser(grammar_from_text(grammar_to_text(learned.grammar, "lark"), "lark")).parse(
        "a old owl sees a old owl"
    )
    phrase = "(np (d a) (nom (a old) (n owl)))"
    assert to_brackets(found.tree) == f"(s {phrase} (v sees) {phrase})"


def test_a_suite_refuses_the_change_that_would_fail_it_and_stays_with_the_run(run):
    line = "--grammar rough.lark --brackets b.mrg"
    assert keys(run(line, b_mrg="(s (np owls in barns) hunt mice)")) == ["add np -> np pp"]
    outcome = run(f"{line} --suite s.tok", s_tok="owls hunt mice\n* owls in barns hunt mice\n")
    refused = [c for record in outcome.records for c in record["changes"] if c["key"] == "add np -> np pp"]
    assert refused and all("fail the suite: line 2" in change["reason"] for change in refused)
    run("--resume --text more.tok", more_tok=text(seed=2))
    assert tree("owls hunt mice") and not tree("owls in barns hunt mice")


def test_a_suite_holds_back_the_weights_too(run):
    line = "--grammar g.lark --text t.tok --operations none"
    run(line)
    assert "(vp (vp" not in tree(ATTACHED)
    run(f"{line} --suite s.tok", s_tok="owls [hunt mice] in barns\n")
    assert "(vp (vp" in tree(ATTACHED)


@pytest.mark.parametrize(
    "content",
    [
        "voles\tn\nchase\tv\tn\n",
        "﻿word,class\r\nvoles,n\r\n\r\nchase,v\r\n",
        "# Mine\nvoles N\nchase v n\n",
        "My words,\n\nword,class\nvoles,n\nchase,v\n",
        "sep=;\nword;class\nvoles;n\nchase;v\n",
        "voles;n;12\nchase;v;3\n",
        "Class\tWord\tNote\nn\tvoles\tchecked\nv\tchase\t\n",
    ],
)
def test_a_list_of_words(run, content):
    outcome = run("--grammar g.lark --text t.tok --lexicon l.txt --cycles 1", l_txt=content)
    assert outcome.records[1]["cause"] == "lexicon" and keys(outcome)[:2] == ["list voles", "list chase"]
    assert tree("voles chase mice") and not tree("mice voles mice")
    assert run("--resume --lexicon l.txt --cycles 1").records[-1]["version"] == outcome.records[-1]["version"]


def test_a_list_may_bring_a_new_class_and_obeys_vetoes(run, sls):
    Path("l.tsv").write_text("and\tconj\nor\tconj\nvoles\tn\n")
    outcome = sls(
        "cycle",
        *[
            "--grammar",
            "g.lark",
            "--text",
            "t.tok",
            "--lexicon",
            "l.tsv",
            "--cycles",
            "0",
            "--out",
            "out.lark",
            "--veto",
        ],
        "add n -> *",
    )
    assert "New classes: conj" in outcome.err
    assert [rule.probability for rule in read_grammar("out.lark").rules_of["conj"]] == [0.5, 0.5]
    assert not tree("voles hunt mice")


@pytest.mark.parametrize("option", ["--text", "--text t.tok --lexicon"])
def test_tags_stand_for_the_classes_that_list_their_words(run, option):
    tagged = "".join(
        f"Owls/NNS hunt/VBP {w}/NNS\n{w}/NNS chase/VBP owls/NNS oh/UH\n" for w in ("mice", "voles", "barns")
    )
    outcome = run(f"--grammar g.lark --cycles 0 {option} t.tagged", t_tagged=tagged)
    assert "Read NNS as n, VBP as v. No class is like UH." in outcome.err
    assert tree("voles chase owls")


@pytest.mark.parametrize(
    ("option", "is_left"),
    [
        ("--text", True),
        ("--text same.tok --lexicon", True),
        ("--text t.tok --lexicon", False),
        ("--text longer.tok --lexicon", False),
    ],
)
def test_only_the_text_that_is_learned_from_keeps_its_rare_words_unlisted(run, option, is_left):
    tagged = "".join(f"owls/NNS hunt/VBP {a}{b}ls/n\n" for a in "bcdfghjk" for b in "aeiou")
    Path("same.tok").write_text(bare := re.sub(r"/\w+", "", tagged))
    Path("longer.tok").write_text(bare + bare.replace("ls\n", "ts\n") + bare.replace("ls\n", "ns\n"))
    outcome = run(f"--grammar g.lark --cycles 0 {option} t.tagged", t_tagged=tagged)
    assert ("words that occur once to the fallback patterns" in outcome.err) == is_left
    assert ("Listed 40 words" in outcome.err) != is_left


@pytest.mark.parametrize(("suffix", "is_verb"), [("tagged", False), ("tok", True), ("mrg", True)])
def test_a_word_that_its_tag_does_not_place_keeps_to_the_classes_that_have_the_tag(run, suffix, is_verb):
    """Two classes have the tag of the voles, which keep the company of verbs."""
    listed = "".join(f"{left}: {' | '.join(map(json.dumps, series(left, 8)))}\n" for left in ("a", "b", "v"))
    uses = [("the", word, "NOUN") for word in series("a", 8) + series("b", 8)]
    uses += [("we", word, "VERB") for word in series("v", 8)]
    uses += [("we", word, "NOUN") for word in series("vole", 8)]
    line = {"tagged": "{}/X {}/{}\n", "tok": "{} {}\n", "mrg": "(S (X {0}) ({2} {1}))\n"}[suffix]
    Path(f"u.{suffix}").write_text("".join(line.format(*use) for use in uses) * 20)
    Path("h.lark").write_text(f'start: "the" a | "the" b | "we" v\n{listed}')
    outcome = run(f"--grammar h.lark --text u.{suffix} --cycles 1 --operations words")
    tried = [change["summary"] for change in outcome.records[-1]["changes"]]
    assert ("list the word vole0 in v" in tried) == is_verb


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--grammar g.lark --text t.tok --brackets t.tok", "outside any tree"),
        ("--grammar g.lark --trees partial.mrg", "give partial trees to --brackets"),
        ("--trees b.mrg --brackets b.mrg", "go with --text"),
        ("--grammar g.lark --brackets b.mrg --control 1965", "has no guard"),
        ("--grammar g.lark --text t.tok --lexicon bad.tsv", "bad.tsv:2: expected a word and its class"),
        ("--grammar g.lark --text t.tok --lexicon turned.tsv", "classes in its first column"),
        ("--text t.tok --lexicon good.tsv", "needs a grammar"),
        ("--grammar g.lark --text t.tok --review", "needs a terminal"),
    ],
)
def test_mistakes_are_named(run, sls, line, cause):
    for name, content in {
        "b.mrg": "(s (n owls) (v hunt))",
        "bad.tsv": "a\tn\nb\n",
        "good.tsv": "a\tn\n",
    }.items():
        Path(name).write_text(content)
    Path("turned.tsv").write_text("n\tvoles\n")
    Path("partial.mrg").write_text("(s (np owls in barns) hunt mice)")
    outcome = sls("cycle", *line.split())
    assert outcome.status == 2 and cause in outcome.err
