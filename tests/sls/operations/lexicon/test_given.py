import json

from lrs import grammar_from_text
from lrs.requests import apply
from sls.operations.lexicon.given import Lexicon, listings, read_lexicon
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
