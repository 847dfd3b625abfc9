"""What the report and the store say of a run of Syntagma."""

from collections.abc import Sequence

from acs.syntagma.phases import Phase, Syntagma
from ims.records import Group, Size, Step
from ims.report import Block, Heading, Table
from ims.store import Store
from sls.settings import Settings

SHOWN = 12


def figures_of(phase: Phase) -> dict[str, float]:
    """How much has been classified, and under what parameters."""
    counts = {"classes": len(phase.classes), "structures": len(phase.structures)}
    classified = {"types": phase.types, "tokens": phase.tokens, "share": phase.share}
    return counts | classified | dict(zip(phase.parameters._fields[:8], phase.parameters, strict=False))


def sections(found: Syntagma) -> list[Block]:
    """The progress of the phases, then the classes and structures that the last one left."""
    last = found.phases[-1]
    progress = [
        (phase.title, len(phase.classes), len(phase.structures), phase.types, phase.tokens, phase.share)
        for phase in found.phases
    ]
    classes = [
        (entry.name, len(entry.words), sum(entry.words.values()), " ".join([*entry.words][:SHOWN]))
        for entry in last.classes
    ]
    tables = [
        Table(("After", "Classes", "Structures", "Types", "Tokens", "% of text"), progress, digits=1),
        Table(("Class", "Types", "Tokens", "Most frequent"), classes),
        Table(("Structure", "Uses"), [(entry.name, entry.uses) for entry in last.structures]),
    ]
    return [Heading("Syntagma"), *(table for table in tables if table.rows)]


def record_syntagma(
    store: Store, found: Syntagma, settings: Settings, name: str = "", wrote: Sequence[str] = ()
) -> int:
    """Add a run, a step to a phase. `name` is the text's, and `wrote` holds its files' digests."""
    return store.record(
        "syntagma",
        "lexical",
        list(map(_step, found.phases)),
        name=name,
        method=settings.syntagma.control,
        size=Size(*found.stream.size),
        settings=settings.syntagma.model_dump(mode="json") | {"wrote": list(wrote)},
        sections=sections(found),
    )


def _step(phase: Phase) -> Step:
    """The classes and structures after a phase."""
    groups = []
    for entry in phase.classes:
        members = entry.words | entry.structures
        groups.append(Group("concatenation", "class", list(members), entry.name, list(members.values())))
    for name, left, right, uses in phase.structures:
        groups.append(Group("concatenation", "structure", [left, right], name, [uses, uses]))
    return Step(figures_of(phase), groups=groups)
