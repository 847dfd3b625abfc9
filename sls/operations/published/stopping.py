"""When a run under the published control is over. The paper gives no rule, only the principle of §7."""

from sls.loop.level import STABLE, Ending, Judged, Round, T
from sls.settings.cycle import CycleSettings

MOST_CYCLES = 8
"""The plan may add classes for ever, so unless it is given a number of cycles it is stopped here."""


def ending(round: Round[T], turn: Judged[T], settings: CycleSettings) -> Ending | None:
    """Stable only if nothing is left to change and the entropy calls for no reorganization."""
    first, now = round.past[0].entropy, round.classification.entropy
    adapting = turn.start.description_bits < (1 - settings.tolerance) * round.given.description_bits
    if not (turn.batches or adapting):
        risen = f"the entropy has risen from {first:.2f} to {now:.2f}, and no operation finds a change"
        return Ending("stalled", risen) if now > first else STABLE
    if settings.cycles is None and len(round.past) >= MOST_CYCLES:
        return Ending("stalled", f"it has not come to rest in {MOST_CYCLES} cycles")
    return None
