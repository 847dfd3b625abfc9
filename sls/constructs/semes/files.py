"""The file of sememes: lines of `sememe TAB seme TAB uses`."""

from __future__ import annotations

import re
import unicodedata
from typing import TYPE_CHECKING

from lrs.errors import LrsError
from lrs.text.decoding import filled_lines, own_encoding
from lrs.trees.tree import Tree
from sls.errors import SlsError

if TYPE_CHECKING:
    from sls.constructs.semes.job import Semology

_LINE = re.compile(r"([^\s(,;]+)[\s,;]+(\(.*\))(?:[\s,;]+\d+)?")


def sememes_text(found: Semology) -> str:
    """Each identity class under its number. Then each seme of several rules that is in none, on its own."""
    from lrs.semantic.fragments import spelled

    classes = found.sememes + found.semotagmemes
    taken = {seme for members in classes for seme in members}
    classes += [[seme] for seme in found.semes if seme not in taken]
    return "".join(
        f"{number}\t{spelled(seme.fragment)}\t{seme.uses}\n"
        for number, members in enumerate(classes, 1)
        for seme in members
    )


def read_sememes(path: str, encoding: str | None = None) -> list[list[Tree]]:
    """The semes of each sememe. The uses may be left out."""
    from lrs.semantic.fragments import fragment_of, places

    sememes: dict[str, list[Tree]] = {}
    for number, line in filled_lines(path, own_encoding(path, encoding)):
        if not (found := _LINE.fullmatch(line)):
            raise SlsError(f"{path}:{number}: expected `sememe TAB seme TAB uses`, and found {line[:40]!r}")
        try:
            seme = fragment_of(found[2])
        except LrsError as error:
            raise SlsError(f"{path}:{number}: {error}") from None
        members = sememes.setdefault(unicodedata.normalize("NFKC", found[1]), [])
        if members and (seme.label, places(seme)) != (members[0].label, places(members[0])):
            raise SlsError(
                f"{path}:{number}: the semes of one sememe need the same class and the same places"
            )
        members.append(seme)
    if not sememes:
        raise SlsError(f"{path}: the file lists no semes")
    return list(sememes.values())
