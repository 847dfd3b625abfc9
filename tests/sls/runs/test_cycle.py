from functools import reduce
from itertools import pairwise
from pathlib import Path

import pytest

import ims
import sls as library
from ims.schema import metadata
from interfaces.ims_lrs import load_grammar, load_requests
from lrs import grammar_from_text, read_grammar
from lrs.formats import grammar_to_text
from lrs.requests import DeleteRule, apply
from sls.settings import Settings
from tests.sls.runs.toy import GRAMMAR, MORE, TEXT
from tests.stores import connect

RUN = "cycle --grammar g.lark --text a.tok"


def test_a_run_goes_on_until_stable_and_fills_every_view(either_desk):
    done = either_desk(RUN)
    assert "Merge det and det2" in done.out
    assert "For example: the <b> hides" in done.out
    assert all(column in done.out for column in ("coverage", "bits per word", "entropy", "classes", "rules"))
    assert "Cycle 3" in done.err
    assert either_desk.rows("SELECT cycle, classes, stable FROM grammars ORDER BY version") == [
        (0, 6, 0),
        (1, 5, 0),
        (2, 4, 0),
        (3, 4, 1),
    ]
    for view in [
        "runs",
        "periods",
        "classes",
        "rules",
        "coincidence",
        "concatenation",
        "application",
        "clumps",
        "requests",
    ]:
        assert either_desk.rows(f"SELECT * FROM {view}"), view
    assert len(read_grammar("g.run1.lark").classes) == 4


def test_the_output_is_the_same_from_either_store_and_from_the_library(either_desk, sls):
    either_desk(RUN)
    sls(*RUN.split(), "--store", "other.sqlite", "--out", "other.lark")
    before = sorted(Path().iterdir())
    learned = library.cycle(grammar_from_text(GRAMMAR), [line.split() for line in TEXT.splitlines()])
    assert sorted(Path().iterdir()) == before
    assert Path("g.run1.lark").read_text() == Path("other.lark").read_text()
    assert Path("g.run1.lark").read_text() == grammar_to_text(learned.grammar, "lark")


def test_json_has_an_object_for_each_version(desk):
    records = desk(f"{RUN} --dev b.tok --cycles 1 --json").records
    assert [(record["cycle"], record["classes"], record["out"]) for record in records] == [
        (0, 6, "g.run1.lark"),
        (1, 5, "g.run1.lark"),
    ]
    assert (records[1]["held_out_sentences"], records[1]["coverage"]) == (2, 1)
    assert records[1]["changes"][0]["key"] == "merge det det2"


def test_the_output_takes_the_first_free_number(desk):
    Path("g.run1.lark").write_text("mine")
    Path("g.run3.lark").write_text("mine")
    desk(RUN)
    desk(RUN)
    assert Path("g.run1.lark").read_text() == Path("g.run3.lark").read_text() == "mine"
    assert Path("g.run2.lark").read_bytes() == Path("g.run4.lark").read_bytes()
    assert desk.rows("SELECT run FROM runs") == [(1,), (2,)]


def test_a_file_is_replaced_only_by_force_or_if_the_store_holds_its_bytes(desk):
    Path("out.lark").write_text("// mine\n")
    assert "--force" in desk(f"{RUN} --out out.lark", status=2).err
    assert (Path("out.lark").read_text(), Path("ims.sqlite").exists()) == ("// mine\n", False)
    desk(f"{RUN} --out out.lark --force --cycles 1")
    desk(f"{RUN} --out out.lark")
    Path("out.lark").write_text(edited := Path("out.lark").read_text() + "// a note\n")
    desk(f"{RUN} --out out.lark", status=2)
    assert Path("out.lark").read_text() == edited


def test_a_file_that_is_edited_during_the_run_is_not_replaced(desk, toy, monkeypatch):
    monkeypatch.setattr(toy, "hook", lambda self, past: Path("g.lark").write_text("// new work\n"))
    desk(f"{RUN} --out g.lark", status=2)
    assert Path("g.lark").read_text() == "// new work\n"
    desk("cycle --resume --out other.lark")
    assert len(read_grammar("other.lark").classes) == 4


