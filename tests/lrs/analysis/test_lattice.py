import pytest

from lrs import LrsError, Parser, Tree, grammar_of, limits, to_brackets
from lrs.grammar import JOIN, Pattern, Word
from tests.grammars import OWLS, grammar


def parser_of(*rules, **options):
    return Parser(grammar_of([(left, right, 1) for left, *right in rules]), **options)


def classes(parser, *tokens):
    """Of the last token."""
    spans = parser.chart(tokens).spans()
    return sorted(span.name for span in spans if span.start == len(tokens) - 1)


NOUNS = [
    ("plural", "stem", JOIN, Word("s")),
    ("stem", Word("owl")),
    ("stem", Pattern("[a-z]+", -1)),
    ("verb", Word("is")),
    ("name", Pattern("[A-Z][a-z]+", -1)),
    ("other", Pattern(".+", -2)),
    ("number", Pattern("[0-9]+")),
    ("number", Word("1")),
]


def test_a_word_is_never_two_by_accident():
    assert Parser(grammar("s -> w s .5 | w .5\nw -> in 1 | to 1 | into 1")).parse("into").parses == 1


@pytest.mark.parametrize(
    ("literal", "prose"),
    [
        ("don't", "don't go"),
        ("don't", "Don’t go"),
        ("don’t", "don't go"),
        ("owl's", "owl's go"),
        ("owls'", "owls' go"),
        ("cannot", "cannot go"),
        ("I'd've", "I'd've go"),
        ("can't even", "can't even go"),
    ],
)
def test_a_contraction_matches_the_tokens_that_prose_cuts_it_into(literal, prose):
    parser = parser_of(("s", "x", Word("go")), ("x", Word(literal)), ("x", Word("do")))
    analysis = parser.parse(prose)
    assert (analysis.parses, analysis.log2_prob, analysis.guessed) == (1, -1, ())
    assert analysis.tree.children[0] == Tree("x", tuple(analysis.tokens[:-1]))
    assert parser.parse([literal, "go"]).log2_prob == -1


def test_a_contraction_adds_no_parse_where_its_tokens_are_listed():
    parser = parser_of(("s", Word("don't")), ("s", Word("do"), Word("n't")))
    assert (parser.parse("don't").parses, parser.parse("don't").log2_prob) == (1, -1)


def test_an_unknown_word_is_guessed():
    analysis = Parser(OWLS).parse("owls hunt voles")
    assert analysis.guessed == ("voles",)
    assert to_brackets(analysis.tree) == "(s (np owls) (vp (v hunt) (np voles)))"


def test_a_first_word_matches_its_lower_case():
    parser = Parser(OWLS)
    capital, lower = parser.parse("Owls hunt mice"), parser.parse("owls hunt mice")
    assert (capital.log2_prob, capital.guessed) == (lower.log2_prob, ())
    assert capital.tree.children[0] == Tree("np", ("Owls",))


def test_a_listed_capital_keeps_its_probability_and_gives_way_only_if_there_is_no_parse():
    parser = Parser(
        grammar("s -> month comes 1 | modal comes 1 | ( modal I 2\nmonth -> May 1\nmodal -> may 1")
    )
    assert parser.parse(["May", "comes"]).log2_prob == -2
    assert to_brackets(parser.parse(["(", "May", "I"]).tree) == "(s -LRB- (modal May) I)"
    assert len(list(parser.ranked(["(", "May", "I"]))) == 1
    assert parser.chart(["(", "May", "I"]).log2_prob == -1


@pytest.mark.parametrize(
    ("token", "expected"),
    [
        ("is", ["verb"]),
        ("owls", ["plural"]),
        ("voles", ["plural", "stem"]),
        ("Owls", ["name", "plural"]),
        ("OWLS", ["other", "plural"]),
        ("Voles", ["name"]),
        ("%", ["other"]),
        ("12", ["number"]),
    ],
)
def test_fallbacks_take_only_what_nothing_higher_matches(token, expected):
    assert classes(parser_of(*NOUNS), "is", token) == expected


def test_a_mere_stem_is_an_unknown_word():
    rules = [("s", "verb"), ("verb", "stem", JOIN, Word("e")), ("stem", "root"), ("root", Word("rat"))]
    assert parser_of(*rules).parse("rat").guessed == ("rat",)
    assert parser_of(*rules, ("s", Pattern("[a-z]+", -1))).parse("rat").tree == Tree("s", ("rat",))
    assert parser_of(*rules, ("s", "stem")).parse("rat").guessed == ()


def test_a_pattern_counts_as_one_terminal():
    parser = parser_of(("number", Pattern("[0-9]+")), ("number", Word("1")))
    assert parser.parse(["1965"]).log2_prob == -1
    assert (parser.parse(["1"]).log2_prob, parser.parse(["1"]).parses) == (0, 2)


def test_a_literal_of_any_case():
    assert parser_of(("s", Word("a"), Word("Owl", any_case=True))).parse("a oWL").log2_prob == 0


def test_a_joined_word_is_one_leaf_unless_morphs_are_asked_for():
    parser = parser_of(("s", Word("two"), "stem", JOIN, Word("s"), "plural"), *NOUNS)
    assert to_brackets(parser.parse("two owls owls").tree) == "(s two owls (plural owls))"
    opened = parser.parse("two owls owls", morphs=True).tree
    assert to_brackets(opened) == "(s two (stem owl) s (plural (stem owl) s))"


def test_no_morph_begins_at_a_combining_mark():
    parser = parser_of(("s", Pattern(".+"), JOIN, Pattern(".+")))
    assert to_brackets(parser.parse(["ɔ́k"], morphs=True).tree) == "(s ɔ́ k)"
    assert parser.parse(["ɔ́k"]).parses == 1


def test_a_word_that_can_be_cut_in_too_many_ways_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORD_CUTS", 1000)
    parser = parser_of(("w", Pattern(".+")), ("w", "w", JOIN, "w", JOIN, "w", JOIN, "w"))
    with pytest.raises(LrsError, match="abcdefghijklmnopq"):
        parser.parse("abcdefghijklmnopq")


def test_join_needs_a_morph_on_each_side():
    with pytest.raises(LrsError, match="each side"):
        parser_of(("ending", JOIN, Word("s")))


@pytest.mark.parametrize(
    "tokens", [["barn owl", "flies"], ["barn", "owl", "flies"], ["Barn", "owl", "flies"]]
)
def test_a_literal_may_span_words(tokens):
    analysis = parser_of(("s", "n", Word("flies")), ("n", Word("barn owl")), ("n", Word("owl"))).parse(tokens)
    assert (analysis.log2_prob, analysis.guessed) == (-1, ())
    assert analysis.tree.children[0] == Tree("n", tuple(tokens[:-1]))


def test_a_run_of_words_does_not_cross_sentences():
    first, _ = parser_of(("n", Word("barn owl"))).parse_all([["barn"], ["owl"]])
    assert first.guessed == ("barn",)


def test_brackets_match_as_treebanks_spell_them():
    assert parser_of(("s", Word("-LRB-"), Word(")")), guess=False).parse(["(", "-RRB-"]).parses == 1


def test_a_pattern_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PATTERN_SECONDS", 0.01)
    with pytest.raises(LrsError, match="takes more than"):
        parser_of(("s", Pattern(r"(a|aa)+\1b"))).parse(["a" * 80 + "bc"])
