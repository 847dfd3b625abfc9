import math
import random
from collections import Counter
from itertools import islice

import pytest

from lrs import LrsError, Parser, PosteriorParser, grammar_from_text, limits, settle, to_brackets
from lrs.forests.packing import packed
from lrs.forests.parses import Parses
from lrs.forests.rivalry import rivalries
from lrs.text.corpus import as_sentence
from lrs.trees.spans import Bracket, brackets_of
from tests.grammars import OWLS, grammar
from tests.lrs.analysis import brute

KINDS = {
    "plain": {"empty": False, "cycles": False},
    "empty rules": {"cycles": False},
    "joins": {"empty": False, "cycles": False, "joins": True},
}
LONG = "owls hunt mice in barns in barns"


def cases(kind, seed):
    """Class C is inline. Each sentence comes with all its parses."""
    plain = brute.random_grammar(seed, **KINDS[kind])
    classes = tuple(entry._replace(inline=entry.name == "C") for entry in plain.classes)
    parser = Parser(type(plain)(**{**vars(plain), "classes": classes}), guess=False)
    texts = brute.sentences(["a", "b", "ab"], 3) if kind == "joins" else brute.sentences("ab", 5)
    for tokens in random.Random(seed).sample(texts, 12):
        parses = list(islice(parser.ranked(tokens), 300))
        if 0 < len(parses) < 300:
            yield parser, tokens, parses


def has(parse, bracket):
    return any(own[1:] == bracket[1:] and bracket[0] in ("?", own.label) for own in brackets_of(parse.tree))


@pytest.mark.parametrize("kind", KINDS)
def test_settling_agrees_with_a_list_of_all_parses(kind):
    narrowed = 0
    for seed in range(12):
        for parser, tokens, parses in cases(kind, seed):
            draw, total = random.Random(seed), sum(2**parse.log2_prob for parse in parses)
            some = [bracket for parse in parses for bracket in brackets_of(parse.tree)]
            some += [bracket._replace(label="?") for bracket in some]
            accepted, rejected = (
                draw.choices(some, k=draw.randint(0, 3)),
                draw.choices(some, k=draw.randint(0, 1)),
            )
            left = [
                parse
                for parse in parses
                if all(has(parse, b) for b in accepted) and not any(has(parse, b) for b in rejected)
            ]
            mass, found = (
                sum(2**parse.log2_prob for parse in left),
                settle(parser, tokens, accepted, rejected),
            )
            assert found.share == pytest.approx(mass / total)
            assert bool(found.trees) == bool(left)
            if left:
                narrowed += len(left) < len(parses)
                assert found.trees[0].log2_prob == pytest.approx(left[0].log2_prob)
                assert found.trees[0].tree in [parse.tree for parse in left]
                assert found.left == len(left) or kind != "plain"
            for choice in found.choices:
                share = sum(2**parse.log2_prob for parse in left if has(parse, choice[:3])) / mass
                assert choice.probability == pytest.approx(share)
    assert narrowed > 1


def test_a_cycle_of_unary_rules_is_followed():
    parser = Parser(grammar("s -> t .5 | s s .2 | a .3\nt -> s .5 | a .5"))
    found = settle(parser, "a a", [("t", 0, 2)], best=2)
    assert settle(parser, "a a").share == pytest.approx(1)
    assert found.share == pytest.approx(0.25)
    assert to_brackets(found.trees[0].tree) == "(s (t (s (s a) (s a))))"


def test_the_choices_single_out_the_best_tree():
    parser = Parser(OWLS)
    found = settle(parser, LONG)
    assert found.left == 5 and 0 < len(found.choices) < 4
    sides = [[choice[:3] for choice in found.choices if choice.in_best == side] for side in (True, False)]
    assert settle(parser, LONG, *sides)[1:] == (1, found.trees, [])
    assert settle(parser, "owls owls") == (0, 0, [], [])


def test_no_bracket_fits_inside_a_word_of_several_tokens():
    parser = Parser(grammar_from_text('s: "a b" | x "b"\nx: "a"\n', "lark"))
    assert [settle(parser, "a b", accepted).left for accepted in ([], [("?", 0, 1)])] == [2, 1]


@pytest.mark.parametrize("bracket", [("np", 2, 2), ("np", 0, 99), ("noun", 0, 1), (0, 1), "np"])
def test_a_bad_bracket_is_named(bracket):
    with pytest.raises(LrsError, match=r"bracket is|no class noun"):
        settle(Parser(OWLS), LONG, [bracket])


@pytest.mark.limit("Edges among")
def test_a_forest_past_its_limit_is_pruned(monkeypatch):
    parser = Parser(grammar("s -> s s .5 | t t .00001 | a .5\nt -> t t .5 | a .5"))
    whole = packed(parser, as_sentence(["a"] * 6))
    monkeypatch.setattr(limits, "MAX_FOREST_EDGES", len(whole.ways.head) - 1)
    assert not whole.pruned and packed(parser, as_sentence(["a"] * 6)).pruned
    assert settle(parser, ["a"] * 6).share == pytest.approx(1, abs=0.01)


def test_posteriors_prefer_the_brackets_that_most_derivations_share():
    rules = grammar("s -> x c .4 | a y .3 | a z .3\nx -> a b 1\ny -> b c 1\nz -> b c 1")
    assert to_brackets(Parser(rules).parse("a b c").tree) == "(s (x a b) c)"
    analysis = PosteriorParser(rules).parse("a b c")
    assert to_brackets(analysis.tree) == "(s a (y b c))"
    assert (analysis.parses, 2 ** analysis.trees[0].log2_prob) == (3, pytest.approx(0.3))
    assert PosteriorParser(rules).parse("c b a").fragments


def test_the_surest_tree_shows_morphs_and_empty_parts_as_the_likeliest_does():
    rules = grammar_from_text('%declare _JOIN\ns: d n\nd: | "a"\nn: stem _JOIN "s"\nstem: "owl"\n', "lark")
    for morphs in (False, True):
        assert PosteriorParser(rules).parse("owls", morphs=morphs) == Parser(rules).parse(
            "owls", morphs=morphs
        )


def test_rivalries_share_out_the_entropy_of_the_derivations():
    parser = Parser(OWLS)
    chances = [2**parse.log2_prob for parse in parser.ranked(LONG)]
    found = rivalries(parser.compiled, packed(parser, as_sentence(LONG)))
    entropy = -sum(p / sum(chances) * math.log2(p / sum(chances)) for p in chances)
    assert sum(rivalry.bits for rivalry in found.values()) == pytest.approx(entropy)
    assert {tuple(OWLS.rules[at].right for at in pair) for pair in found} == {
        (("v", "np"), ("vp", "pp")),
        (("vp", "pp"), ("vp", "pp")),
        (("np", "pp"), ("np", "pp")),
    }


def test_a_rule_is_blamed_for_the_cuts_inside_it():
    parser = Parser(grammar("s -> x x b b 1\nx -> a .5 | a a .5"))
    assert rivalries(parser.compiled, packed(parser, as_sentence("a a a b b"))) == {(0, 0): (1, 0, 3)}


def test_bracket_posteriors_are_the_charts():
    parser = Parser(OWLS)
    found = Counter(Parses(parser, packed(parser, as_sentence(LONG))).brackets)
    for start, end, name, _, posterior in parser.chart(LONG).spans():
        assert found[Bracket(name, start, end)] == pytest.approx(posterior)
