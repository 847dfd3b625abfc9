"""The guard's verdicts, as the store keeps them."""

from collections.abc import Callable, Iterable
from typing import Any

from ims.records import Change
from sls.guard import Verdict


def changes_of(
    verdicts: Iterable[Verdict[Any]], requests: Callable[[Any], Iterable[str]] = lambda change: ()
) -> list[Change]:
    """Each verdict with its evidence. `requests` spells a proposal's change as JSON texts."""
    return [
        Change(
            proposal.operation,
            proposal.key,
            proposal.summary,
            verdict.kept,
            verdict.gain,
            verdict.reason,
            proposal.clump,
            proposal.examples,
            tuple(requests(proposal.change)),
        )
        for verdict in verdicts
        for proposal in [verdict.proposal]
    ]
