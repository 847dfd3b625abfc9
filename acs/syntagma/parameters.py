"""What a user may change before any phase."""

from typing import NamedTuple


class Parameters(NamedTuple):
    """Day's eight running parameters in his order, and the two levels of information.

    The notes give no defaults. These are the source's.
    """

    deviations: float = 5.0
    """1. The standard deviations above chance that make a collocation significant."""
    occurrences: int = 2
    """2. The fewest times that a significant collocation occurs."""
    shared: int = 4
    """3. The significant neighbours that a pair must share, on each side."""
    overlap: float = 20.0
    """4. The per cent of their significant neighbours that two classes must share to be united."""
    class_share: float = 2.0
    """5. The per cent of its uses that a class must spend in a context to glean it."""
    word_share: float = 1.0
    """6. The per cent of its uses that a word must spend in a context to be gleaned."""
    structure_share: float = 5.0
    """7. The per cent of their uses that two composites must spend side by side to form a structure."""
    context_share: float = 0.02
    """8. The fraction of its uses that a component must spend in the major context to be assimilated."""
    log_level: int = 1
    display_level: int = 1
