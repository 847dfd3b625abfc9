"""What the report and the store say of semes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ims.records import Group, Size, Tally
from ims.records import Heading as Coordinate
from ims.report import Block, Heading, Mono, Paragraph, Table
from ims.store import Store
from lrs.semantic.fragments import spelled
from sls.constructs.records import construct_records
from sls.constructs.semes.job import Seme, Semology
from sls.constructs.semes.kernels import OPEN
from sls.settings import Settings

SHOWN = 25
MEMBERS = 6


def figures_of(found: Semology) -> dict[str, float]:
    """The main figures. The last four are means for a held-out tree, and are absent if there is none."""
    sizes = {
        "semes": len(found.semes),
        "sememes": len(found.sememes),
        "semotagmemes": len(found.semotagmemes),
    }
    costs = {"plain_bits": found.plain.bits, "bits": found.held_out.bits}
    costs |= {"plain_steps": found.plain.steps, "steps": found.held_out.steps}
    return sizes | (costs if found.plain.bits else {})


def summary(found: Semology) -> Paragraph:
    """The main figures in words."""
    text = "{semes:,} semes of several rules, {sememes:,} sememes and {semotagmemes:,} semotagmemes."
    if found.plain.bits:
        text += " A held-out tree takes {bits:.1f} bits in {steps:.1f} steps,"
        text += " against {plain_bits:.1f} bits in {plain_steps:.1f} steps by single rules."
    return Paragraph(text.format(**figures_of(found)))


def sections(found: Semology) -> list[Block]:
    """The commonest semes and identity classes."""
    rows = [(seme.uses, seme.tagmemes, Mono(spelled(seme.fragment))) for seme in found.semes[:SHOWN]]
    blocks: list[Block] = [Heading("Semes"), *([Table(("Uses", "Rules", "Seme"), rows)] if rows else [])]
    for title, classes in (("Sememes", found.sememes), ("Semotagmemes", found.semotagmemes)):
        listed = [
            (sum(s.uses for s in members), len(members), Mono(" ".join(_names(members[:MEMBERS]))))
            for members in classes[:SHOWN]
        ]
        blocks += [Heading(title), Table(("Uses", "Members", "Commonest"), listed)] if listed else []
    return [*blocks, summary(found)]


def record_semes(
    store: Store, found: Semology, settings: Settings, name: str = "", wrote: Sequence[str] = ()
) -> int:
    """Add a run, and return its number. `name` is the text's, and `wrote` holds its files' digests."""
    classes = {
        "seme": [found.semes] if found.semes else [],
        "sememe": found.sememes,
        "semotagmeme": found.semotagmemes,
    }
    groups = [
        Group("application", kind, _names(members), None, [seme.uses for seme in members])
        for kind, sets in classes.items()
        for members in sets
    ]
    records, bank = construct_records(found.steps), found.inventory.tagmemes.bank
    figures = {**records[-1].figures, **figures_of(found)}
    records[-1] = replace(records[-1], figures=figures, tallies=[_application(found)], groups=groups)
    return store.record(
        "semes",
        "semological",
        records,
        name=name,
        method=settings.semes.control,
        size=Size(len(bank.slices.sentences), int(bank.applications.words.sum())),
        settings=settings.semes.model_dump(mode="json") | {"wrote": list(wrote)},
        sections=sections(found),
    )


def _names(semes: Sequence[Seme]) -> list[str]:
    return [spelled(seme.fragment) for seme in semes]


def _application(found: Semology) -> Tally:
    """The applications that recur."""
    inventory = found.inventory
    first, place, second, counts = (array[inventory.applications[3] > 1] for array in inventory.applications)
    names = {
        number: spelled(found.seme(number).fragment) for number in sorted({*first.tolist(), *second.tolist()})
    }
    places = {
        above << 12 | at: Coordinate(
            names[above], place=inventory.tagmemes.semes[above][: at + 1].count(OPEN)
        )
        for above, at in zip(first.tolist(), place.tolist(), strict=True)
    }
    applied = {number: Coordinate(names[number]) for number in second.tolist()}
    numbers = {key: number for number, key in enumerate(places)}
    rows = np.array([numbers[key] for key in (first << 12 | place).tolist()], np.int64)
    headings = dict(enumerate(places.values()))
    return Tally(
        "application", headings, applied, rows, second, counts.astype(float), kinds=("place", "seme")
    )
