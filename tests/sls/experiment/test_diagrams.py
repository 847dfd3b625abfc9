import re
from pathlib import Path

import pytest

import lrs
import sls as library
from lrs.grammar import spell_rule
from sls.bench.bundled import BUNDLED
from sls.errors import SlsError
from sls.experiment.diagrams import as_diagrams, compiled, read_conventions, read_diagrams

DIAGRAMS = """
(S (NP-PL (N (STEM owl) _JOIN s)) (V-PL (STEM hunt)) .)
( (S (NP-PL the (N (STEM hunt) _JOIN (END s))) (V-PL (PRE re) _JOIN (STEM start)) (NP (-NONE- *)) .) )
"""


def weights(grammar):
    return {spell_rule(rule.left, rule.right): rule.probability for rule in grammar.rules}


def test_rules_are_compiled_just_as_drawn(sls):
    Path("d.mrg").write_text(DIAGRAMS)
    [results] = sls("experiment", "--trees", "d.mrg", "--json").records
    assert weights(lrs.read_grammar("experiment/rules.lark")) == pytest.approx(
        {
            'S -> NP-PL V-PL "."': 1,
            "NP-PL -> N": 0.5,
            'NP-PL -> "the" N': 0.5,
            'N -> STEM _JOIN "s"': 0.5,
            "N -> STEM _JOIN END": 0.5,
            "V-PL -> STEM": 0.5,
            "V-PL -> PRE _JOIN STEM": 0.5,
            'STEM -> "owl"': 0.25,
            'STEM -> "hunt"': 0.5,
            'STEM -> "start"': 0.25,
            'END -> "s"': 1,
            'PRE -> "re"': 1,
        }
    )
    assert results["incidence"]["the hunts restart ."] == results["incidence"]["hunts restart ."] == ["S"]
    assert set(results["incidence"]["hunt"]) == {"STEM", "V-PL"}


def test_the_rules_may_analyse_another_text(sls):
    Path("d.mrg").write_text(DIAGRAMS)
    Path("t.tok").write_text("the starts rehunt .")
    [results] = sls("experiment", "--trees", "d.mrg", "--text", "t.tok", "--json").records
    assert results["incidence"]["the starts rehunt ."] == ["S"]
    assert "owls" not in results["incidence"]


def test_the_commonest_root_is_the_start_and_no_class_is_added():
    grammar = library.experiment(trees=["(NP owls)", "(S (NP owls) hunt)", "(S go)"]).grammar
    assert (grammar.start, set(grammar.class_index)) == ("S", {"S", "NP"})


@pytest.mark.parametrize(
    ("diagram", "cause"),
    [
        ("(N _JOIN s)", "d.mrg:2: in N, _JOIN needs a morph on each side"),
        ("(N owl _JOIN _JOIN s)", "a morph on each side"),
        ("(N (STEM owl) (END _JOIN s))", "in END, _JOIN needs"),
        ("(G (NP the owl) _JOIN s)", "NP is several"),
        ("(S (-NONE- *))", "there is no diagram"),
    ],
)
def test_a_faulty_diagram_is_refused_with_its_line(tmp_path, diagram, cause):
    (tmp_path / "d.mrg").write_text("# one\n" + diagram)
    with pytest.raises((SlsError, lrs.LrsError), match=cause):
        read_diagrams(tmp_path / "d.mrg")


def test_a_faulty_diagram_may_be_skipped(sls):
    Path("d.mrg").write_text("(N _JOIN s)\n(N owls)\n")
    outcome = sls("experiment", "--trees", "d.mrg", "--skip-broken", "--json")
    assert "d.mrg:1" in outcome.err and outcome.records[0]["incidence"] == {"owls": ["N"]}


def test_the_report_quotes_the_comment_that_heads_the_diagrams(sls):
    Path("d.mrg").write_text("\ufeff\r\n# N  noun\r\n#\r\n#   <b>\r\n\r\n(N owls)\r\n# later\r\n", "utf-8")
    sls("experiment", "--trees", "d.mrg")
    assert "```text\nN  noun\n\n  <b>\n```" in Path("experiment/report.md").read_text("utf-8")
    assert "<b>" not in Path("experiment/report.html").read_text("utf-8")


def test_the_conventions_explain_every_part_of_every_name_in_center_lark():
    explained = set(re.findall("[A-Z]+", read_conventions(BUNDLED / "center.mrg"))) | {"DO"}
    names = compiled(read_diagrams(BUNDLED / "center.mrg")).class_index
    assert {part for name in names for part in name.split("/")} <= explained


def test_plain_text_is_no_diagram():
    with pytest.raises(SlsError, match="a tree is needed"):
        as_diagrams(lrs.sentences_of("Owls hunt."))


def test_center_lark_is_what_the_diagrams_of_the_six_paragraphs_give():
    diagrams, grammar = read_diagrams(BUNDLED / "center.mrg"), lrs.read_grammar(BUNDLED / "center.lark")
    assert weights(grammar) == pytest.approx(weights(compiled(diagrams)), rel=1e-4)
    text = list(lrs.read_sentences(BUNDLED / "six-paragraphs.txt"))
    assert [" ".join(d.tokens).lower() for d in diagrams] == [" ".join(s.tokens).lower() for s in text]
    assert all(found.parses for found in lrs.Parser(grammar, guess=False).parse_all(text))


@pytest.mark.parametrize("command", [["parse"], ["evaluate"], ["semes"], ["cycle", "--cycles", 0]])
def test_the_six_paragraphs_are_its_text_in_every_command(sls, command):
    outcome = sls(*command, "--grammar", "center.lark")
    assert outcome.status == 0 and "six-paragraphs.txt" in outcome.err
