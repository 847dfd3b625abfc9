"""Whether a line break with no stop before it ends a sentence, or only wraps it.

Wrapping fills its lines. So a line that is far from full was ended on purpose: it is a heading, an item of a
list, or a sentence in a text that has one to a line.
"""

import re
from itertools import accumulate, pairwise

_NARROWEST = 40
"""Nobody wraps to less, so shorter lines tell nothing by being full."""
_JOINING = tuple(",;:—–-，、")
_ITEM = re.compile(r"(?:[-*•‣–]|\(?\d{1,2}[.)]|\(?[a-z]\)) ")


class LineBreaks:
    """Judges each passage by what the text has shown so far."""

    def __init__(self) -> None:
        self._width = 0
        self._ended = self._wrapped = 0

    def end_paragraph(self) -> None:
        """The next may have another width. That a paragraph's last line ended its sentence shows nothing."""
        self._ended -= bool(self._width and self._ended)
        self._width = 0

    def starts(self, passage: str, starts: list[int], is_ended: bool) -> list[int]:
        """The starts of sentences, with those added that only a line break shows."""
        lines = passage[:-1].split("\n")
        self._width = width = max(self._width, *map(len, lines))
        stops = {start + (passage[start] == " ") for start in starts[1:]}
        ends = [end - 1 for end in accumulate(len(line) + 1 for line in lines)]
        unmarked = [
            (end, *pair) for end, pair in zip(ends, pairwise(lines), strict=False) if end not in stops
        ]
        filled = [len(line) + 1 + len(below.partition(" ")[0]) for _, line, below in unmarked]
        is_wrapped = width >= _NARROWEST and sum(filled) > 0.85 * width * len(filled)
        has_inner_stops = not stops.issubset(ends)
        is_list = not (has_inner_stops or is_wrapped) and (
            not (is_ended or stops or lines[-1].endswith(_JOINING))
            or (len(lines) > 2 and len({line[0].islower() for line in lines}) == 1)
        )
        self._ended += is_ended + len(lines) - 1 - len(unmarked)
        self._wrapped += sum(size > 0.8 * width for size in filled) * (not is_list)
        is_lined = self._ended > 2 * self._wrapped + 2
        items = sum(bool(_ITEM.match(line)) for line in lines)
        added = []
        for (end, line, below), size in zip(unmarked, filled, strict=True):
            goes_on, is_small = line.endswith(_JOINING), below[0].islower()
            if is_lined:
                is_end = (size <= 0.8 * width or is_list) and not (goes_on and is_small)
            else:
                is_end = not goes_on and (is_list or (2 * size < width >= _NARROWEST and not is_small))
            if is_end or (_ITEM.match(below) and (items > 1 or line.endswith(":"))):
                added.append(end)
        return sorted({*starts, *added})
