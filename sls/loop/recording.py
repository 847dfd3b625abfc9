"""The guard's verdicts, as the store keeps them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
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
            proposal.source,
        )
        for verdict in verdicts
        for proposal in [verdict.proposal]
    ]


def accounts(examined: Mapping[str, str], verdicts: Sequence[Verdict[Made]]) -> dict[str, str]:
    """What each operation examined, with what came of it: above all, why it changed nothing."""
    found = {}
    for name in dict.fromkeys([*examined, *(verdict.proposal.operation for verdict in verdicts)]):
        own = [verdict for verdict in verdicts if verdict.proposal.operation == name]
        kept = sum(verdict.kept for verdict in own)
        reasons = Counter(verdict.reason.partition(", in a batch")[0].partition(":")[0] for verdict in own)
        if kept:
            outcome = f"Kept {kept:,} of {len(own):,}."
        elif own:
            outcome = f"Kept none of {len(own):,}. The commonest reason: {reasons.most_common(1)[0][0]}."
        else:
            outcome = "Nothing would repay its bits."
        account = examined.get(name, "")
        if account.startswith("nothing"):
            found[name] = f"Examined {account}."
        else:
            found[name] = f"Examined {account}. {outcome}" if account else outcome
    return found
