"""The alternatives of a changed class, in the user's order and among the user's comments."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator

from lrs.formats.lark.blocks import Item, Remark, flat_item
from lrs.formats.lark.layout import Row, Statement, comments_in
from lrs.formats.lark.plan import Plan, Written
from lrs.formats.lark.spelling import Spellings
from lrs.formats.notes import rule_note
from lrs.formats.weights import comment_weight
from lrs.grammar import Symbol


class Rewriting:
    """A rule is spelled out where the alternative that gave it stood, or else after its original."""

    def __init__(self, plan: Plan, name: str, symbols: Spellings) -> None:
        self.symbols = symbols
        self.rules = {rule.right: rule for rule in plan.grammar.rules_of[name]}
        covered = plan.covered(name)
        self.unwritten = {right: rule for right, rule in self.rules.items() if right not in covered}
        self.statements: dict[int, Statement] = {}
        self.on_line: dict[int, list[tuple[Written, bool]]] = defaultdict(list)
        for written, is_kept in zip(plan.written[name], plan.kept[name], strict=True):
            self.statements[written.statement.line] = written.statement
            self.on_line[written.row.line].append((written, is_kept))
        old = {right for written in plan.written[name] for right in written.alternative.expansions}
        self.copies: dict[int, list[tuple[Symbol, ...]]] = defaultdict(list)
        for right, rule in self.unwritten.items():
            if right not in old:
                self.copies[rule.line].append(right)

    def bodies(self, stays: Callable[[Row], bool]) -> dict[int, list[Item | Remark]]:
        """The entries of each of the class's statements, by its line. New rules go at the end of the last."""
        bodies = {
            line: [
                entry for row in statement.rows if row.pieces or stays(row) for entry in self._entries(row)
            ]
            for line, statement in self.statements.items()
        }
        bodies[max(bodies)] += [flat_item(rule, self.symbols) for rule in self.unwritten.values()]
        return bodies

    def _entries(self, row: Row) -> Iterator[Item | Remark]:
        if not row.pieces:
            yield Remark(row.text)
            return
        for (_, _, piece, alternative), is_kept in self.on_line[row.line]:
            if is_kept:
                rules = [self.rules[right] for right in alternative.expansions]
                text, note = piece.lstrip(" \t").rstrip(" \t\\\n"), rule_note(rules[0], "->" not in piece)
                yield Item(text, math.fsum([rule.probability for rule in rules]), row.line, note)
                continue
            for comment in comments_in(piece):
                if comment_weight(comment) is None:
                    yield Remark(comment, row=0)
            for right in alternative.expansions:
                if right in self.unwritten:
                    yield flat_item(self.unwritten.pop(right), self.symbols, row.line)
        if row.comment and row.weight is None:
            yield Remark(row.comment, row.line)
        for right in self.copies.pop(row.line, ()):
            yield flat_item(self.unwritten.pop(right), self.symbols)
