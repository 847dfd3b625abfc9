import math

import pytest

from lrs import LrsError
from lrs.formats import grammar_to_text
from lrs.trees.brackets import from_brackets
from lrs.trees.evalb import evalb
from tests.grammars import OWLS

GOLD = "(TOP (S (NP-SBJ=1 (NP (N a) (N b))) (VP (V c) (PRT (RP d)) (NP (-NONE- *))) (. .)))"


def whole(gold, *parses):
    found = [parse and from_brackets(parse) for parse in parses]
    return evalb([from_brackets(gold)] * len(parses), found).whole


@pytest.mark.parametrize("root", ["TOP", "ROOT", ""])
def test_punctuation_traces_functions_and_the_root_do_not_count_and_advp_is_prt(root):
    found = whole(GOLD, f"({root} (S (NP (NP (N a) (N b))) (VP (V c) (ADVP (RP d) (, .)))))")
    assert found == (1, 0, 0, 1, 100, 100, 100, 100, 0, 100, 100, 100)


def test_x_over_x_is_two_brackets():
    found = whole(GOLD, "(TOP (S (NP (N a) (N b)) (VP (V c) (PRT (RP d))) (. .)))")
    assert (found.recall, found.precision, found.complete_match) == (80, 100, 0)


def test_crossing_is_of_the_parses_brackets_and_tags_are_of_words():
    found = whole(GOLD, GOLD, "(TOP (S (N a) (X (Y (Z (N b) (N c)))) (RP d) (. .)))")
    assert found[-4:] == (1.5, 50, 50, 87.5)


def test_error_and_skipped_sentences_count_in_no_ratio():
    found = whole(GOLD, GOLD, GOLD.replace("(. .)", "(N .)"), None, "(())", "(NO-PARSE (N a))")
    assert found[:7] == (5, 1, 3, 1, 100, 100, 100)
    assert math.isnan(whole(GOLD, None).f1)


def test_length_counts_punctuation_but_not_traces():
    trees = [from_brackets(f"(S {'(N a) ' * 39} {end})") for end in ("(. .) (-NONE- *)", "(, ,) (. .)")]
    assert [summary.sentences for summary in evalb(trees, trees)] == [2, 1]
    with pytest.raises(LrsError, match="1 parses for 2"):
        evalb(trees, trees[:1])


def test_the_command_reads_trees_as_they_stand_and_scores_a_grammar_as_its_parses(sls, tmp_path):
    (tmp_path / "g.lark").write_text(grammar_to_text(OWLS, "lark"))
    (tmp_path / "gold.mrg").write_text(
        "(s (s (np owls) (vp (vp (v hunt) (np mice)) (np (-NONE- *)))))\n(np (n owls) (n mice))"
    )
    (tmp_path / "out.mrg").write_text(sls("parse", "--grammar", "g.lark", "--text", "gold.mrg").out)
    [ours], [theirs] = (
        sls("evaluate", *scored, "--text", "gold.mrg", "--evalb", "--json").records
        for scored in (("--grammar", "g.lark"), ("--parses", "out.mrg"))
    )
    assert ours == theirs and (ours["recall"], ours["precision_to_40"], ours["skipped_sentences"]) == (
        50,
        100,
        1,
    )
    assert sls("evaluate", "--classes", "out.mrg", "--text", "gold.mrg", "--evalb").status == 2
