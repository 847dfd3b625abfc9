"""The order of operations in one cycle, as §7 plans it."""

from collections.abc import Callable, Iterator
from functools import cache

from interfaces.ims_acs.strategy import to_specialize
from sls.loop.evidence import Edit, Evidence
from sls.operations import generalization, generation, identification, specialization

Step = tuple[str, Callable[[Evidence], list[Edit]]]
"""The name by which the settings switch an operation, and the operation."""


def as_published(analysed: Evidence, k: float) -> Iterator[Step]:
    """Specialize the classes of low entropy, generate rules among the rest, and identify or generalize."""
    entropies = analysed.classification.entropies
    split = cache(lambda name: specialization.as_published(analysed, name))
    specialized = to_specialize(entropies, lambda name: split(name) is not None)
    stable = [name for name in analysed.grammar.class_index if name not in specialized]
    yield "specialization", lambda _: [proposal for name in specialized if (proposal := split(name))]
    yield "generation", lambda evidence: generation.as_published(evidence, stable)
    if k == 1:
        yield "identification", identification.as_published
    else:
        yield "generalization", lambda evidence: generalization.as_published(evidence, k)
