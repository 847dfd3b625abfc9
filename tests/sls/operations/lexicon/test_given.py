import json
from dataclasses import replace

import numpy as np
import pytest

from lrs import grammar_from_text
from lrs.requests import AddRule, apply
from sls.operations.lexicon.files import Lexicon, read_lexicon
from sls.operations.lexicon.given import listings
from sls.operations.lexicon.tags import classes_open_to
from tests.grammars import grammar
from tests.sls.operations.scenes import never, series

GIVEN = grammar("s -> d n v p 1\nn -> owls 1\nv -> hunt 1\nd -> the 1\np -> up 1")


def listed(counts, is_list=False):
    edits = listings(GIVEN, Lexicon(counts, is_list), (), never, None)[0]
    return [request for edit in edits for request in edit.change]


def classes(counts):
    return {request.left for request in listed(counts)}


def test_a_tag_stands_for_a_class_only_if_its_words_agree_on_one():
    assert classes({("owls", "X"): 1, ("voles", "X"): 1}) == {"n"}
    assert not classes({(word, "X"): 1 for word in ("owls", "hunt", "the", "up", "voles")})


def test_a_rare_tag_of_a_word_is_taken_for_a_slip():
    known = {("owls", "n"): 1, ("hunt", "v"): 1}
    assert classes(known | {("fish", "n"): 60, ("fish", "v"): 40}) == {"n", "v"}
    assert classes(known | {("fish", "n"): 99, ("fish", "v"): 1}) == {"n"}


def test_a_long_list_does_not_crowd_out_the_users_own_words():
    longer = apply(GIVEN, listed({(word, "n"): 100 for word in series("vole", 100)}, True))
    assert longer.rules_of["n"][0].probability > 0.01


def test_the_heading_of_a_list_is_no_word(tmp_path):
    (tmp_path / "words.csv").write_text("Word,Class\nvoles,n\n")
    assert read_lexicon(tmp_path / "words.csv").counts == {("voles", "n"): 1}


def test_tags_find_the_classes_of_a_grammar_that_files_stems_and_names_are_no_nouns():
    rules = grammar_from_text(
        'start: noun | nouns | name\nnoun: stem | LOWER\nnouns: stem _JOIN "s"\nname: UPPER\n'
        'stem: "owl" | "barn" | "hill"\nLOWER.-1: /[a-z]+/\nUPPER.-1: /[A-Z][a-z]+/\n%declare _JOIN\n',
        "lark",
    )
    tagged = {"nn": "owl barn vole", "nns": "owls barns voles", "np": "Hill Barn Owl Ann Eve Ida"}
    counts = {(word, tag): 1 for tag, words in tagged.items() for word in words.split()}
    edits, account = listings(rules, Lexicon(counts, False), (), never, None)
    assert account == "Read nn as noun, nns as nouns. No class is like np."
    assert [edit.summary for edit in edits] == ["list the word vole in noun", "list the word voles in nouns"]


def test_a_tag_stands_for_an_open_class_whose_few_words_all_have_it():
    nouns, names = [f"{letter}ill" for letter in "bdfghjkmpstw"], [f"{letter}ary" for letter in "BCDGHLMN"]
    listing = {"noun": [*nouns, "oak"], "name": names}
    text = "".join(
        f"{left}: {left.upper()} | {' | '.join(map(json.dumps, own))}\n" for left, own in listing.items()
    )
    rules = grammar_from_text(
        f"start: noun | name\n{text}NOUN.-1: /[a-z]+/\nNAME.-1: /[A-Z][a-z]+/\n", "lark"
    )
    counts = {(word, "np"): 1 for word in (*names, *map(str.title, nouns), *(name + "ann" for name in names))}
    assert listings(rules, Lexicon(counts, False), (), never, None)[1] == "Read np as name."


