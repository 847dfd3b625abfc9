import numpy as np
import pytest

from acs.tags.stream import stream_of
from lrs import Parser
from lrs.trees.tree import leaves
from sls import starting_grammar
from sls.levels.text.first.classes import Consensus
from sls.levels.text.first.habits import Habits, Places
from sls.levels.text.first.phrases import Phrasing
from sls.settings import Settings
from tests.planted_text import CLASS_OF, partition, planted

#         uses, first, last, rare
COUNTS = {
    "det": (3000, 600, 0, 0),
    "prep": (2000, 200, 1, 0),
    "adj": (1000, 60, 60, 300),
    "noun": (3000, 140, 1800, 900),
    "verb": (1000, 1000, 139, 300),
}
PAIRS = {("prep", "det"): 1200, ("prep", "noun"): 700, ("det", "det"): 90, ("det", "noun"): 2000}
HABITS = Habits(COUNTS, Places(*np.array(list(COUNTS.values()), float).T), PAIRS)


def test_an_article_leans_on_any_word_and_a_preposition_takes_a_phrase():
    assert [name for name in COUNTS if HABITS.clings(name)] == ["det"]
    assert all(HABITS.binds("det", name, -9) and not HABITS.binds("prep", name, 9) for name in COUNTS)


def test_other_words_bind_by_their_places_in_phrases():
    assert HABITS.binds("adj", "noun", -1)
    assert not any(HABITS.binds("noun", name, -1) for name in ("det", "prep", "verb"))
    assert [name for name in COUNTS if HABITS.governs(name)] == ["verb"]


def test_a_habit_is_no_stronger_for_being_extreme():
    more = COUNTS | {"adj": (100_000, 0, 1, 30_000), "noun": (300_000, 40_000, 180_000, 90_000)}
    habits = Habits(more, Places(*np.array(list(more.values()), float).T), PAIRS)
    assert not habits.binds("adj", "verb", -1)


def rules_of(sentences):
    text = [sentence.split() for sentence in sentences]
    return Phrasing(text, [[name in ("adj", "noun", "verb") for name in names] for names in text]).rules(0)


def test_a_rule_that_only_heaps_of_words_have_much_use_for_is_left_out_with_its_sentence():
    usual = ["det noun verb det noun mark1"] * 400
    rules = rules_of([*usual, "mark1 det noun verb det noun mark1", "adv det noun verb det noun mark1"])
    assert ("_row", ("_pause",)) not in rules
    assert any("adv" in right or "from_adv" in right for _, right in rules)
    lefts = {left for left, _ in rules}
    assert {name for _, right in rules for name in right} - lefts == {"det", "noun", "verb", "adv", "mark1"}


def test_a_rule_that_is_not_rare_stays_whatever_heaps_of_words_it_lets_in():
    usual = ["det noun verb det noun mark1"] * 400
    assert ("_row", ("_pause",)) in rules_of(usual + ["mark1 det noun verb det noun mark1"] * 2)


def test_where_habits_leave_a_doubt_both_analyses_are_kept():
    rules = rules_of(["noun mark1 adj noun"] * 40 + ["det adj mark1 det noun verb det noun"] * 12)
    assert ("from_adj", ("adj", "from_noun")) in rules
    assert any(right == ("adj", "noun") for _, right in rules)


def test_a_hyphen_joins_its_neighbours_and_a_symbol_is_a_word():
    text = [(*words, ".") for words in planted(600)]
    text += [(*words[:2], "-", *words[1:], ".") for words in planted(200, seed=2)]
    text += [(*words[:-1], "%", ".") for words in planted(100, seed=3)]
    parser = Parser(starting_grammar(text))

    def spans(tree):
        inner = (spans(child) for child in tree.children if not isinstance(child, str))
        return {" ".join(leaves(tree))}.union(*inner)

    found = spans(parser.parse("the owl - vole hunted near a % .").tree)
    assert {"the owl - vole", "a %"} <= found and "- vole" not in found


@pytest.mark.parametrize("seed", range(3))
def test_the_consensus_finds_planted_classes(seed):
    stream = stream_of(planted(300, seed))
    classes = Consensus(stream, [0] * len(stream.words), Settings(seed=seed)).classes(2)
    assert partition(dict(zip(stream.words, classes.tolist(), strict=True))) == partition(CLASS_OF)
