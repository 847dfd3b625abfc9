import json
import re
import shlex
from dataclasses import replace
from itertools import pairwise

import pytest

import sls as library
from benchmarks.damage import language, text
from sls.bench.bundled import BUNDLED
from sls.operations.published import stopping
from sls.settings import Settings
from tests.docs.pages import DOCS, blocks
from tests.grammars import grammar


def last_step(true, **cycle):
    settings = Settings.model_validate({"cycle": {"control": "1965", **cycle}})
    return library.cycle(true, text(true, 300, seed=1), settings).history.stages[-1].entry


def test_a_run_with_nothing_to_change_is_stable():
    assert last_step(language("svo"), operations=["specialization"]).ending == "stable"


def test_a_run_whose_entropy_has_risen_is_not_stable():
    last = last_step(language("svo"), operations=["generation"])
    before, after = re.search(r"risen from (\S+) to (\S+),", last.reason).groups()
    assert (last.ending, last.stable) == ("stalled", False) and float(before) < float(after)


def test_a_run_that_uses_up_its_cycles_is_not_stable(monkeypatch):
    monkeypatch.setattr(stopping, "MOST_CYCLES", 1)
    last = last_step(language("svo"), operations=["generation"])
    assert (last.cycle, last.ending) == (1, "stalled")
    assert last_step(language("svo"), operations=["generation"], cycles=1).ending is None


def test_merging_the_broad_grammar_into_its_start_class_is_degenerate(sls):
    path = BUNDLED / "six-paragraphs.txt"
    outcome = sls("cycle", "--grammar", "english.lark", "--text", path, "--control", "1965")
    said = " ".join(outcome.out.split())
    assert "The run is degenerate" in said and "is stable" not in said


@pytest.mark.parametrize(
    ("merged", "collapses"),
    [("a b", False), ("a c", False), ("a b c", True), ("a c d", True), ("c d", False)],
)
def test_a_collapse_is_a_merge_of_unlike_classes_that_take_most_constituents(evidence, merged, collapses):
    rules = "s -> a b a b a b c d 1\na -> x 1 | y 1\nb -> x 1 | y 1\nc -> x 1\nd -> z 1"
    assert bool(stopping.collapse(evidence(grammar(rules)), merged.split())) == collapses


def test_a_grammar_that_was_itself_learned_may_collapse(evidence):
    given = grammar("s -> a b a b 1\na -> x 1 | y 1\nb -> x 1")

    def collapse(origins):
        classes = (c._replace(learned=True, origins=origins * (c.name == "b")) for c in given.classes)
        return stopping.collapse(evidence(replace(given, classes=tuple(classes))), ["a", "b"])

    assert collapse(origins=()) and not collapse(origins=("a",))


def test_sql_shows_what_chose_each_operation_on_the_centers_grammar(sls):
    examples = (block.replace("\\\n", "") for block in blocks(DOCS / "control.md", "console"))
    _, steps, splits, made = (sls(*shlex.split(line)[2:], "--json").records for line in examples)
    assert {row["operation"] for row in made} == {
        "specialization",
        "generation",
        "identification",
        "generalization",
    }
    for before, step in pairwise(steps):
        assert (step["k"] < 1) == (step["entropy"] > before["entropy"])

    stems = {"N/S", "N/Y", "N/ES", "A/E", "A/ER", "V/E", "V/ED", "V/Y", "V/STRNG", "V/STRNG/E"}
    passed = [row["entropy"] for row in splits if not row["key"] and row["class"] not in stems]
    assert max(row["entropy"] for row in splits if row["key"]) <= min(passed)
    stored = {row["members"] for row in sls("sql", "select members from clumps", "--json").records}
    for row in made:
        assert set(re.split(", [⌢←], ", ", ".join(json.loads(row["clump"])))) <= stored
