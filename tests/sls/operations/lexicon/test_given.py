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
