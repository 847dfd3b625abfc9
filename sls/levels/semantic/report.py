"""What the report says of a semantic grammar."""

from collections import Counter
from itertools import islice

from ims.report import Block, Heading, Mono, Paragraph, Table
from lrs.grammar import Grammar, Word
from lrs.semantic.tagmemes import Tagmeme
from sls.levels.semantic.uses import semantic_classes

MOST_CLASSES = 60
MOST_MEMBERS = 7


def semantic_sections(semantics: Grammar) -> list[Block]:
    """The classes that the syntax does not have, and the rules whose places were renamed."""
    classes = semantic_classes(semantics)
    sisters = Counter(label for _, label in {(one.name, one.label) for one in classes})
    new = [one for one in classes if sisters[one.label] > 1]
    if not new:
        return [Heading("Semantic classes"), Paragraph("The trees show no class that the syntax lacks.")]
    blocks: list[Block] = [Heading("Semantic classes")]
    for title, of_words in (("Classes of words", True), ("Classes of constructions", False)):
        chosen = [one for one in new if (one.degree == 0) == of_words]
        rows = [
            (
                Mono(one.name),
                one.degree,
                " | ".join(map(_right, islice(one.members, MOST_MEMBERS))),
                Mono(one.place or ""),
            )
            for one in sorted(chosen[:MOST_CLASSES], key=lambda one: (one.label, one.name, one.degree))
        ]
        caption = title + (
            f": the {MOST_CLASSES} commonest of {len(chosen):,}" if chosen[MOST_CLASSES:] else ""
        )
        blocks += (
            [Table(("Class", "Degree", "Most telling members", "Commonest place"), rows, caption)]
            if rows
            else []
        )
    renamed = [
        (
            Mono(one.name),
            Mono(rule.name),
            Mono(" ".join(other.name for other in one.members if not other.superscripts)),
        )
        for one in classes
        for rule in one.members
        if rule.superscripts
    ]
    caption = "Places with the same name correspond. Without superscripts, they are named from left to right."
    return blocks + (
        [Table(("Class", "Renamed rule", "To agree with"), renamed[:MOST_CLASSES], caption)]
        if renamed
        else []
    )


def _right(rule: Tagmeme) -> str:
    return " ".join(symbol.text if isinstance(symbol, Word) else symbol for symbol in rule.right)