def test_a_grammar_that_is_rewritten_in_place_can_be_had_back_byte_for_byte(either_desk):
    Path("g.lark").write_bytes(original := GRAMMAR.replace("Owls", "Hiboux âgés").encode("latin-1"))
    either_desk(f"{RUN} --encoding latin-1 --out g.lark")
    assert Path("g.lark").read_bytes() != original
    either_desk("undo 1 --out g.lark")
    assert Path("g.lark").read_bytes() == original


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--grammar broken.lark --text a.tok", "broken.lark:1"),
        ("--grammar missing.lark --text a.tok", "missing.lark"),
        ("--grammar g.lark", "--text is needed"),
        ("--grammar g.lark --text missing.tok", "missing.tok"),
        ("--grammar g.lark --text a.tok empty.tok", "empty"),
        ("--grammar g.lark --text a.tok --config bad.yaml", "unknown setting"),
        ("--grammar g.lark --text a.tok --operations magic", "operations"),
        ("--grammar g.lark --text a.tok --protect nonesuch", "cannot protect"),
        ("--grammar g.lark --text a.tok --out g.txt", ".lark"),
        ("--grammar g.lark --text a.tok --out nowhere/g.lark", "no such folder"),
        ("--text a.tok --trees t.mrg", "not from both"),
        ("--resume --trees t.mrg", "start a new run"),
    ],
)
def test_a_mistake_is_one_line_and_leaves_the_store_as_it_was(desk, arguments, cause):
    desk(f"{RUN} --cycles 0")
    files = {"broken.lark": "start: (", "empty.tok": "", "bad.yaml": "cycel: 1", "t.mrg": "(S (N owls))"}
    for name, content in files.items():
        Path(name).write_text(content)
    before = Path("ims.sqlite").read_bytes(), sorted(Path().iterdir())
    [line] = desk(f"cycle {arguments}", status=2).err.splitlines()
    assert cause in line
    assert (Path("ims.sqlite").read_bytes(), sorted(Path().iterdir())) == before


def test_a_dry_run_shows_the_changes_and_writes_nothing(desk):
    before = sorted(Path().iterdir())
    assert "merge noun noun2" in desk(f"{RUN} --dry-run").out
    assert sorted(Path().iterdir()) == before
    desk(f"{RUN} --cycles 1")
    stored = Path("ims.sqlite").read_bytes(), sorted(Path().iterdir())
    preview = desk("cycle --resume --text b.tok --dry-run --json").records
    assert (Path("ims.sqlite").read_bytes(), sorted(Path().iterdir())) == stored
    real = desk("cycle --resume --text b.tok --json").records
    assert [record["training_bits"] for record in preview] == [record["training_bits"] for record in real]


def test_resuming_ends_in_the_same_bytes_and_adds_no_run_or_period(either_desk, toy):
    either_desk(f"{RUN} --out whole.lark")
    either_desk(f"{RUN} --cycles 1")
    either_desk(f"{RUN} --resume --cycles 2")
    either_desk("cycle --resume --grammar g.run2.lark --out parts.lark")
    either_desk(f"{RUN} --resume --cycles 9 --out again.lark")
    assert (
        Path("whole.lark").read_bytes() == Path("parts.lark").read_bytes() == Path("again.lark").read_bytes()
    )
    assert either_desk.rows("SELECT run, cycles, periods, version FROM runs ORDER BY run") == [
        (1, 3, 1, 4),
        (2, 3, 1, 8),
    ]
    assert toy.seen == [(4, 1), (4, 2), (4, 3)] * 2


def test_resume_starts_the_run_if_there_is_none_and_passes_over_other_commands(desk):
    desk(f"{RUN} --resume --cycles 1")
    with ims.Store("ims.sqlite") as store:
        store.record("words", "lexical", [])
    desk("cycle --resume")
    assert desk.rows("SELECT command, cycles FROM runs") == [("cycle", 3), ("words", 0)]


def test_an_interrupted_run_keeps_its_whole_cycles_and_its_settings(either_desk, toy, monkeypatch):
    def interrupt(self, past):
        if len(past) == 2:
            raise KeyboardInterrupt

    options = f"{RUN} --cycles 2 --protect det"
    with monkeypatch.context() as patch:
        patch.setattr(toy, "hook", interrupt)
        either_desk(options, status=130)
    assert either_desk.rows("SELECT MAX(cycle) FROM statistics") == [(1,)]
    assert not list(Path().glob("*.run*"))
    either_desk("cycle --resume")
    either_desk(options)
    assert Path("g.run1.lark").read_bytes() == Path("g.run2.lark").read_bytes()


def test_readers_can_query_and_other_writers_can_write_in_mid_cycle(either_desk, toy, monkeypatch):
    seen = []

    def look(self, past):
        with connect(either_desk.location) as shell:
            seen.append(shell.execute("SELECT cycles FROM runs WHERE run = 1").fetchone()[0])
        with ims.Store(either_desk.location, patience=0) as other:
            other.record("words", "lexical", [])

    monkeypatch.setattr(toy, "hook", look)
    either_desk(RUN)
    assert seen == [0, 1, 2]
    assert either_desk.rows("SELECT cycles FROM runs ORDER BY run") == [(3,), (0,), (0,), (0,)]


def test_two_processes_cannot_both_go_on_with_one_run(toy, store, location):
    def meddle(message):
        if message.startswith("Cycle 1"):
            with ims.Store(location) as other:
                library.undo(other)

    with pytest.raises(library.SlsError, match="another process"):
        library.cycle(grammar_from_text(GRAMMAR), TEXT.splitlines(), store=store, notify=meddle)
    assert [row["cause"] for row in store.sql("SELECT cause FROM grammars ORDER BY version")] == [
        "start",
        "cycle",
        "undo",
    ]


