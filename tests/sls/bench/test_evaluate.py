import re

import pytest

from lrs import Analyst, Corpus, Parser, RefinedParser
from lrs.formats import grammar_to_text
from sls import evaluate
from tests.grammars import OWLS

GOLD = """\
( (S (NP-SBJ (N owls)) (VP (V hunt) (NP (NP (N mice)) (PP (P in) (NP (N barns)))))) )
( (S (NP (N owls)) (VP (V hunt) (NP (N voles)) (NP (-NONE- *)))) )
( (NP (N owls) (N mice)) )
"""


@pytest.fixture
def files(tmp_path):
    (tmp_path / "g.lark").write_text(grammar_to_text(OWLS, "lark"))
    (tmp_path / "gold.mrg").write_text(GOLD)
    return tmp_path


def test_a_grammar_on_a_treebank(sls, files):
    [record] = sls("evaluate", "--grammar", "g.lark", "--text", "gold.mrg", "--json").records
    text = [line.split() for line in ("owls hunt mice in barns", "owls hunt voles", "owls mice")]
    assert record["bits_per_word"] == Analyst(1).score(Parser(OWLS), Corpus(text)).bits_per_word
    assert (record["coverage"], record["coverage_without_guesses"]) == (2 / 3, 1 / 3)
    assert (record["unlabelled_precision"], record["unlabelled_recall"]) == (75, 75)
    assert (record["labelled_precision"], record["labelled_recall"]) == (500 / 6, 500 / 12)
    assert re.search(
        r"\nlabelled F1 +55.56", sls("evaluate", "--grammar", "g.lark", "--trees", "gold.mrg").out
    )


def test_an_unparsed_sentence_is_also_scored_by_its_fragments(sls, files):
    (files / "gold.mrg").write_text("(S (VP (V hunt) (N mice)) (PP (P in) (N barns)) (NP (N owls) (N owls)))")
    (files / "out.mrg").write_text(sls("parse", "--grammar", "g.lark", "--text", "gold.mrg").out)
    for scored in (("--grammar", "g.lark"), ("--parses", "out.mrg")):
        [record] = sls("evaluate", *scored, "--text", "gold.mrg", "--json").records
        assert (record["coverage"], record["unlabelled_f1"]) == (0, 0)
        assert record["unlabelled_f1_with_fragments"] == pytest.approx(200 / 3)


def test_plain_text_has_no_bracket_scores_and_a_fallback_is_a_guess(sls, files):
    (files / "any.lark").write_text('start: WORD | "a"\nWORD.-1: /.+/\n')
    (files / "a.tok").write_text("a\nb\n")
    [record] = sls("evaluate", "--grammar", "any.lark", "--text", "a.tok", "--json").records
    assert (record["coverage"], record["coverage_without_guesses"]) == (1, 0.5)
    assert "labelled_f1" not in record


def test_the_output_of_parse_scores_as_its_grammar_does(sls, files):
    (files / "out.mrg").write_text(sls("parse", "--grammar", "g.lark", "--text", "gold.mrg").out)
    [theirs] = sls("evaluate", "--parses", "out.mrg", "--text", "gold.mrg", "--json").records
    [ours] = sls("evaluate", "--grammar", "g.lark", "--text", "gold.mrg", "--json").records
    assert theirs.items() <= ours.items()


def test_word_classes_and_morphs(sls, files):
    (files / "paths").write_text("0\ta\t1\n0\tthe\t1\n1\tcat\t2\n")
    (files / "a.tagged").write_text("a/D cat/N\nThe/D cat/N\n")
    [record] = sls("evaluate", "--classes", "paths", "--text", "a.tagged", "--json").records
    assert (record["many_to_one"], record["coverage"]) == (100, 1)
    assert "hughes atwell" in sls("evaluate", "--classes", "paths", "--text", "a.tagged").out
    (files / "gold.tsv").write_text("cats\tcat s\nwalked\twalk ed\n")
    (files / "ours.tsv").write_text("cats\tcat s\nwalked\twalked\n")
    [record] = sls("evaluate", "--morphs", "ours.tsv", "--text", "gold.tsv", "--json").records
    assert (record["boundary_precision"], record["boundary_recall"]) == (100, 50)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--text gold.mrg", "name one thing"),
        ("--grammar g.lark", "--text is needed"),
        ("--morphs a.tok", "--text is needed"),
        ("--grammar g.lark --text gold.mrg a.tok", "others have none"),
        ("--parses one.mrg --text gold.mrg", "1 parses for 3 gold trees"),
        ("--parses one.mrg --text other.mrg", "parse 1 does not have the words"),
        ("--parses one.mrg --text a.tok", "this text has none"),
        ("--parses absent.mrg --text gold.mrg", "absent.mrg"),
    ],
)
def test_mistakes_are_named(sls, files, arguments, cause):
    for name, text in {"a.tok": "owls", "one.mrg": "(S (N owls))", "other.mrg": "(S (N mice))"}.items():
        (files / name).write_text(text)
    outcome = sls("evaluate", *arguments.split())
    assert outcome.status == 2 and cause in outcome.err


def test_the_library_takes_strings_as_parse_does():
    assert evaluate(OWLS, ["owls hunt mice"]).score[:3] == (1, 3, 1)
    assert [len(a.tokens) for a in RefinedParser(OWLS).parse_all("owls hunt mice")] == [3]


TEA = "(S (NP (DT the) (NN tea)) (VP (VBZ is) (ADJP (JJ hot))))"


def scored(sls, files, parses, gold, *options):
    (files / "p.mrg").write_text(parses)
    (files / "t.mrg").write_text(gold)
    return sls("evaluate", "--parses", "p.mrg", "--text", "t.mrg", "--json", *options).records[0]


@pytest.mark.parametrize("parse", ["{}", "({})", "(ROOT {})"])
@pytest.mark.parametrize("gold", ["{}", "(TOP {})", "(S1 {})"])
def test_a_root_over_the_tree_makes_no_difference(sls, files, parse, gold):
    assert scored(sls, files, parse.format(TEA), gold.format(TEA))["labelled_f1"] == 100


def test_a_file_scores_100_against_itself_or_has_nothing_to_score(sls, files):
    short = "(S (NP (NN tea)) (VP (VBZ cools)))\n(S (-NONE- *))\n"
    record = scored(sls, files, short, short)
    assert (record["labelled_f1"], record["unlabelled_f1"], record["right_branching_f1"]) == (100, None, None)
    (files / "m.tsv").write_text("2000\t2000\n2 000\t2 000\n5 000\t5 000\n5000\t5000\ncups\tcup s\n")
    [record] = sls("evaluate", "--morphs", "m.tsv", "--text", "m.tsv", "--json").records
    assert record["boundary_f1"] == record["token_f1"] == 100


def test_longest_leaves_sentences_out_of_every_score(sls, files):
    long = "(S (NP (DT the) (JJ hot) (NN tea)) (VP (VBZ is) (JJ hot)))"
    record = scored(sls, files, f"{TEA}\n(())", f"{TEA}\n{long}", "--longest", 4)
    assert [record[name] for name in ("sentences", "skipped", "coverage", "labelled_f1")] == [1, 1, 1, 100]
