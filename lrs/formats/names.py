"""Names that a format can spell, for classes whose own names it cannot."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

_LONGEST = 40
_SIGN = re.compile(r"(?<=[\[,])[+-](?=\w)")
"""That of a feature: `V[+AUX]`."""


def identifier(name: str) -> str:
    """ASCII letters, digits and _, starting with a letter: `NP-SBJ` is NP_SBJ, and `,` is COMMA."""
    name = _SIGN.sub(lambda sign: "_plus_" if sign[0] == "+" else "_minus_", name)
    has_letters = any(map(str.isalnum, name))

    def spelled(found: re.Match[str]) -> str:
        character, words = found[0], unicodedata.name(found[0], "").split()
        if character.isalnum():
            return "".join(words[-1:])
        if has_letters:
            return "" if unicodedata.combining(character) else "_S" if character == "$" else "_"
        return "_".join(["", *words])

    letters = re.sub(r"[^A-Za-z0-9_]", spelled, unicodedata.normalize("NFKD", name))
    joined = "_".join(re.findall(r"[A-Za-z0-9]+", letters))[:_LONGEST]
    return joined if joined[:1].isalpha() else "C" + joined


class Taken(set[str]):
    """The names that are in use."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        super().__init__(names)
        self._numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def claim(self, wanted: str) -> str:
        """That name, or the first free one of `wanted_2`, `wanted_3` and so on. It is taken from now on."""
        name = wanted
        while name in self:
            name = f"{wanted}_{next(self._numbers[wanted])}"
        self.add(name)
        return name
