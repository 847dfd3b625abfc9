"""The construct-builder's cycles, as the store keeps them."""

from collections.abc import Iterable

from ims import records
from sls.constructs.builder import Step
from sls.loop.recording import changes_of

MOST_CHANGES = 500
"""The store has this many changes of each cycle: those that gained or would have lost the most."""


def construct_records(steps: Iterable[Step]) -> list[records.Step]:
    """The figures and the changes of each cycle."""
    return [
        records.Step(
            {
                "constructs": step.constructs,
                "entropy": step.entropy,
                "description_bits": step.description_bits,
            },
            changes=changes_of(sorted(step.verdicts, key=lambda verdict: -abs(verdict.gain))[:MOST_CHANGES]),
        )
        for step in steps
    ]
