"""Feature grammars, with NLTK's own parser as the judge."""

import itertools
import os
import random
import re

import lark
import nltk
import pytest
from nltk.parse.generate import generate

from lrs import LrsError, Parser, grammar_from_text, grammar_to_text, to_brackets

QUESTIONS = """% start S
# Agreement, inversion and gaps.
S[-INV] -> NP[AGR=?a] VP[AGR=?a]
S[+INV]/?x -> V[+AUX, AGR=?a] NP[AGR=?a] VP[FORM=bare]/?x
S[-INV] -> NP[+WH] S[+INV]/NP
VP[AGR=?a, FORM=?f] -> V[AGR=?a, FORM=?f, -AUX] NP
VP[FORM=?f]/?x -> V[FORM=?f, -AUX] NP/?x
NP/NP ->
NP[AGR=?a, -WH] -> Det[AGR=?a] N[AGR=?a]
NP[+WH, AGR=[NUM=sg, PER=3]] -> 'who'
Det -> 'the'
Det[AGR=[NUM='sg']] -> 'an'
N[AGR=[NUM=sg, PER=3]] -> 'owl'
N[AGR=[NUM=pl, PER=3]] -> 'owls'
V[AGR=[NUM=sg], FORM=finite, -AUX] -> 'sees'
V[AGR=[NUM=pl], -AUX] -> 'see'
V[AGR=[NUM=pl], +AUX] -> 'do'
"""


def parser_of(text):
    return Parser(grammar_from_text(text, "fcfg"), guess=False)


@pytest.mark.parametrize(
    ("sentence", "parses"),
    [
        ("the owls see an owl", 1),
        ("the owls sees an owl", 0),
        ("an owls see the owl", 0),
        ("who do the owls see", 1),
        ("who do the owls sees", 0),
        ("do the owls see", 0),
        ("the owls see", 0),
    ],
)
def test_agreement_and_gaps(sentence, parses):
    theirs = nltk.FeatureChartParser(nltk.grammar.FeatureGrammar.fromstring(QUESTIONS))
    assert parser_of(QUESTIONS).parse(sentence).parses == parses == len(list(theirs.parse(sentence.split())))


def test_trees_show_the_features_and_no_helper():
    assert to_brackets(parser_of(QUESTIONS).parse("who do the owls see").tree) == (
        "(S[-INV] (NP[AGR=[NUM=sg,PER=3],+WH] who) (S[+INV]/NP (V[AGR=[NUM=pl],+AUX] do) "
        "(NP[AGR=[NUM=pl,PER=3],-WH] (Det the) (N[AGR=[NUM=pl,PER=3]] owls)) "
        "(VP/NP (V[AGR=[NUM=pl],-AUX] see) (NP/NP))))"
    )
    fish = parser_of("N -> X\nN[NUM=sg] -> 'fish'\nN[NUM=pl] -> 'fish'").parse("fish", best=3)
    assert {to_brackets(parse.tree) for parse in fish.trees} == {"(N[NUM=sg] fish)", "(N[NUM=pl] fish)"}


def drawn(seed):
    """Each rule has a word of its own, so no two give the same tree."""
    chance = random.Random(seed)

    def category(kind):
        values = {
            "F": ["x", "y", "?p", "?p", "?q"],
            "G": ["x", "y", "?q"],
            "H": ["[F=x]", "[F=?p]", "[G=y]", "?h"],
        }
        features = [f"{name}={chance.choice(some)}" for name, some in values.items() if chance.random() < 0.4]
        features += [chance.choice("+-") + "B"] * (chance.random() < 0.2)
        return f"{kind}[{', '.join(features)}]" + chance.choice([""] * 8 + ["/A", "/?s"])

    lines = ["% start A", "A -> 'a'", *(f"{category(kind)} -> '{kind.lower()}'" for kind in "BC")]
    for word in "defgh":
        right = [category(chance.choice("ABC")) for _ in range(chance.randint(0, 2))]
        lines.append(f"{category(chance.choice('AABC'))} -> '{word}' {' '.join(right)}")
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SLS_SEEDS", 12))))
def test_parses_are_counted_as_nltk_counts_them(seed):
    text = drawn(seed)
    theirs = nltk.FeatureChartParser(nltk.grammar.FeatureGrammar.fromstring(text))
    bare = nltk.CFG.fromstring(re.sub(r"\[(?:[^][]|\[[^]]*\])*\]|/\S+", "", text))
    found = itertools.islice(generate(bare, depth=4), 300)
    sentences = list(found)[::6]
    counts = [analysis.parses for analysis in parser_of(text).parse_all(sentences, workers=1)]
    assert counts == [len(list(theirs.parse(sentence))) for sentence in sentences]


