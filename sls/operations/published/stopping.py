"""When a run under the published control is over. The paper gives no rule, only the principle of §7."""

import numpy as np

from sls.loop.evidence import Evidence
from sls.loop.level import STABLE, Ending, Judged, Round, T
from sls.settings.cycle import CycleSettings

MOST_CYCLES = 8
"""The plan may split and merge for ever, so unless it is given a number of cycles it is stopped here."""


def ending(round: Round[T], turn: Judged[T], settings: CycleSettings) -> Ending | None:
    """Stable only if nothing is left to change, and the entropy calls for no reorganization."""
    evidence = Evidence.of(round.classification)
    for proposal in (verdict.proposal for verdict in turn.verdicts if verdict.kept):
        if reason := collapse(evidence, [str(name) for name in proposal.touches]):
            return Ending("degenerate", reason)
    now = round.classification.entropy
    lowest = min((figures.entropy for figures in round.past[1:]), default=now)
    risen = [f"the entropy has risen from {lowest:.2f} to {now:.2f}"] * (now > lowest)
    adapting = turn.start.description_bits < (1 - settings.tolerance) * round.given.description_bits
    if not (turn.batches or adapting):
        return Ending("stalled", f"{risen[0]}, and no operation finds a change") if risen else STABLE
    if settings.cycles is None and len(round.past) >= MOST_CYCLES:
        return Ending("stalled", ", and ".join([*risen, f"it has not come to rest in {MOST_CYCLES} cycles"]))
    return None


def collapse(evidence: Evidence, merged: list[str]) -> str | None:
    """Why a merge leaves no grammar to speak of, if it does: most constituents now have one class.

    Nothing is lost by merging classes that are coextensive, unused, or split from one.
    """
    uses = {name: count for name, count in evidence.uses.items() if name not in evidence.morphs}
    members = [name for name in merged if name in uses]
    families = {evidence.family[name]: name for name in reversed(members) if uses[name]}
    apart = [evidence.grammar.class_index[name] for name in families.values()]
    share = sum(uses[name] for name in members) / (sum(uses.values()) or 1)
    if share <= 0.5 or len(np.unique(evidence.classification.frequency[np.ix_(apart, apart)])) <= 1:
        return None
    classes = len(evidence.grammar.classes)
    return f"{len(members)} of its {classes} classes became one, which takes {share:.0%} of all constituents"
