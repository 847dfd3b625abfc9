"""The files of `morphs`: segmentations, morphemes and lexicons."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from acs.delimited import cells_of, delimited_rows
from lrs.text.decoding import filled_lines, own_encoding
from sls.constructs.morphs.scores import Pieces
from sls.errors import SlsError
from sls.words.files import TITLE_LINES

if TYPE_CHECKING:
    from sls.constructs.morphs.lexicon import Lexicon
    from sls.constructs.morphs.morphemes import Morpheme

MAX_LEXICON_BYTES = 500_000_000
_HEADER = re.compile(
    r'"?(word|token|form)s?"? *[\t,;] *"?(morph|segment|analys)\w*"?([\t,;].*)?', re.IGNORECASE
)


def segmentation_text(segmentation: Mapping[str, Sequence[str]]) -> str:
    """Lines of `word TAB morphs separated by spaces`."""
    return "".join([f"{word}\t{' '.join(morphs)}\n" for word, morphs in segmentation.items()])


def morphemes_text(morphemes: Iterable[Morpheme]) -> str:
    """Lines of `role TAB allomorphs TAB their uses TAB their conditions TAB an example of each`."""
    rows = (
        (
            one.role,
            " ".join(one.allomorphs),
            " ".join(map(str, one.uses)),
            "; ".join(one.conditions),
            " ".join(one.examples),
        )
        for one in morphemes
    )
    return "".join(["\t".join(row) + "\n" for row in rows])


def read_segmentation(path: str | Path, encoding: str | None = None) -> list[tuple[str, ...]]:
    """The pieces of each line: `word TAB morphs`, or words between spaces, as for unspaced text."""
    return [Pieces.of(word, pieces) for _, word, pieces in _segmented(path, encoding)]


def read_cuts(path: str | Path, encoding: str | None = None) -> list[tuple[int, str, tuple[str, ...]]]:
    """The same with each line's number and word. A list with no cut at all is a mistake."""
    cuts = list(_segmented(path, encoding))
    if all(len(pieces) == 1 for _, _, pieces in cuts):
        raise SlsError(f"{path}: no word of it is cut; write `word TAB morphs separated by spaces`")
    return cuts


def read_predictions(path: str | Path, encoding: str | None = None) -> dict[str, tuple[str, ...]]:
    """The same by word. A word that is cut in two ways has no one score."""
    found: dict[str, tuple[str, ...]] = {}
    for number, word, pieces in _segmented(path, encoding):
        if found.setdefault(word, pieces) != pieces:
            raise SlsError(f"{path}:{number}: {word[:40]!r} is already cut as {' '.join(found[word])[:60]!r}")
    return found


def _segmented(path: str | Path, encoding: str | None) -> Iterator[tuple[int, str, tuple[str, ...]]]:
    """The number, word and pieces of each line below the header, if there is one."""
    lines = list(filled_lines(path, own_encoding(path, encoding)))
    headers = (at for at, (_, line) in enumerate(lines[:TITLE_LINES], 1) if _HEADER.fullmatch(line))
    lines = lines[next(headers, 0) :]
    if not lines:
        raise SlsError(f"{path}: the file lists no words")
    separator = _separator([line for _, line in lines])
    if not separator:
        yield from ((number, "".join(line.split()), tuple(line.split())) for number, line in lines)
        return
    for at, cells in delimited_rows((line for _, line in lines), separator, str(path)):
        number, line = lines[at - 1]
        if row := _row(cells):
            yield number, *row
        else:
            wanted = "`word TAB morphs`, in that order and with morphs that join into the word"
            raise SlsError(f"{path}:{number}: expected {wanted}, and found {line[:40]!r}")


def _separator(lines: Sequence[str]) -> str | None:
    """A spreadsheet may have put a comma or a semicolon for the tab. Plain text has those too."""
    if any("\t" in line for line in lines):
        return "\t"
    for mark in ",;":
        if 2 * sum(bool(_row(cells_of(line, mark) or [line], True)) for line in lines[:100]) >= len(
            lines[:100]
        ):
            return mark
    return None


def _row(cells: Sequence[str], either_order: bool = False) -> tuple[str, tuple[str, ...]] | None:
    """The word and its morphs, if they agree. Further columns are ignored."""
    word, pieces = cells[0].split(), "".join(cells[1:2]).split()
    agree = pieces and "".join(pieces) == "".join(word) and (either_order or len(pieces) >= len(word))
    return (" ".join(word), tuple(pieces)) if agree else None


def read_lexicon(path: str | Path) -> Lexicon:
    """A lexicon that `morphs --save` wrote."""
    from pydantic import ValidationError

    from sls.constructs.morphs.lexicon import Lexicon

    if Path(path).stat().st_size > MAX_LEXICON_BYTES:
        raise SlsError(f"{path}: a lexicon holds at most {MAX_LEXICON_BYTES:,} bytes")
    try:
        return Lexicon.model_validate_json(Path(path).read_bytes().removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["loc"] == ("version",) and isinstance(fault["input"], int) and fault["input"] > 2:
            raise SlsError(f"{path}: this lexicon needs a later release of SLS") from None
        cause = ": ".join([*map(str, fault["loc"][:1]), fault["msg"]])
        raise SlsError(f"{path}: this is not a lexicon from `morphs --save` ({cause})") from None
