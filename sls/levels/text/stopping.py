"""How a guarded run on raw text ends."""

from collections.abc import Mapping

from sls.loop.level import STABLE, Ending, Figures

LOW_COVERAGE = 0.6
"""A grammar that comes to rest below this has not found its balance, but is stuck."""
MOST_SHUFFLED = 0.75
"""A grammar has stopped telling sentences from heaps of words if it has come to parse this share of them."""


def at_rest(first: Figures, last: Figures, accounts: Mapping[str, str]) -> Ending:
    """The ending of a run that no longer changes. `accounts` are those of its last cycle."""
    before, now = first.shuffled_coverage or 0.0, last.shuffled_coverage or 0.0
    if now >= MOST_SHUFFLED > 2 * before:
        return Ending("degenerate", f"{now:.0%} of shuffled sentences parse, where {before:.0%} did")
    if (coverage := last.training.coverage) < LOW_COVERAGE:
        cause = (
            f"generation examined {accounts['generation']}"
            if "generation" in accounts
            else "generation is off"
        )
        return Ending("stalled", f"only {coverage:.0%} of the sentences parse, and {cause}")
    return STABLE
