"""In unspaced text, a rare string is seldom one word. The learner had too little evidence to cut it."""

from collections import Counter
from collections.abc import Mapping
from math import log

from sls.constructs.morphs.letters import LONGEST

Units = tuple[str, ...]

RARE, ROUNDS = 2, 2


class Recutting:
    """Cuts each rare string into other words, and new words as long as the recurrent ones are.

    That shows more words to recur, so it is done again with those.
    """

    def __init__(self, uses: Mapping[Units, int], rounds: int = ROUNDS) -> None:
        self._uses, self._total = uses, sum(uses.values())
        self._once = sum(count == 1 for count in uses.values()) + 1
        letters, lengths = Counter(unit for units in uses for unit in units), Counter[int]()
        size = letters.total() + 1
        self._letters, self._new_letter = {unit: count / size for unit, count in letters.items()}, 1 / size
        for units, count in uses.items():
            lengths[len(units)] += count * (count > 1)
        self._lengths = [(lengths[length] + 0.01) / (lengths.total() + 1) for length in range(LONGEST + 1)]
        after = Counter[Units]()
        for units, count in uses.items() if rounds > 1 else ():
            for word in self._likeliest(units):
                after[word] += count
        self._next = Recutting(after, rounds - 1) if after else None

    def words(self, units: Units) -> list[Units]:
        """Those that the string holds."""
        found = self._likeliest(units)
        return [word for part in found for word in self._next.words(part)] if self._next else found

    def _likeliest(self, units: Units) -> list[Units]:
        if self._uses.get(units, 0) > RARE:
            return [units]
        best: list[tuple[float, list[Units]]] = [(0.0, [])]
        for end in range(1, len(units) + 1):
            spelled, ways = 1.0, []
            for start in range(end - 1, max(end - LONGEST, 0) - 1, -1):
                spelled *= self._letters.get(units[start], self._new_letter)
                repeats = self._uses.get(units[start:end], 1) - 1 if end - start < len(units) else 0
                chance = (repeats + self._once * self._lengths[end - start] * spelled) / self._total
                ways.append((round(best[start][0] + log(chance), 9), start))
            score, start = max(ways)
            best.append((score, [*best[start][1], units[start:end]]))
        return best[-1][1]
