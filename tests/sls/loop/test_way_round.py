"""Each system goes by what it reads from the store."""

import json
from contextlib import contextmanager

import pytest

import sls
from benchmarks.damage import damaged, language, text
from ims import ImsError, Store
from ims.drafts import DraftStep
from ims.views import VIEWS
from interfaces import ims_lrs
from lrs import Sentence, grammar_from_text
from lrs.grammar import Word
from lrs.requests import AddClass, AddRule, ChangeRule, MergeClasses, SplitClass, apply, in_numerals
from sls.settings import Settings
from tests.stores import connect
from tests.treebanks import planted_treebank

TWINS = grammar_from_text("""
start: det noun verb | article noun verb | det noun verb noun | article noun verb noun | start "and" start
det: "the" | "a"
article: "the" | "a"
noun: "owl" | "mouse" | "vole"
verb: "hunts" | "hides"
""")
TEXT = text(TWINS, 400, seed=1)


def learn(store, grammar=TWINS, sentences=TEXT, **cycle):
    settings = Settings(workers=1, cycle={"cycles": 1, "operations": ["identification"], **cycle})
    return sls.cycle(grammar, sentences, settings, store=store).grammar


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "ims.sqlite") as opened:
        yield opened


@pytest.fixture
def meddle(store, monkeypatch):
    """Has another connection run some SQL just before the nth reading of a cycle's draft."""

    def arrange(nth, action):
        reading, readings = DraftStep.reading, []

        @contextmanager
        def meddled(draft):
            readings.append(draft)
            if len(readings) == nth:
                with connect(str(store.path)) as connection:
                    action(connection)
            with reading(draft) as reader:
                yield reader

        monkeypatch.setattr(DraftStep, "reading", meddled)

    return arrange


def test_left_alone_the_twins_merge(store):
    assert set(learn(store).class_index) == {"start", "det", "noun", "verb"}


def test_the_next_grammar_follows_a_stored_statistic(store, meddle):
    of_coincidence = "tally = (SELECT id FROM ims_tally WHERE relation = 'coincidence')"
    meddle(1, lambda sql: sql.execute(f"DELETE FROM ims_cell WHERE first <> second AND {of_coincidence}"))
    assert learn(store).class_index == TWINS.class_index


def test_the_next_grammar_follows_a_stored_request(store, meddle):
    other = json.dumps([{"request": "AddRule", "left": 4, "right": [3, 4], "probability": 0.25}])
    meddle(2, lambda sql: sql.execute("UPDATE ims_change SET requests = ?", [other]))
    learned = learn(store)
    assert learned.class_index == TWINS.class_index
    assert ("article", "noun") in [rule.right for rule in learned.rules_of["noun"]]


def test_requests_are_stored_in_numerals(store):
    learn(store)
    [[request]] = [json.loads(row["requests"]) for row in store.sql("SELECT requests FROM requests")]
    assert [TWINS.names[numeral] for numeral in request["members"]] == ["det", "article"]


def test_numerals_reach_new_classes_and_leave_words_alone():
    requests = [
        AddClass("name", 9),
        AddRule("name", (Word("det"), "det"), 1.0),
        SplitClass("noun", "prey", (), (), 10),
        ChangeRule(1, ("name", "prey")),
        MergeClasses(("det", "article")),
    ]
    numbered = in_numerals(requests, TWINS)
    assert numbered[1:4] == (
        AddRule(9, (Word("det"), 2), 1.0),
        SplitClass(4, "prey", (), (), 10),
        ChangeRule(1, (9, 10)),
    )
    assert apply(TWINS, numbered) == apply(TWINS, requests)


@pytest.mark.parametrize("level", ["text", "trees", "semantic"])
def test_trying_the_stored_requests_afresh_gives_the_guards_own_grammar(level, monkeypatch):
    def learned():
        settings, true = Settings(workers=1, cycle={"cycles": 2}), language("svo")
        if level == "text":
            return sls.cycle(damaged(true, "all three", 1), text(true, 500, 1), settings)
        return sls.cycle(
            None, None, settings, trees=planted_treebank(300), level=level if level == "semantic" else None
        )

    usual, load = learned(), ims_lrs.load_requests
    assert any(stage.kept for stage in usual.history.stages)
    monkeypatch.setattr(ims_lrs, "load_requests", lambda *where: list(map(tuple, load(*where))))
    assert learned().grammar == usual.grammar