def test_values_that_a_category_shares_stay_shared():
    parser = parser_of(
        "S -> X[A=[N=?n], B=[N=?m]] Y[N=?n] Y[N=?m]\n"
        "X[A=(1)[P=3], B->(1)] -> 'x'\nY[N=1] -> 'a'\nY[N=2] -> 'b'"
    )
    assert [parser.parse(text).parses for text in ("x a a", "x b b", "x a b")] == [1, 1, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"S[SEM=<\x.bark(x)>] -> 'bark'", ":1: SEM holds a term of logic, such as a lambda term"),
        ("S -> A\nA[SQL=(?a + ?b)] -> A[SQL=?a] A[SQL=?b]", ":2: SQL holds a sequence"),
        ("S[N=0] -> 'a'\nS[N=[UP=?n]] -> 'a' S[N=?n]", ":2: N grows without bound"),
        ("S[NUM=sg -> 'a'", ":1: expected a comma or ]"),
        ("S[N=1, N=2] -> 'a'", "the feature N is given twice"),
        ("% start S[+Q]\nS[-Q] -> 'a'", r":1: no rule can make the start category S\[\+Q\]"),
        ("S -> ‘a’", "a word in straight quotes"),
    ],
)
def test_what_is_unbounded_or_broken_is_named(text, cause):
    with pytest.raises(LrsError, match=cause):
        grammar_from_text(text, "fcfg")


@pytest.mark.parametrize("format", ["lark", "pcfg"])
def test_the_expansion_is_written_with_its_names_and_comments(format):
    grammar = grammar_from_text(QUESTIONS, "fcfg")
    text = grammar_to_text(grammar, format)
    again = Parser(grammar_from_text(text, format))
    assert again.parse("who do the owls see").tree == Parser(grammar).parse("who do the owls see").tree
    assert "Agreement, inversion and gaps." in text
    assert lark.Lark(text).parse("who sees an owl") if format == "lark" else nltk.PCFG.fromstring(text)


def test_the_commands_take_a_feature_grammar(sls, tmp_path):
    (tmp_path / "g.fcfg").write_text(QUESTIONS + "S -> Adv S\n")
    (tmp_path / "t.tok").write_text("the owls see an owl\nwho sees the owls\n" * 10)
    assert "g.fcfg:18: never applies: no rule can make Adv" in sls("check", "g.fcfg").out
    assert sls("cycle", "--grammar", "g.fcfg", "--text", "t.tok", "--operations", "none").status == 0
    assert 'name="NP/NP"' in (tmp_path / "g.run1.lark").read_text()
    assert "a grammar that is written ends in .lark" in sls("convert", "g.fcfg", "h.fcfg").err


@pytest.mark.parametrize(
    ("right", "words"),
    [
        (r"'cook\'s' 'pan'", ["cook's", "pan"]),
        (r"'cook\'s' 'o\'er'", ["cook's", "o'er"]),
        (r"'\' 'a'", ["\\", "a"]),
    ],
)
@pytest.mark.parametrize("format", ["cfg", "fcfg"])
def test_a_backslash_escapes_a_quote_only_where_nltk_would_fail(format, right, words):
    assert [word.text for word in grammar_from_text(f"S -> {right}", format).rules[0].right] == words
