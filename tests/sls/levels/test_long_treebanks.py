import numpy as np
import pytest

import sls
from lrs.semantic import analysis
from lrs.trees import chunks
from lrs.trees.chunks import Chunks
from sls.levels.semantic.level import SemanticLevel
from sls.levels.trees.level import TreeLevel
from sls.loop import spool
from sls.settings import Settings
from tests.treebanks import planted_treebank

BANK = planted_treebank(300)


def shrink(monkeypatch):
    monkeypatch.setattr(chunks, "TREES", 32)
    monkeypatch.setattr(chunks, "IN_MEMORY", 2)
    monkeypatch.setattr(spool, "TREE_WORDS_IN_MEMORY", 0)
    monkeypatch.setattr(analysis, "DERIVED_WORDS", 1500)


def test_each_tree_is_found_in_its_chunk_and_only_the_first_chunks_stay(monkeypatch):
    shrink(monkeypatch)
    packed, wanted = Chunks(range(200), lambda some: np.array(list(some))), np.array([199, 3, 64, 31, 65])
    found = np.zeros_like(wanted)
    for chunk, own, at in packed.holding(wanted):
        found[at] = chunk[own]
    assert found.tolist() == wanted.tolist()
    assert [one is other for one, other in zip(packed, packed, strict=True)] == [True] * 2 + [False] * 5
    assert [len(own) for _, own, _ in packed.holding(wanted[:0])] == [0]


@pytest.mark.parametrize("kind", [TreeLevel, lambda periods: SemanticLevel(None, periods)])
def test_statistics_do_not_depend_on_the_chunks(kind, monkeypatch):
    def surveyed():
        level = kind([iter(BANK)])
        [(statistics, text)] = level.surveys(level.trial(level.starting_grammar()), 1)
        tables = [[column.tolist() for column in relation] for relation in statistics.relations]
        return statistics.score[:5], round(statistics.score.bits, 2), tables, list(text)

    whole = surveyed()
    shrink(monkeypatch)
    assert surveyed() == whole


@pytest.mark.parametrize("level", ["syntactic", "semantic"])
def test_a_run_learns_as_much_from_the_disk(level, monkeypatch):
    def bits():
        learned = sls.cycle(trees=BANK, level=level, settings=Settings(cycle={"cycles": 2}))
        return [record["bits_per_word"] for record in learned.history.records()]

    whole = bits()
    shrink(monkeypatch)
    assert bits() == pytest.approx(whole, rel=0.01) and whole[-1] < 0.98 * whole[0]
