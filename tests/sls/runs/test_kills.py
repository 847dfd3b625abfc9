"""The real learner, stopped in real processes."""

import itertools
import os
import subprocess
import sys
from pathlib import Path

from tests.sls.runs.toy import GRAMMAR

ROOT = Path(__file__).resolve().parents[3]


def test_a_kill_an_interrupt_or_a_full_disk_loses_nothing(tmp_path, location):
    words = [("the", "a"), ("owl", "mouse", "<b>"), ("hunts", "hides"), ("", "the owl", "a mouse", "a owl")]
    (tmp_path / "g.lark").write_text(GRAMMAR)
    (tmp_path / "a.tok").write_text("".join(" ".join(line) + "\n" for line in itertools.product(*words)) * 3)
    ways = (
        ["kill", "--postgres", os.environ["SLS_TEST_POSTGRES"]]
        if "://" in location
        else ["kill", "interrupt", "disk"]
    )
    arguments = ["--grammar", tmp_path / "g.lark", "--text", tmp_path / "a.tok", "--cycles", "2"]
    line = [sys.executable, "-m", "benchmarks.kills", "--kills", "2", "--how", *ways, "--", *arguments]
    done = subprocess.run(line, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.stdout.splitlines()[-1:] == ["0 failed"], done.stdout + done.stderr
