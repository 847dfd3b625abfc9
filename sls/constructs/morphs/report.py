"""What the report and the store say of morphs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ims.records import Group, Size, Tally
from ims.records import Heading as Coordinate
from ims.records import Step as Record
from ims.report import Block, Heading, Mono, Paragraph, Table
from ims.store import Store
from sls.constructs.morphs.job import Morphology
from sls.constructs.morphs.segmentation import ROLES
from sls.constructs.records import construct_records
from sls.settings import Settings

SHOWN = 12
FEWEST_STORED = 2
"""The store has each pair of morphs that are adjacent in this many words."""


def figures_of(found: Morphology) -> dict[str, float]:
    """The main figures."""
    last = found.steps[-1]
    return {
        "words": len(found.segmentation),
        "morphs": len(found.morphs.uses),
        "morphemes": len(found.morphemes),
        "morphs_per_word": sum(map(len, found.segmentation.values())) / len(found.segmentation),
        "constructs": last.constructs,
        "entropy": last.entropy,
        "description_bits": last.description_bits,
    }


def summary(found: Morphology) -> Paragraph:
    """The main figures in a sentence."""
    text = (
        "{words:,} words hold {morphs:,} morphs ({morphs_per_word:.2f} to a word) of {morphemes:,} morphemes."
    )
    return Paragraph(text.format(**figures_of(found)))


def sections(found: Morphology) -> list[Block]:
    """The classes of constructs, and the commonest morphemes that have more than one morph."""
    rows = [(name, len(members), " ".join(members[:SHOWN])) for name, members, _ in _classes(found)]
    blocks: list[Block] = [
        Heading("Morphs"),
        summary(found),
        Table(("Class", "Constructs", "Commonest"), rows),
    ]
    if varying := [morpheme for morpheme in found.morphemes if len(morpheme.allomorphs) > 1]:
        listed = [
            (
                one.role,
                sum(one.uses),
                _some(one.allomorphs, " ~ "),
                _some(one.conditions, "; "),
                _some(one.examples, " "),
            )
            for one in varying[: 3 * SHOWN]
        ]
        blocks.append(
            Table(
                ("Role", "Uses", "Allomorphs", "Conditions", "Examples"),
                listed,
                f"{len(varying):,} morphemes have allomorphs",
            )
        )
    if found.morphophonemes:
        blocks.append(Table(("Morphophoneme",), [(Mono(" ~ ".join(one)),) for one in found.morphophonemes]))
    return blocks


def record_morphs(
    store: Store, found: Morphology, settings: Settings, name: str = "", wrote: Sequence[str] = ()
) -> int:
    """Add a run, and return its number. `name` is the text's, and `wrote` has its files' digests."""
    groups = [
        Group("concatenation", "class", members, title, uses) for title, members, uses in _classes(found)
    ]
    groups += [Group("concatenation", "morphophoneme", members) for members in found.morphophonemes]
    groups += [
        Group("concatenation", "morpheme", one.allomorphs, _marked(one.allomorphs[0], one.role), one.uses)
        for one in found.morphemes
        if sum(one.uses) > 1
    ]
    records: list[Record] = construct_records(found.steps)
    records[-1] = replace(records[-1], tallies=[_concatenation(found)], groups=groups)
    return store.record(
        "morphs",
        "morphological",
        records,
        name=name,
        method=settings.morphs.control,
        size=Size(len(found.segmentation), len(found.segmentation)),
        settings=settings.morphs.model_dump(mode="json") | {"seed": settings.seed, "wrote": list(wrote)},
        sections=sections(found),
    )


def _classes(found: Morphology) -> list[tuple[str, list[str], list[int]]]:
    """The name of each class, and its recurrent constructs with their uses, the commonest first."""
    entries = sorted(
        (entry for entry in found.lexicon.entries if entry.uses > 1), key=lambda entry: -entry.uses
    )
    classes = []
    for kind, role in sorted(enumerate(found.lexicon.roles), key=lambda pair: pair[1]):
        if own := [entry for entry in entries if entry.kind == kind]:
            members = ["".join(entry.units) for entry in own]
            classes.append((f"{ROLES[role]} class {kind + 1}", members, [entry.uses for entry in own]))
    return classes


def _concatenation(found: Morphology) -> Tally:
    morphs = found.morphs
    at = np.flatnonzero(~morphs.analysis.tokens.closes)
    cells, counts = np.unique(morphs.of_token[at] << 32 | morphs.of_token[at + 1], return_counts=True)
    rows, columns = np.divmod(cells[counts >= FEWEST_STORED], 1 << 32)
    firsts, seconds = (
        {
            morph: Coordinate(_marked(morphs.texts[morph], ROLES[morphs.roles[morph]]))
            for morph in np.unique(side).tolist()
        }
        for side in (rows, columns)
    )
    kept = counts[counts >= FEWEST_STORED].astype(float)
    return Tally("concatenation", firsts, seconds, rows, columns, kept, kinds=("morph", "morph"))


def _marked(text: str, role: str) -> str:
    return {"prefix": f"{text}-", "suffix": f"-{text}"}.get(role, text)


def _some(members: Sequence[str], between: str) -> str:
    return between.join(members[:SHOWN]) + (" …" if len(members) > SHOWN else "")
