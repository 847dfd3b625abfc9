import pytest

from benchmarks.damage import text
from lrs import Analyst, Corpus, Parser
from sls.loop.classification import Classification
from sls.loop.evidence import Evidence


@pytest.fixture(scope="session")
def evidence():
    """The evidence for a grammar, in text that is drawn from another."""

    def gather(grammar, true=None, protect=()):
        sentences = text(true or grammar, 600, seed=1)
        statistics = Analyst(1).statistics(Parser(grammar), Corpus(sentences))
        return Evidence.of(Classification(grammar, statistics, sentences), protect)

    return gather
