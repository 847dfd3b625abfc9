"""Sentences that cannot be read. All are named at once, so that one round of mending is enough."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple, TypeVar

from lrs.errors import LrsError

Item = TypeVar("Item")
MOST_NAMED = 500
"""A file with more is hardly of its format, and is read no further."""


class Fault(NamedTuple):
    """What a reader gives in place of a sentence."""

    file: str
    line: int
    cause: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}"


class BrokenText(LrsError):
    """The first fault in full, and where the others are."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        self.faults = faults
        places = (
            f"{file}:" + ", ".join(str(fault.line) for fault in own)
            for file, own in groupby(faults[1:MOST_NAMED], lambda fault: fault.file)
        )
        others = f". Also broken: {'; '.join(places)}" if len(faults) > 1 else ""
        more = " and more" if len(faults) > MOST_NAMED else ""
        super().__init__(f"{faults[0]}{others}{more}. Mend that, or go on without it by --skip-broken")

    def __reduce__(self) -> tuple[type, tuple[Sequence[Fault]]]:
        return BrokenText, (self.faults,)


def sound(items: Iterable[Item | Fault], skip: Callable[[Fault], None] | None = None) -> Iterator[Item]:
    """The items. A fault is handed to `skip`; without that, it is an error that names the later ones too."""
    remaining = iter(items)
    for item in remaining:
        if not isinstance(item, Fault):
            yield item
        elif skip:
            skip(item)
        else:
            later = (other for other in remaining if isinstance(other, Fault))
            raise BrokenText([item, *islice(later, MOST_NAMED)])
