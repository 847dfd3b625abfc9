"""The report's account of where the rules came from: one diagram, and the rules that it gave."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from ims.report import Block, Branch, Code, Diagram, Heading, Mono, Paragraph, Table
from ims.report.wording import counted
from lrs.grammar import JOIN, Grammar, spell_rule
from lrs.text.sentence import Sentence
from lrs.trees.tree import Tree
from sls.experiment.diagrams import rules_in

LEGIBLE = 10
"""The most tokens whose diagram fits a page."""


def from_the_diagrams(diagrams: Sequence[Sentence], grammar: Grammar, conventions: str) -> Iterator[Block]:
    """The section."""
    shown = specimen(diagrams)
    assert shown.tree
    rules = dict.fromkeys(rules_in(shown.tree))
    columns: tuple[list[Mono], list[Mono]] = [], []
    for left, right in rules:
        columns[not any(isinstance(symbol, str) for symbol in right)].append(Mono(spell_rule(left, right)))
    has_joins = any(JOIN in rule.right for rule in grammar.rules)
    yield Heading("The grammar")
    yield Paragraph(
        "The Center drew a diagram of each sentence, and then compiled the rules from the diagrams. So it is "
        f"here: {counted(len(diagrams), 'diagram')} gave {counted(len(grammar.rules), 'rule')} in "
        f"{counted(len(grammar.classes), 'class', 'classes')}, with no word but their own."
        + " The strings below are whole words, so a class of bound stems is never found."
        * has_joins
    )
    has_endings = any(JOIN in right for _, right in rules)
    caption = "One of the diagrams." + " A hyphen marks a morph that joins the one before it." * has_endings
    yield drawn("diagram", caption, shown.tree)
    caption = f"Each node gives a rule. This diagram gave {len(rules):,}."
    yield Table(["Rules that have classes", "Words and stems"], list(zip_longest(*columns)), caption)
    if conventions:
        yield Heading("How the diagrams were drawn", 3)
        yield Code(conventions)


def specimen(sentences: Sequence[Sentence]) -> Sentence:
    """The first of the longest that fit a page, or else of the shortest."""
    return min(
        sentences, key=lambda sentence: (len(sentence.tokens) > LEGIBLE, abs(LEGIBLE - len(sentence.tokens)))
    )


def drawn(name: str, caption: str, tree: Tree) -> Diagram:
    """A tree as a figure."""

    def branch(node: Tree | str, joined: bool) -> Branch:
        if isinstance(node, str):
            return Branch("-" * joined + node)
        parts = pairwise((JOIN.value if joined else "", *node.children))
        return Branch(
            node.label, [branch(part, before == JOIN.value) for before, part in parts if part != JOIN.value]
        )

    return Diagram(name, caption, branch(tree, False))
