import json
from pathlib import Path

import pytest

GRAMMAR = """
start: np vp
np: noun | det noun | name
vp: verb np? adverb*
noun: "fish" | "swim" | "owls" | "duck"
verb: "fish" | "swim" | "duck" | "hunt"
name: "ann" | "duck"
det: "the" | "that" | "this"
pronoun: "that" | "this" | "it"
adverb: "well"
unused: "never"
"""
TEXT = "the owls hunt that fish\nthis duck swim well\nit the\nthe owls hunt\n"


@pytest.fixture
def experiment(sls):
    """Runs the command on a small grammar, and gives its results.json."""
    Path("g.lark").write_text(GRAMMAR)
    Path("t.tok").write_text(TEXT)

    def call(*arguments):
        outcome = sls("experiment", "--grammar", "g.lark", "--text", "t.tok", *arguments)
        assert outcome.status == 0, outcome.err
        return json.loads(Path("experiment/results.json").read_text("utf-8"))

    return call
