"""Names and counts as reports spell them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ims.report import Bars


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 class`, `2,000 classes`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(names: Sequence[str], most: int | None = None) -> str:
    """The names, or the first of them and how many more there are."""
    if most is None or len(names) <= most + 1:
        return ", ".join(names)
    return f"{', '.join(names[:most])} and {len(names) - most:,} more"


def named(names: Sequence[str], chosen: Iterable[int]) -> list[str]:
    """The names of some objects."""
    return [names[position] for position in chosen]


def spanned(values: Sequence[int]) -> str:
    """`2–14`, or `3`, or nothing."""
    return "–".join(map(str, sorted({min(values), max(values)}))) if values else ""


def size_bars(name: str, caption: str, x_label: str, y_label: str, sizes: Iterable[int]) -> Bars:
    """How often each size occurs."""
    counts = sorted(Counter(map(int, sizes)).items())
    return Bars(name, caption, x_label, y_label, [size for size, _ in counts], [count for _, count in counts])
