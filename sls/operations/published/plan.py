"""The order of a cycle's operations (§7)."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from interfaces.ims_acs.strategy import to_specialize
from sls.loop.evidence import Edit, Evidence
from sls.operations.published.generation import generated
from sls.operations.published.merging import generalized, identified
from sls.operations.published.specialization import specialized

Step = tuple[str, Callable[[Evidence], list[Edit]]]
"""The name by which the settings switch an operation, and the operation."""


def as_published(analysed: Evidence, k: float) -> Iterator[Step]:
    """Specialize the classes of low entropy, generate rules among the rest, and identify or generalize.

    A class that may not change, such as a stem class, takes no place in the order: it would stop it.
    """
    entropies = analysed.classification.entropies
    free = {name: entropy for name, entropy in entropies.items() if name not in analysed.frozen}
    split = cache(partial(specialized, analysed))
    unstable = to_specialize(free, lambda name: split(name) is not None)
    stable = [name for name in analysed.grammar.class_index if name not in unstable]
    yield "specialization", lambda _: [proposal for name in unstable if (proposal := split(name))]
    yield "generation", partial(generated, stable=stable)
    yield ("identification", identified) if k == 1 else ("generalization", partial(generalized, k=k))
