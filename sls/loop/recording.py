"""The guard's verdicts, as the store keeps them."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from ims.records import Change
from sls.loop.guard import Verdict

Made = TypeVar("Made")


def changes_of(
    verdicts: Iterable[Verdict[Made]], requests: Callable[[Made], Iterable[str]] = lambda change: ()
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
            verdict.batch,
        )
        for verdict in verdicts
        for proposal in [verdict.proposal]
    ]
