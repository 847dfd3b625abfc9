"""What the page's calls do to the files and the store, as the commands then see it."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sls.workbench.documents import merged
from sls.workbench.screens import store as store_screen
from tests.sls.workbench.served import AMBIGUOUS, ROUGH, TWO_WAYS, Refused, served
from tests.stores import location, postgres  # noqa: F401

FILE = Path("rough.lark")


def causes(sls):
    return [record["cause"] for record in sls("log", "--json").records]


def test_saving_makes_a_version_that_the_commands_can_use(call, sls):
    assert call.change("grammar/save", text=AMBIGUOUS)["version"] == 2
    assert call.change("grammar/save", text=AMBIGUOUS)["version"] == 2
    assert FILE.read_text() == AMBIGUOUS and causes(sls) == ["start", "edit"]
    assert "np -> np pp" in sls("diff").out
    assert sls("report").status == 0
    assert "give it some --text" in sls("cycle", "--resume").err
    assert sls("undo", "--out", "first.lark").status == 0
    assert Path("first.lark").read_text() == ROUGH
    assert call("grammar/state")["newer"] == 3
    with pytest.raises(Refused, match="newer version, 3"):
        call.change("review/accept", keys=["add np -> noun"])
    call.change("review/undo", version=3)
    assert FILE.read_text() == ROUGH and call("grammar/state")["newer"] is None


def test_going_back_to_an_earlier_text_is_a_version_too(call, sls):
    assert [call.change("grammar/save", text=text)["version"] for text in (AMBIGUOUS, ROUGH)] == [2, 3]


def test_a_change_made_meanwhile_is_never_overwritten(call):
    seen = call("grammar/read")["digest"]
    FILE.write_text(theirs := ROUGH + 'adverb: "now"\n')
    for name, fields in (("grammar/save", {"text": AMBIGUOUS}), ("review/undo", {}), ("review/cycle", {})):
        with pytest.raises(Refused, match="has changed"):
            call(name, digest=seen, **fields)
    assert FILE.read_text() == theirs and not Path("ims.sqlite").exists()
    assert call("grammar/merge", base=ROUGH, text=AMBIGUOUS)["merged"] == AMBIGUOUS + 'adverb: "now"\n'


TEXTS = st.lists(st.sampled_from(["a", "b", "c", ""]), max_size=8).map("\n".join)


@given(TEXTS, TEXTS)
def test_a_merge_with_no_other_edit_or_with_the_same_is_the_edit(base, edit):
    assert merged(base, edit, base) == merged(base, base, edit) == merged(base, edit, edit) == edit


def test_edits_that_clash_both_stand():
    assert (
        merged("a\nb\nc", "a\nx\nc", "a\ny\nc") == "a\n<<<<<<< this page\nx\n=======\ny\n>>>>>>> the file\nc"
    )


@pytest.mark.parametrize("broken", [ROUGH + "pp: (\n", ROUGH + "x: nothing\n"])
def test_a_broken_grammar_is_marked_on_its_line_and_not_saved(call, broken):
    assert 18 in [finding["line"] for finding in call("grammar/check", text=broken)["findings"]]
    with pytest.raises(Refused, match=r"rough\.lark:18"):
        call.change("grammar/save", text=broken)
    assert FILE.read_text() == ROUGH


def test_a_file_that_is_broken_at_the_start_can_be_mended(sls):
    FILE.write_text("start: (")
    with served() as call:
        assert call.change("grammar/save", text=ROUGH)["version"] == 1


def test_a_read_only_file_gets_no_new_version(call, sls):
    FILE.chmod(0o444)
    with pytest.raises(Refused, match="read-only"):
        call.change("grammar/save", text=AMBIGUOUS)
    assert FILE.read_text() == ROUGH and causes(sls) == ["start"]


def test_a_file_keeps_its_line_ends_and_its_mark(sls):
    def windows(text):
        return ("\ufeff" + text.replace("\n", "\r\n")).encode()

    FILE.write_bytes(windows(ROUGH))
    with served() as call:
        assert call("grammar/read")["text"] == ROUGH
        call.change("grammar/save", text=AMBIGUOUS)
        assert FILE.read_bytes() == windows(AMBIGUOUS)
        call.change("review/undo")
    assert FILE.read_bytes() == windows(ROUGH)


def test_an_import_that_changes_is_read_again(call):
    text = "%import .nouns.noun\nstart: noun\n"
    for words in (['"owl"'], ['"owl"', '"fox"']):
        Path("nouns.lark").write_text(f"noun: {' | '.join(words)}\n")
        assert call("grammar/check", text=text)["rules"] == 1 + len(words)


def test_the_run_of_another_grammar_is_left_alone(call, sls):
    Path("other.lark").write_text(AMBIGUOUS + "// Another.\n")
    sls("cycle", "--grammar", "other.lark", "--text", "notes.txt", "--cycles", 0)
    call.change("grammar/save", text=AMBIGUOUS)
    assert [run["name"] for run in call("store/runs")] == ["rough", "other"]
    with pytest.raises(Refused, match="another run"):
        call.change("review/undo", version=1)


@pytest.mark.parametrize("sentence", ["owl " * 251, "owl " * 1_000_000], ids=["long", "huge"])
def test_a_huge_sentence_gets_a_message(call, sentence):
    with pytest.raises(Refused, match=r"250|100,000"):
        call("sentence/parse", text=ROUGH, sentence=sentence)


def test_the_deepest_tree_is_sent(call):
    [tree] = call("sentence/parse", text='start: x\nx: "a" x | "a"', sentence="a " * 250)["trees"]
    assert len(tree["nodes"]) == 501


@pytest.mark.parametrize("sentence", ["* owl", "# owl", "( owl ) [ a ]", "<b> ינשוף"])
def test_any_words_go_into_the_suite_as_they_are(call, sls, sentence):
    nodes = call("sentence/parse", text=ROUGH, sentence=sentence, split=True)["fragments"]["nodes"]
    for kind in ("good", "bad", "bad"):
        call("sentence/keep", text=ROUGH, nodes=nodes, kind=kind)
    records = sls("test", "rough.suite", "--grammar", FILE, "--json").records
    assert [(r["tokens"], r["grammatical"]) for r in records] == [
        (sentence.split(), good) for good in (True, False)
    ]


def test_the_suite_is_compared_with_the_grammar_before_the_last_edit(call):
    Path("rough.suite").write_text(f"{TWO_WAYS}\n* the owl .\n")
    assert call("suite/verdicts", text=ROUGH)["against"] is None
    assert call("suite/verdicts", text=AMBIGUOUS)["against"] == "the saved file"
    call.change("grammar/save", text=AMBIGUOUS)
    found = call("suite/verdicts", text=AMBIGUOUS, show="changed")
    assert (found["against"], found["changes"], len(found["rows"])) == ("version 1", {"gained": 1}, 1)
    with pytest.raises(Refused, match="has changed"):
        call("suite/save", grammar=ROUGH, text="the owl sleeps .\n", digest="old")


def test_the_lists_of_a_store_that_the_commands_made(sls, location, monkeypatch):  # noqa: F811
    with served(store=location) as call:
        Path("better.lark").write_text(AMBIGUOUS)
        sls("cycle", "--grammar", FILE, "--text", "notes.txt", "--cycles", 1, "--store", location)
        for grammar in (FILE, "better.lark"):
            sls("mine", "--grammar", grammar, "--text", "notes.txt", "--store", location)
        assert call("grammar/state")["newer"] == 2
        assert [row["cause"] for row in call("store/versions", run=1)["rows"]] == ["cycle", "start"]
        assert call("store/differences", old=1, new=2)["rows"] and call("store/changes", version=2)["rows"]
        clump = next(row for row in call("store/clumps", run=1)["rows"] if "article" in row["members"])
        assert {"det", "article"} <= set(call("store/matrix", run=1, clump=clump["clump"])["names"])
        assert call("review/overview")["changed"] == 2

        counts = call("corpus/findings")["counts"]
        failed = call("corpus/sentences", run=2, show="failed")["rows"]
        gained = call("corpus/sentences", run=3, before=2, show="gained")["rows"]
        assert [row["text"] for row in failed] == [row["text"] for row in gained]
        assert (counts["gained"], counts["lost"], counts["failed"]) == (len(gained), 0, 0) and gained
        pages = [call("corpus/sentences", run=2, page=page) for page in range(3)]
        assert [(len(page["rows"]), page["more"]) for page in pages] == [(50, True), (50, True), (26, False)]
        assert (
            call("corpus/sentences", run=2, words="the  OLD cat")["rows"][0]["text"] == "The old cat sits ."
        )
        assert [call("corpus/sentences", run=2, words=w)["rows"] for w in ("%", "ow_", "ow", "' OR 1")] == [
            []
        ] * 4

        with pytest.raises(Refused, match="may only read"):
            call("store/sql", query="DELETE FROM ims_veto")
        endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT {} FROM n"
        assert call("store/sql", query=endless.format("i"))["more"]
        monkeypatch.setattr(store_screen, "QUERY_SECONDS", 0.05)
        with pytest.raises(Refused, match=r"stopped after|timeout"):
            call("store/sql", query=endless.format("COUNT(*)"))


def test_the_page_and_the_commands_share_offers(call, sls):
    printed = sls("propose", "--grammar", FILE, "--text", "notes.txt", "--json").records
    shown = call("review/gaps")
    assert printed and [gap["sentences"] for gap in shown] == [gap["sentences"] for gap in printed]
    first, theirs = shown[0]["alternatives"][0], printed[0]["alternatives"][0]
    assert (first["key"], first["after"]["brackets"]) == (theirs["key"], theirs["after"])
    call.change("review/accept", keys=[first["key"]])
    assert causes(sls) == ["start", "accept"] and call("review/gaps")[0]["alternatives"][0]["made"]


def test_corrections_and_the_suite_guide_a_cycle(call, sls):
    call.change("grammar/save", text=AMBIGUOUS)
    first, second = call("sentence/parse", text=AMBIGUOUS, sentence=TWO_WAYS, best=2)["trees"]
    call("sentence/keep", text=AMBIGUOUS, nodes=second["nodes"], kind="correction")
    call("sentence/keep", text=AMBIGUOUS, nodes=first["nodes"], kind="good")
    call.change("review/cycle", cycles=1)
    assert call.finished()["state"] == "done"
    guides = sls("sql", "SELECT kind, text FROM guides ORDER BY kind", "--json").records
    assert guides == [{"kind": kind, "text": TWO_WAYS} for kind in ("brackets", "suite")]


def test_a_cycle_leaves_alone_a_file_that_changed_while_it_ran(call):
    call.change("review/cycle", cycles=1)
    FILE.write_text(AMBIGUOUS)
    with pytest.raises(Refused, match="at work"):
        call.change("grammar/save", text=ROUGH)
    assert "has changed" in call.finished()["error"]
    assert FILE.read_text() == AMBIGUOUS
    assert call("store/versions", run=1)["rows"][0]["cause"] == "cycle"


def test_a_mistake_in_a_job_is_named(call):
    Path("notes.txt").unlink()
    call.change("corpus/mine")
    assert call.finished()["error"] == "notes.txt: No such file or directory"