def test_the_store_has_the_connections_the_entropies_and_k(store):
    learn(store, k=0.75)
    [pair] = store.sql("SELECT relation, first, second, connection FROM connections")
    assert list(pair.values()) == ["coincidence", "det", "article", 2.0]
    assert store.sql("SELECT cycle, k FROM grammars ORDER BY version") == [
        {"cycle": 0, "k": None},
        {"cycle": 1, "k": 0.75},
    ]
    entropies = {row["class"]: row["entropy"] for row in store.sql("SELECT * FROM entropies")}
    assert entropies["noun"] == pytest.approx(1, abs=0.01)  # Its six places are alike.


def test_only_the_strongest_connections_are_kept(store, monkeypatch):
    monkeypatch.setattr("interfaces.acs_ims.MOST_CONNECTIONS", 3)
    true = language("svo")
    learn(store, true, text(true, 200, 1))
    monkeypatch.undo()
    learn(store, true, text(true, 200, 1))
    few, every = (
        store.sql(f"SELECT connection FROM connections WHERE run = {n} ORDER BY 1 DESC") for n in (1, 2)
    )
    assert few == every[:3] != every


def test_a_period_weighs_as_its_share_of_the_text_however_much_of_it_is_analysed(store):
    words = [Word(f"w{number}") for number in range(40)]
    listed = " | ".join(f'"{word.text}"' for word in words)
    grammar = grammar_from_text(f'start: a w | b w\na: "a"\nb: "b"\nw: {listed}\n')
    first, second = ([Sentence((head, word.text)) for word in words] for head in "ab")
    skipped = [Sentence(("b",) * 80)]  # As many words again, which are too long to be analysed.
    learn(store, grammar, first, cycles=0, operations=[], longest=9)
    sls.cycle(None, second + skipped, Settings(cycle={"cycles": 1}), store=store, resume=True)
    counts = store.sql("SELECT count FROM concatenation WHERE second = 'w' ORDER BY first")
    assert counts[1]["count"] == pytest.approx(2 * counts[0]["count"])


def everything(store):
    return {view: store.sql(f"SELECT * FROM {view}") for view in VIEWS if view != "runs"}


@pytest.mark.parametrize("stage", [1, 2])
def test_a_cycle_that_is_stopped_shows_nowhere_and_is_cleared_away(store, meddle, monkeypatch, stage):
    def stop(connection):
        raise KeyboardInterrupt

    learn(store, cycles=0)
    before, found = everything(store), sls.find("class:det", store)
    meddle(stage, stop)
    with pytest.raises(KeyboardInterrupt):
        sls.cycle(None, None, Settings(cycle={"cycles": 1}), store=store, resume=True)
    assert store.sql("SELECT id FROM ims_tally") and store.sql("SELECT cycles FROM runs") == [{"cycles": 0}]
    assert (everything(store), sls.find("class:det", store)) == (before, found)
    resumed = sls.cycle(store=store, resume=True).grammar
    with Store() as other:
        assert resumed == learn(other)
        for table in (
            "tally",
            "cell",
            "heading",
            "rule_use",
            "example",
            "clump",
            "member",
            "change",
            "entropy",
        ):
            assert store.sql(f"SELECT * FROM ims_{table}") == other.sql(f"SELECT * FROM ims_{table}")


def test_a_cycle_whose_draft_another_process_took_over_stops(store, meddle):
    def overtake(connection):
        with Store(store.path) as other:
            sls.cycle(store=other, resume=True)

    meddle(1, overtake)
    with pytest.raises(ImsError, match="another process has changed run 1"):
        learn(store)
    assert store.sql("SELECT cycles, finished FROM runs") == [{"cycles": 1, "finished": 1}]