def placed(words, tagged, patterns="", is_list=False):
    """The classes that words are given, by a grammar that lists those of `words`. Capitals are patterns."""
    rules = [
        f"{left}: {' | '.join(word if word.isupper() else json.dumps(word) for word in own.split())}"
        for left, own in words.items()
    ]
    given = grammar_from_text("\n".join([f"start: {' | '.join(words)}", *rules, patterns]), "lark")
    counts = {(word, tag): 1 for tag, own in tagged.items() for word in own.split()}
    edits = listings(given, Lexicon(counts, is_list), (), never, None)[0]
    rules = [request for edit in edits for request in edit.change if isinstance(request, AddRule)]
    return {rule.right[0].text: rule.left for rule in rules}


def test_a_tag_of_two_classes_places_a_word_by_its_shape_and_leaves_listed_words_alone():
    words = {"one": "ONE owl barn hill oak elm", "many": "MANY owls barns hills oaks"}
    tagged = {"NOUN": "owl barn hill oak elm owls barns hills oaks vole voles"}
    patterns = "MANY.-1: /[a-z]+s/\nONE.-2: /[a-z]+/\n"
    assert placed(words, tagged, patterns) == {"vole": "one", "voles": "many"}
    assert placed({left: own.split(" ", 1)[1] for left, own in words.items()}, tagged) == {}


def test_a_word_of_a_small_class_that_has_the_tag_does_not_join_the_large_one():
    words, tagged = {"verb": "VERB hunts flies eats", "be": "is"}, {"VBZ": "hunts flies eats is dives"}
    assert placed(words, tagged, "VERB.-1: /[a-z]+/\n") == {"dives": "verb"}


def test_verbs_do_not_get_the_tag_of_nouns_where_most_verbs_are_nouns_too():
    both, nouns = " ".join(series("fish", 20)), " ".join(series("owl", 5))
    words = {"noun": f"{both} {nouns}", "verb": f"ANY {both} eat"}
    tagged = {"NN": f"{both} {nouns} dna", "VB": " ".join([*series("fish", 8), "eat"])}
    assert placed(words, tagged, "ANY.-1: /[a-z]+/\n") == {"dna": "noun"}


def test_a_tag_that_few_words_of_a_class_have_is_none_of_its_own():
    nouns = series("owl", 40)
    tagged = {"NN": " ".join(nouns[3:]), "FW": " ".join([*nouns[:3], "ergo"])}
    assert placed({"noun": " ".join(nouns)}, tagged) == {}


@pytest.mark.parametrize(
    ("known", "is_list", "expected"),
    [(2, False, None), (3, False, "noun"), (7, True, "mass"), (8, True, "noun")],
)
def test_a_tag_needs_enough_listed_words_and_the_name_in_a_list_more(known, is_list, expected):
    nouns, others = series("oil", known), series("tar", 20)
    found = placed({"noun": " ".join(nouns)}, {"mass": " ".join([*nouns, *others])}, is_list=is_list)
    assert {found.get(word) for word in others} == {expected}


def test_a_mark_joins_no_class_that_its_tag_only_resembles():
    assert placed({"stop": ". ? !"}, {"PUNCT": ". ? ! ( ;"}) == {}


@pytest.mark.parametrize(("rare", "is_own_text", "kept"), [(19, True, 20), (20, True, 1), (20, False, 21)])
def test_the_rare_words_of_the_text_itself_are_left_to_teach_the_fallbacks(rare, is_own_text, kept):
    counts = {(word, "n"): 1 for word in series("vole", rare)} | {("mice", "n"): 2}
    assert len(listings(GIVEN, Lexicon(counts, False, is_own_text), (), never, None)[0]) == kept


@pytest.mark.parametrize(("found", "expected"), [((), [True, True]), (("oak",), [True, False])])
def test_a_word_that_the_loop_listed_gives_its_class_no_tag(found, expected):
    given = grammar("n -> owl 1\nv -> oak 1")
    given = replace(given, classes=(given.classes[0], given.classes[1]._replace(found=found)))
    words, listed = ["owl", "oak", "vole"], np.eye(3, 2, dtype=bool)
    lexicon = Lexicon({(word, "NOUN"): 1 for word in words}, False)
    assert classes_open_to(given, lexicon, words, listed, listed & False)[2].tolist() == expected
