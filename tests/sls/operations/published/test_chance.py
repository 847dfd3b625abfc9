"""The paper subtracts no chance from a connection, at any level."""

import pytest

import acs.binary
import sls as library
from benchmarks.planted_semantics import planted_selection
from sls.settings import Settings

TREES = planted_selection(1, 150).sentences
WORDS = [stem + ending for stem in ("walk", "talk", "jump", "kick") for ending in ("", "s", "ed", "ing")]
RUNS = {
    "morphs": lambda settings: library.morphs(WORDS, settings),
    "semes": lambda settings: library.semes(TREES, settings),
    "semantic": lambda settings: library.cycle(trees=TREES, settings=settings, level="semantic"),
}


@pytest.mark.parametrize("name", RUNS)
def test_no_published_control_subtracts_chance(monkeypatch, name):
    asked, search = set(), acs.binary.gr_clumps

    def watched(connection, chance, **options):
        asked.add(chance)
        return search(connection, chance=chance, **options)

    monkeypatch.setattr(acs.binary, "gr_clumps", watched)
    published = {"control": "1965", "cycles": 1}
    sections = {"morphs": published | {"approach": "morphophonemic"}, "semes": published, "cycle": published}
    RUNS[name](Settings.model_validate(sections))
    assert asked == {False}
