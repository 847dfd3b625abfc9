import pytest

from benchmarks.damage import text
from lrs import Analyst, Corpus, Parser
from sls.operations.analysis import Analysis
from sls.operations.evidence import Evidence


@pytest.fixture(scope="session")
def evidence():
    """The evidence for a grammar, in text that is drawn from another."""

    def gather(grammar, true=None, protect=()):
        sentences = text(true or grammar, 600, seed=1)
        statistics = Analyst(1).statistics(Parser(grammar), Corpus(sentences))
        return Evidence.of(Analysis(grammar, statistics, sentences), protect)

    return gather
