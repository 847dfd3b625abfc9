"""A gap on the terminal, and asking what to do about it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from lrs.trees.brackets import to_brackets
from lrs.trees.spans import brackets_of, marked
from lrs.trees.tree import Tree, leaves
from sls.commands.output import say, show

if TYPE_CHECKING:
    from sls.levels.text.offers import Gap
    from sls.runs.propose import Answer


def show_gap(gap: Gap, title: str, draw: bool = False, out: Callable[[str], None] = show) -> None:
    """The tree before is repeated only where the example is another."""
    from lrs.trees.drawing import to_text

    def tree_lines(when: str, tree: Tree) -> None:
        out(f"     {when}:\n{to_text(tree)}" if draw else f"     {when + ':':7} {to_brackets(tree)}")

    out(f"{title}, in {gap.sentences:,} sentence{'s' * (gap.sentences != 1)}")
    last = None
    for number, each in enumerate(gap.alternatives, 1):
        out(f"  {number}. {each.key}  ({each.gain:,.0f} bits)")
        if each.before != last:
            out(f"     {_example(each.before, each.after)}")
            tree_lines("before", last := each.before)
        tree_lines("after", each.after)
    out("")


def _example(before: Tree, after: Tree) -> str:
    """With the smallest phrase marked that is new."""
    old, words = set(brackets_of(before)), leaves(after)
    new = [bracket for bracket in brackets_of(after) if bracket not in old]
    spans = [bracket[1:] for bracket in new if bracket.end - bracket.start > 1] or [
        bracket[1:] for bracket in new
    ]
    return marked(words, *min(spans, key=lambda span: span[1] - span[0])) if spans else " ".join(words)


def ask(gap: Gap) -> Answer:
    """On stderr, which leaves stdout to the results."""
    from sls.runs.propose import Answer

    show_gap(gap, "\nA gap", out=say)
    numbers = [str(number) for number in range(1, len(gap.alternatives) + 1)]
    choices = click.Choice([*numbers, "s", "v", "q"], case_sensitive=False)
    prompt = "Accept a number, (s)kip, (v)eto them all, or (q)uit"
    answer = click.prompt(prompt, "s", type=choices, show_choices=False, err=True)
    if answer in numbers:
        return Answer(gap.alternatives[int(answer) - 1])
    return Answer(None, tuple(each.key for each in gap.alternatives if answer == "v"), answer == "q")
