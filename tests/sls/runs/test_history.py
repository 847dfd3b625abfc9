"""`sql`, `find`, `log`, `diff`, `undo`, `veto` and `report`."""

from pathlib import Path

import pytest

import ims
from ims.report import Note
from tests.sls.runs import owls
from tests.sls.runs.toy import GRAMMAR

RUN = "cycle --grammar g.lark --text a.tok"


@pytest.fixture
def ran(either_desk):
    either_desk(RUN)
    return either_desk


@pytest.mark.parametrize("line", ["sql x", "find x", "log", "diff", "undo", "veto x", "report"])
def test_with_no_store_each_says_so_and_makes_none(desk, line):
    assert "no store yet" in desk(line, status=2).err
    assert not Path("ims.sqlite").exists()


def test_what_is_not_in_the_store_is_named(ran):
    huge = "9" * 30
    for line in ["log --run", "report --run", "find x --run", "diff", "undo", "veto"]:
        assert huge in ran(line, huge, status=2).err


def test_sql_prints_a_table_or_json(ran):
    assert 'noun -> "<b>"' in ran("sql", "SELECT rule FROM rules").out
    query = "SELECT 1 AS a, 2 AS a, round(CAST(1.0 / 3 AS numeric), 2) AS third, NULL AS missing"
    assert ran("sql --json", query).records == [{"a": 1, "a:2": 2, "third": 0.33, "missing": None}]
    assert "\x1b" not in ran("sql", "SELECT '\x1b[2J' AS sly").out
    assert ran.rows("SELECT bytes FROM files WHERE version = 1") == [(GRAMMAR,)]


def test_find_retrieves_rules_by_number_spelling_and_word(ran):
    by_number = ran("find --json rule:13").records
    assert by_number == ran("find --json", r'rule:"verb -> \"hunts\""').records
    assert {(hit["relation"], hit["first"]) for hit in by_number} == {
        ("rule", "verb"),
        ("application", "start -> det noun [verb]"),
    }
    assert len(ran("find --json", 'rule:"start -> det noun verb"').records) == 1 + 2 + 3 + 2
    assert "the <b> hides" in ran("find word:<b> AND NOT relation:rule").out
    assert "first 1;" in ran("find class:noun --limit 1").err


def test_log_lists_versions_and_their_changes(ran):
    assert [len(record["changes"]) for record in ran("log --json").records] == [0, 1, 1, 0]
    ran(RUN, "--veto", "merge det det2")
    assert "merge det det2" not in ran("log").out
    assert "refused, as it is vetoed" in ran("log --refused").out
    assert {record["run"] for record in ran("log --all --json").records} == {1, 2}


def test_diff_compares_any_two_versions_or_files(ran):
    lines = ran("diff 1 2").out.splitlines()
    assert "- class 3: det2" in lines
    assert "! class 2: det  (from det, det2)" in lines
    assert any(
        line.startswith("! rule 2: start -> det2 noun2 verb  =>  start -> det noun2 verb") for line in lines
    )
    assert any(line.startswith('~ rule 3: det -> "the"  [0.5 => ') for line in lines)
    assert ran("diff").out == ran("diff 1").out == ran("diff 1 4").out
    assert {record["new"] for record in ran("diff --json 4 g.lark").records} >= {"det2", "noun2"}
    assert "the same" in ran("diff g.lark 1").err


def test_undo_adds_a_version_and_erases_none(ran):
    before = ran.rows("SELECT * FROM rules ORDER BY version, number")
    assert [ran("undo --json").records[0]["restored"] for _ in range(3)] == [3, 2, 1]
    assert "no earlier version" in ran("undo", status=2).err
    assert ran.rows("SELECT * FROM rules WHERE version <= 4 ORDER BY version, number") == before
    assert ran.rows("SELECT version FROM runs") == [(7,)]
    assert Path("g.run4.lark").read_text() == GRAMMAR


def test_undo_never_gives_a_rule_number_out_again(desk):
    desk(f"{RUN} --cycles 0")
    for word in ("fast", "slow"):
        Path("g.lark").write_text(GRAMMAR + f'adverb: "{word}"\n')
        desk("cycle --resume --grammar g.lark --cycles 0")
        desk("undo 1")
    assert desk.rows("SELECT number FROM rules WHERE class = 'adverb' ORDER BY version") == [(15,), (16,)]


def test_a_veto_holds_in_every_later_run_until_it_is_lifted(ran):
    ran("undo 1")
    assert ran("veto 1").out == "merge det det2\n"
    ran("cycle --resume")
    ran(RUN)
    assert ran(f"{RUN} --dry-run --json").records[-1]["classes"] == 5
    assert ran.rows("SELECT classes FROM grammars JOIN runs USING (version)") == [(5,), (5,)]
    assert "mistyped" in ran("veto", "merge det verb").err
    ran("veto --lift", "merge det det2", "merge det verb")
    ran("veto --lift nothing", status=2)
    assert ran("cycle --resume --json").records[-1]["classes"] == 4


def test_the_report_has_curves_and_each_change_with_its_evidence(desk):
    desk(RUN)
    printed = desk("report").out
    assert all(
        part in printed
        for part in ("Merge det and det2", "it shortens the description", "9.0", "[the] <b> hides")
    )
    desk("report --out r")
    page = Path("r/report.html").read_text()
    assert "[the] &lt;b&gt; hides" in page
    assert "Bits per word, by cycle" in page
    assert Path("r/curve-classes.svg").is_file()


def test_a_run_at_another_level_is_reported_too(sls):
    steps = [
        ims.Step({"mutual_information": bits}, groups=[ims.Group("pairs", "tag", ["of", "in"])])
        for bits in (1, 1.5)
    ]
    with ims.Store("ims.sqlite") as store:
        store.record("words", "lexical", steps, name="novel.txt", sections=[Note("Its own section.")])
    printed = sls("report").out
    assert all(
        part in printed for part in ("words novel.txt", "mutual information", "of, in", "Its own section.")
    )
    assert [record["mutual_information"] for record in sls("report", "--json").records] == [1, 1.5]
    assert "1.500" in sls("log").out
    assert "no run of cycle" in sls("undo").err


def test_the_report_puts_structure_first_and_folds_many_words(sls):
    Path("g.lark").write_text(owls.ROUGH)
    Path("b.mrg").write_text("(s (np owls in barns) hunt mice)")
    Path("l.tsv").write_text("".join(f"<vole{number}>\tn\n" for number in range(50)))
    printed = sls("cycle", "--grammar", "g.lark", "--brackets", "b.mrg", "--lexicon", "l.tsv").out
    assert "50 changes to words" in printed and "vole49" not in printed
    printed = sls("report").out
    assert "For example: [owls in barns] hunt mice" in printed and "┴" in printed and "vole49" not in printed
    sls("report", "--out", "r")
    for name, word in ("report.html", "&lt;vole49&gt;"), ("report.md", "\\<vole49\\>"):
        page = Path("r", name).read_text("utf-8")
        assert (
            page.index("add the rule np")
            < page.index("<details>")
            < page.index(word)
            < page.index("</details>")
        )
