import pytest

from lrs.analysis.statistics import Score
from sls.levels.text.stopping import at_rest
from sls.loop.level import Figures


def figures(parsed, shuffled):
    score = Score(sentences=100, parsed=parsed)
    return Figures(score, score, 0.0, 0.0, shuffled / 100)


@pytest.mark.parametrize(
    ("first", "last", "kind"),
    [
        ((10, 0), (90, 10), "stable"),
        ((10, 0), (30, 10), "stalled"),
        ((10, 5), (99, 95), "degenerate"),
        ((90, 90), (99, 95), "stable"),
    ],
)
def test_a_run_at_rest_is_named_by_what_parses_in_order_and_shuffled(first, last, kind):
    assert at_rest(figures(*first), figures(*last), {}).kind == kind
