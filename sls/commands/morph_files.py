"""The files of `morphs`: segmentations, morphemes and lexicons."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

from lrs.decoding import filled_lines
from sls.commands.inputs import own_encoding
from sls.errors import SlsError

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

    from sls.morphology.lexicon import Lexicon
    from sls.morphology.morphemes import Morpheme

MAX_LEXICON_BYTES = 500_000_000


def segmentation_text(segmentation: Mapping[str, Sequence[str]]) -> str:
    """Lines of `word TAB morphs separated by spaces`."""
    return "".join([f"{word}\t{' '.join(morphs)}\n" for word, morphs in segmentation.items()])


def morphemes_text(morphemes: Iterable[Morpheme]) -> str:
    """Lines of `role TAB allomorphs separated by spaces TAB their uses`."""
    return "".join(
        [f"{role}\t{' '.join(morphs)}\t{' '.join(map(str, uses))}\n" for role, morphs, uses in morphemes]
    )


def read_segmentation(path: str | Path, encoding: str | None = None) -> list[tuple[str, ...]]:
    """The pieces of each line: `word TAB morphs`, or words between spaces, as for unspaced text."""
    found, tabbed = [], None
    for number, line in filled_lines(path, own_encoding(path, encoding)):
        word, tab, rest = line.partition("\t")
        if not tab and (parted := _parted(line)):
            word, tab, rest = parted
        tabbed = bool(tab) if tabbed is None else tabbed
        pieces = tuple((rest.partition("\t")[0] if tab else word).split())
        if bool(tab) != tabbed or (tab and "".join(pieces) != "".join(word.split())):
            wanted = "`word TAB morphs`, with morphs that join into the word" if tabbed or tab else "no tab"
            raise SlsError(
                f"{path}:{number}: expected {wanted}, on every line or none, and found {line[:40]!r}"
            )
        found.append(pieces)
    if not found:
        raise SlsError(f"{path}: the file lists no words")
    return found


def _parted(line: str) -> tuple[str, str, str] | None:
    """A spreadsheet may have put a comma or a semicolon for the tab."""
    found = re.fullmatch(r"([^\s,;]+)([,;])(.+)", line)
    return (found[1], found[2], found[3]) if found and found[1] == "".join(found[3].split()) else None


def read_lexicon(path: str | Path) -> Lexicon:
    """A lexicon that `morphs --save` wrote."""
    from pydantic import ValidationError

    from sls.morphology.lexicon import Lexicon

    if Path(path).stat().st_size > MAX_LEXICON_BYTES:
        raise SlsError(f"{path}: a lexicon holds at most {MAX_LEXICON_BYTES:,} bytes")
    try:
        return Lexicon.model_validate_json(Path(path).read_bytes().removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["loc"] == ("version",):
            raise SlsError(f"{path}: this lexicon needs a later release of SLS") from None
        cause = ": ".join([*map(str, fault["loc"][:1]), fault["msg"]])
        raise SlsError(f"{path}: this is not a lexicon from `morphs --save` ({cause})") from None
