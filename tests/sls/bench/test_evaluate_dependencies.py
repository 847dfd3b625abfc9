import pytest

from lrs.formats import grammar_to_text
from tests.grammars import OWLS
from tests.treebanks import conllu_of


def test_any_grammar_is_scored_against_the_brackets_of_dependencies(sls, tmp_path):
    (tmp_path / "g.lark").write_text(grammar_to_text(OWLS, "lark"))
    (tmp_path / "gold.conllu").write_text(conllu_of("owls/2 hunt/0 mice/2 in/5 barns/3"))
    [ours] = sls("evaluate", "--grammar", "g.lark", "--text", "gold.conllu", "--json").records
    assert ours["unlabelled_recall"] == 50 and "labelled_f1" not in ours
    (tmp_path / "out.mrg").write_text("(S owls hunt (X mice (X in barns)))")
    [theirs] = sls("evaluate", "--parses", "out.mrg", "--text", "gold.conllu", "--json").records
    assert theirs["unlabelled_f1"] == 100


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("owls/2 hunt/1", "word 1 go round in a circle"),
        ("owls/3 hunt/0", "word 1 is '3', and not 0 to 2"),
        ("owls/_ hunt/0", "word 1 is '_'"),
    ],
)
def test_heads_that_make_no_tree_are_named_where_they_are_needed(sls, tmp_path, words, cause):
    (tmp_path / "g.lark").write_text(grammar_to_text(OWLS, "lark"))
    (tmp_path / "gold.conllu").write_text(conllu_of(words))
    outcome = sls("evaluate", "--grammar", "g.lark", "--text", "gold.conllu")
    assert outcome.status == 2 and cause in outcome.err
    assert sls("parse", "--grammar", "g.lark", "--text", "gold.conllu").status == 0
