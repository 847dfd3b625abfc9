"""Every kind of run, with its real learner."""

from pathlib import Path

import pytest

from tests.sls.runs.conftest import Desk, scheduler
from tests.sls.runs.toy import GRAMMAR

TREES = "".join(
    f"(S (NP (P {subject})) (VP (V {verb}{number}) (NP (P {object}))))\n"
    for subject in ("she", "he")
    for verb in ("saw", "met")
    for number in range(12)
    for object in ("her", "him")
)


@pytest.fixture
def real(sls):
    Path("t.mrg").write_text(TREES)
    return Desk(sls, "ims.sqlite")


@pytest.mark.parametrize(
    "evidence",
    [
        "--text t.mrg",
        "--trees t.mrg",
        "--trees t.mrg --level semantic",
        "--grammar g.lark --text a.tok --level semantic",
    ],
)
def test_a_resumed_run_ends_in_the_same_bytes(real, evidence):
    real(f"cycle {evidence} --cycles 2 --out whole.lark")
    real(f"cycle {evidence} --cycles 0")
    real("cycle --resume --cycles 1")
    real(f"cycle {evidence} --resume --cycles 2 --dry-run")
    real(f"cycle {evidence} --resume --cycles 2 --out parts.lark")
    assert Path("whole.lark").read_bytes() == Path("parts.lark").read_bytes()
    first, second = real.rows("SELECT level, cycles, periods FROM runs")
    assert first == second
    assert real.rows("SELECT DISTINCT level FROM application") == [first[:1]]


def test_a_semantic_run_takes_no_syntactic_grammar_for_an_edit(real):
    assert "grammar" in real("cycle --text a.tok --level semantic", status=2).err
    real("cycle --grammar g.lark --text a.tok --level semantic --cycles 0")
    Path("g.lark").write_text(GRAMMAR + 'adverb: "fast"\n')
    real("cycle --resume --grammar g.lark", status=2)
    assert real.rows("SELECT run, cause FROM grammars ORDER BY version") == [(1, "syntax"), (1, "start")]


def test_a_dask_scheduler_gives_the_same_bytes(real):
    with scheduler() as address:
        real("cycle --grammar g.lark --text a.tok --cycles 1 --scheduler", address)
    real("cycle --grammar g.lark --text a.tok --cycles 1")
    assert Path("g.run1.lark").read_bytes() == Path("g.run2.lark").read_bytes()


def test_held_out_trees_that_cannot_be_derived_have_no_bits_per_word(sls, tmp_path):
    (tmp_path / "train.mrg").write_text("".join(f"(S (N owl{n}) (V hoots))\n" for n in range(9)))
    (tmp_path / "dev.mrg").write_text("(S (V hoots) (N owl1))\n")
    outcome = sls("cycle", "--trees", "train.mrg", "--dev", "dev.mrg", "--json")
    assert {(record["coverage"], record["bits_per_word"]) for record in outcome.records} == {(0, None)}
    assert "coverage 0.0% held out" in outcome.err
