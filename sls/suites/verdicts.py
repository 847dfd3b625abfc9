"""`test`: which items of a suite a grammar gets right, and which it got right before."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lrs.analysis.parser import Parser
from lrs.analysis.parses import Analysis
from lrs.grammar import Grammar
from lrs.refined.parser import RefinedParser, refined_parser
from lrs.text.sentence import Sentence
from lrs.trees.spans import ANY, Bracket, brackets_of
from sls.errors import SlsError
from sls.suites.openness import open_classes
from sls.suites.reading import Item, items_of


class Verdict(NamedTuple):
    """An item under one grammar."""

    item: Item
    analysis: Analysis
    missing: tuple[Bracket, ...]
    """The item's brackets that its best tree lacks."""
    before: "Verdict | None" = None

    @property
    def passed(self) -> bool:
        """A starred item passes if it has no parse, or not these brackets. One that is skipped never does."""
        is_accepted = bool(self.analysis.trees) and not self.missing
        return is_accepted == self.item.grammatical and not self.analysis.skipped

    @property
    def change(self) -> str | None:
        """gained, lost, more ambiguous or less ambiguous, beside the grammar before."""
        if not self.before:
            return None
        if self.passed != self.before.passed:
            return "gained" if self.passed else "lost"
        now, then = self.analysis.parses, self.before.analysis.parses
        return (
            None
            if not (now and then) or now == then
            else "more ambiguous"
            if now > then
            else "less ambiguous"
        )


def test(
    grammar: Grammar,
    suite: Iterable[Item | str] | str,
    against: Grammar | None = None,
    *,
    guess: bool = True,
    language: str | None = None,
    workers: int | None = None,
) -> list[Verdict]:
    """The verdict on each item. A suite is its items, its lines or its text."""
    given = (
        suite.splitlines()
        if isinstance(suite, str)
        else list(suite)
        if isinstance(suite, Iterable)
        else [suite]
    )
    items = [item for item in given if isinstance(item, Item)]
    lines = [line for line in given if isinstance(line, str)]
    if len(given) not in (len(items), len(lines)):
        raise SlsError("a suite is its text, its lines, or the items that sls.read_suite gives")
    items = items or items_of(enumerate(lines, 1), grammar)

    def under(rules: Grammar) -> list[Verdict]:
        return verdicts(refined_parser(rules, guess) or Parser(rules, guess), items, True, language, workers)

    found = under(grammar)
    return (
        [now._replace(before=then) for now, then in zip(found, under(against), strict=True)]
        if against
        else found
    )


test.__test__ = False  # type: ignore[attr-defined]  # Or pytest would collect it from whatever imports it.


def verdicts(
    parser: Parser | RefinedParser,
    items: Sequence[Item],
    totals: bool = False,
    language: str | None = None,
    workers: int | None = 1,
) -> list[Verdict]:
    """A label binds only in a grammar that has it. No word is guessed into a closed class."""
    if isinstance(parser, Parser):
        parser = parser.guessing(open_classes(parser.grammar))
    labels = {entry.label or entry.name for entry in parser.grammar.classes}
    sentences = [Sentence(item.tokens, item.line, language=language) for item in items]
    found = []
    for item, analysis in zip(
        items, parser.parse_all(sentences, totals=totals, workers=workers), strict=True
    ):
        own = set(brackets_of(analysis.tree)) if analysis.tree else set()
        own |= {bracket._replace(label=ANY) for bracket in own}
        missing = (b for b in item.brackets if (b if b.label in labels else b._replace(label=ANY)) not in own)
        found.append(Verdict(item, analysis, tuple(missing)))
    return found