def test_new_text_is_a_new_period_that_can_be_compared_with_the_old(either_desk, toy):
    either_desk(RUN)
    Path("a.tok").write_text(TEXT + MORE)
    assert "has 4 of these sentences already" in either_desk(f"{RUN} --resume").err
    either_desk(f"{RUN} b.tok --resume")
    assert either_desk.rows("SELECT period, words, cumulative_words FROM periods ORDER BY 1") == [
        (1, 12, 12),
        (2, 6, 18),
    ]
    assert toy.seen[3:] == [(6, 1)]
    query = """SELECT period, count, per_1000_words, example FROM period_statistics
               WHERE relation = 'application' AND second = 'det -> "a"' ORDER BY period"""
    assert either_desk.rows(query) == [
        (1, 1, pytest.approx(1000 / 12), "a mouse hides"),
        (2, 2, pytest.approx(2000 / 6), "a owl hunts"),
    ]
    hits = either_desk("find --json", "period:2 relation:application word:a").records
    assert [hit["value"] for hit in hits] == [2]


def test_a_hand_edited_grammar_is_a_new_version_with_its_old_numbers(either_desk, toy):
    either_desk(RUN)
    Path("mine.lark").write_text('adverb: "fast"\n' + Path("g.run1.lark").read_text())
    either_desk("cycle --resume --grammar mine.lark")
    either_desk("cycle --resume --grammar mine.lark")
    assert either_desk.rows("SELECT cause FROM grammars WHERE version > 4 ORDER BY version") == [
        ("edit",),
        ("cycle",),
    ]
    old, new = (dict(either_desk.rows(f"SELECT rule, number FROM rules WHERE version = {v}")) for v in (4, 5))
    assert new == old | {'adverb -> "fast"': 15}
    assert toy.seen[3:] == [(4, 1)]
    assert Path("mine.run1.lark").read_text().startswith('adverb: "fast"')


def test_the_library_tells_an_edited_grammar_from_one_that_it_returned(toy, store):
    once = Settings(cycle={"cycles": 1})
    first = library.cycle(grammar_from_text(GRAMMAR), TEXT.splitlines(), once, store=store)
    second = library.cycle(first.grammar, store=store, resume=True)
    third = library.cycle(apply(second.grammar, [DeleteRule(14)]), store=store, resume=True)
    assert [stage.entry.cause for stage in third.history.stages] == ["start", *["cycle"] * 3, "edit", "cycle"]


def test_a_stable_run_goes_on_when_its_settings_change(desk):
    desk(RUN, "--veto", "merge det det2")
    assert desk.rows("SELECT MIN(classes) FROM grammars") == [(5,)]
    desk("cycle --resume --workers 1")
    assert desk.rows("SELECT cycles FROM runs") == [(2,)]
    desk("cycle --resume --veto", "list nothing")
    assert desk.rows("SELECT MIN(classes) FROM grammars") == [(4,)]


def test_a_password_is_in_no_output_report_or_table(sls, toy, postgres):
    from sqlalchemy import make_url

    from ims.views import VIEWS

    Path("g.lark").write_text(GRAMMAR)
    Path("a.tok").write_text(TEXT)
    lines = [RUN, "log", "report --out r", "diff 1 99", "undo", "find x"]
    outcomes = [sls(*line.split(), "--store", postgres) for line in lines]
    outcomes += [sls("sql", f"SELECT * FROM {view}", "--store", postgres) for view in [*VIEWS, "missing"]]
    files = [path.read_text() for path in Path().rglob("*") if path.is_file()]
    assert [outcome.status for outcome in outcomes].count(2) == 2
    assert make_url(postgres).password not in repr((outcomes, files))


def test_the_stored_requests_remake_each_version(toy, store):
    library.cycle(grammar_from_text(GRAMMAR), TEXT.splitlines(), store=store)
    with store.reading() as reader:
        for before, after in pairwise(reader.entries(1)):
            remade = reduce(apply, load_requests(reader, after.step), load_grammar(reader, before.version))
            stored = load_grammar(reader, after.version)
            assert remade.classes == stored.classes
            assert [rule[:3] for rule in remade.rules] == [rule[:3] for rule in stored.rules]


def test_a_mistake_that_shows_in_the_first_analysis_leaves_no_run(either_desk, toy, monkeypatch):
    def refuse(self, trial, entropy):
        raise library.SlsError("a pattern takes too long")

    either_desk(RUN)
    before = [either_desk.rows(f"SELECT COUNT(*) FROM {table}") for table in metadata.tables]
    monkeypatch.setattr(toy, "figures", refuse)
    Path("g.lark").write_text(GRAMMAR + "// more\n")
    either_desk("cycle --grammar g.lark --text b.tok --dev a.tok", status=2)
    assert [either_desk.rows(f"SELECT COUNT(*) FROM {table}") for table in metadata.tables] == before
