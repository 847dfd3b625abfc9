"""Where word classes stand in the phrases between marks, and what that says of their constituents."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise

SELDOM = 0.25
"""A class that ends phrases less often than this, against chance, needs something after it."""
CLOSED = 0.4
"""A class is closed if it has fewer rare words than this, against chance."""
_EDGE = ""


class Habits:
    """Of phrases whose heads come first. `rare` says of each token of the sentences whether its word is."""

    def __init__(
        self,
        phrases: Sequence[Sequence[str]],
        sentences: Sequence[Sequence[str]],
        rare: Sequence[Sequence[bool]],
    ) -> None:
        self._pairs = Counter(pair for phrase in phrases for pair in pairwise([_EDGE, *phrase, _EDGE]))
        self._uses: Counter[str] = Counter()
        for (first, _), count in self._pairs.items():
            self._uses[first] += count
        self._total = self._uses.total()
        own = Counter(name for name, is_rare in zip(chain(*sentences), chain(*rare), strict=True) if is_rare)
        usual = own.total() / sum(map(len, sentences))
        self._open = {name for name, count in own.items() if count >= CLOSED * usual * self._uses[name]}

    def _attraction(self, first: str, second: str) -> float:
        return self._pairs[first, second] * self._total / (self._uses[first] * self._uses[second])

    def _begins(self, name: str) -> float:
        return self._attraction(_EDGE, name)

    def _ends(self, name: str) -> float:
        return self._attraction(name, _EDGE)

    def binds(self, first: str, second: str) -> bool:
        """Whether the two stay in one chunk. What begins phrases and can end one binds nothing."""
        is_free = self._begins(first) > 1 and self._ends(first) > SELDOM
        return (
            self._attraction(first, second) > 1
            and self._ends(second) > max(1, self._begins(second))
            and not is_free
        )

    def governs(self, name: str) -> bool:
        """Whether it opens phrases and is no function word. Its chunk is then no constituent."""
        return self._begins(name) > 1 and name in self._open

    def stands_alone(self, name: str) -> bool:
        """Whether it is often a phrase by itself, and so is not grouped with what follows."""
        return min(self._begins(name), self._ends(name)) > 1
