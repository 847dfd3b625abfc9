"""In unspaced text, a string that occurs once is seldom one word. The learner had no reason to cut it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import log

from sls.constructs.morphs.letters import LONGEST

Units = tuple[str, ...]


class Recurrent:
    """Cuts such a string into the words that recur, and new words as long as those are."""

    def __init__(self, uses: Mapping[Units, int]) -> None:
        self._uses, self._total = uses, sum(uses.values())
        self._once = sum(count == 1 for count in uses.values()) + 1
        letters = Counter(unit for units in uses for unit in units)
        size = letters.total() + 1
        self._letters, self._new_letter = {unit: count / size for unit, count in letters.items()}, 1 / size
        lengths = Counter(len(units) for units, count in uses.items() if count > 1)
        self._lengths = [(lengths[length] + 0.01) / (lengths.total() + 1) for length in range(LONGEST + 1)]

    def lengths(self, units: Sequence[str]) -> list[int]:
        """Those of the words of the likeliest analysis."""
        best: list[tuple[float, list[int]]] = [(0.0, [])]
        for end in range(1, len(units) + 1):
            spelled, ways = 1.0, []
            for start in range(end - 1, max(end - LONGEST, 0) - 1, -1):
                spelled *= self._letters.get(units[start], self._new_letter)
                repeats = self._uses.get(tuple(units[start:end]), 1) - 1
                chance = (repeats + self._once * self._lengths[end - start] * spelled) / self._total
                ways.append((round(best[start][0] + log(chance), 9), start))
            score, start = max(ways)
            best.append((score, [*best[start][1], end - start]))
        return best[-1][1]
