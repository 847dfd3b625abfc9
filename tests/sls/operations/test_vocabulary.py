import itertools
import random

import pytest

import sls
from lrs import Parser, grammar_from_text
from lrs.formats import grammar_to_text
from lrs.grammar import Pattern, Word
from lrs.requests import AddRule, apply
from sls.settings import Settings
from tests.grammars import grammar

STEMS = ["".join(letters) for letters in itertools.product("bdgklmnprt", "aeiou", "klmnrt")]
NOUNS, VERBS = [stem + "o" for stem in STEMS[::2]], [stem + "es" for stem in STEMS[1::2]]


def listing(words):
    return " | ".join(f'"{word}"' for word in words)


def sentences(nouns=NOUNS, verbs=VERBS, count=1500):
    draw = random.Random(1)

    def word(words):
        return draw.choices(words, [1 / (rank + 3) for rank in range(len(words))])[0]

    def phrase():
        return [draw.choice(["the", "a", "12", "1965"]), word(nouns)]

    return [[*phrase(), word(verbs), *phrase(), "."] for _ in range(count)]


ROUGH = grammar_from_text(
    f'start: np verb np "."\nnp: det noun\ndet: "the" | "a" | /[0-9]+/\n'
    f"noun: {listing(NOUNS[:40:4])}\nverb: {listing(VERBS[:40:4])}\n",
    "lark",
    "rough",
)


def learn(start, text, **cycle):
    return sls.cycle(start, text, Settings(workers=1, cycle={"operations": ["words"], **cycle}))


def words_of(value, name):
    return {rule.right[0].text for rule in value.rules_of[name] if isinstance(rule.right[0], Word)}


@pytest.fixture(scope="module")
def learned():
    return learn(ROUGH, sentences())


def test_unlisted_words_join_the_classes_whose_company_they_keep(learned):
    assert set(NOUNS[:40]) <= words_of(learned.grammar, "noun") <= set(NOUNS)
    assert set(VERBS[:40]) <= words_of(learned.grammar, "verb") <= set(VERBS)
    assert "Open classes: noun, verb." in learned.history.stages[1].accounts["words"]


def test_a_closed_class_takes_no_word_and_no_guess(learned):
    assert words_of(learned.grammar, "det") == {"the", "a"}
    assert not Parser(learned.grammar).parse(["zuzo", NOUNS[0], VERBS[0], "the", NOUNS[0], "."]).trees


def test_a_word_that_was_never_seen_goes_by_its_ending(learned):
    assert Parser(learned.grammar).parse(["the", "zuzo", "zuzes", "the", NOUNS[0], "."]).trees


def test_the_user_overrules_what_is_open():
    closed = learn(ROUGH, sentences(), closed=["verb"]).grammar
    assert words_of(closed, "verb") == words_of(ROUGH, "verb")


def test_a_few_words_open_a_class_beside_a_long_list_of_function_words():
    few = grammar_from_text(
        f'start: np verb np "."\nnp: det noun\ndet: "the" | "a" | /[0-9]+/ | {listing(STEMS[:20])}\n'
        f"noun: {listing(NOUNS[:3])}\nverb: {listing(VERBS[:3])}\n",
        "lark",
    )
    assert set(VERBS[:20]) <= words_of(learn(few, sentences()).grammar, "verb") <= set(VERBS)


def test_a_word_that_only_a_rough_pattern_matches_is_listed_where_it_belongs():
    rough = apply(ROUGH, [AddRule(name, (Pattern("[a-z]+"),), 0.1) for name in ("noun", "verb")])
    found = learn(rough, sentences()).grammar
    assert set(VERBS[:20]) <= words_of(found, "verb") <= set(VERBS)


def test_a_pattern_for_a_few_words_is_as_good_as_a_list():
    exact = apply(ROUGH, [AddRule("verb", (Pattern(f"{VERBS[1]}|{VERBS[2]}"),), 0.1)])
    found = words_of(learn(exact, sentences()).grammar, "verb")
    assert VERBS[3] in found and not {VERBS[1], VERBS[2]} & found


FILED = grammar_from_text(
    'start: np verb np "."\nnp: det noun\ndet: "the" | "a" | /[0-9]+/\n%declare _JOIN\n'
    'noun: stem _JOIN "o" | stem _JOIN "i" | ANY\nverb: "sees" | ANY\nANY.-1: /\\w+/\n'
    f"stem: {listing(STEMS[:10])}\n",
    "lark",
    "filed",
)


@pytest.fixture(scope="module")
def filed():
    nouns = ["777", "clono", *(stem + ending for stem in STEMS[5:20] for ending in "oi")]
    found = learn(FILED, sentences(nouns, ["sees"], 400)).grammar
    return grammar_from_text(grammar_to_text(found, "lark"), "lark", "learned")


def test_a_new_word_goes_in_as_a_stem_and_no_numeral_is_listed(filed):
    assert set(STEMS[10:20]) <= words_of(filed, "stem")
    assert not words_of(filed, "noun")


def test_listing_a_word_costs_no_sentence_its_parse(filed):
    assert "clon" in words_of(filed, "stem")
    assert Parser(filed).parse(["the", "clono", "clono", "the", "clono", "."]).trees


def test_an_unlisted_first_word_goes_by_its_ending_as_well_as_its_capital():
    value = grammar("s -> name v 1 | n v 1\nn -> owls 1\nname -> Ann 1\nv -> hunt 1")
    patterns = [
        AddRule("name", (Pattern(r"[A-Z]\S*", -1),), 0.01),
        AddRule("n", (Pattern(r"\S+s", -2),), 0.5),
    ]
    learned = apply(value, [*patterns, AddRule("n", (Word("mice"),), 0.1, found=True)])
    assert Parser(learned).parse(["Voles", "hunt"]).tree.children[0].label == "n"
