"""`accept`: make changes that were offered, or refused, as a new version of their run."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ims.reader import Reader
from ims.records import Change, Run
from ims.store import Store
from ims.writer import Writer
from lrs.errors import LrsError
from lrs.grammar import Grammar, Symbol, Word, spell_rule
from lrs.requests import AddRule, Request, apply, from_json
from sls.errors import SlsError
from sls.loop.evidence import Edit
from sls.loop.vetoes import squeezed, vetoing
from sls.runs.history import COMMAND, last_run
from sls.runs.state import RunState, latest

_SYMBOL = re.compile(r'"((?:[^"\\]|\\.)+)"(i?)|(\S+)')


class Accepted(NamedTuple):
    """The newest grammar of a run."""

    grammar: Grammar
    run: Run
    version: int
    keys: list[str]


def accept(store: Store, changes: Sequence[str | int]) -> Accepted:
    """Make them all, or none. A change is a key, a request number, or any `add` of a rule."""
    if isinstance(changes, str) or not changes:
        raise SlsError("accept takes a list of one key or more")
    with store.reading() as reader:
        keys = [reader.key_of(change) if isinstance(change, int) else squeezed(change) for change in changes]
        if not (run := last_run(reader.runs())):
            raise SlsError(
                f"{store.name} has no grammar to change; `sls propose` or `sls {COMMAND}` gives it one"
            )
    with store.writing() as writer:
        state = latest(writer, run)
        if not state.grammar:
            raise SlsError(f"run {run.number} has no grammar yet")
        offered = _offered(writer, state)
        edits = [_edit(state.grammar, key, offered.get(key)) for key in dict.fromkeys(keys)]
        version = make(writer, state, edits)
    return Accepted(state.grammar, run, version, [edit.key for edit in edits])


def make(writer: Writer, state: RunState, edits: Sequence[Edit]) -> int:
    """An accepted rule is the user's own, which the loop never takes back."""
    grammar, vetoed = state.grammar, vetoing(state.settings.cycle.veto)
    assert grammar
    made = []
    for edit in edits:
        if vetoed(edit.key):
            raise SlsError(f"{edit.key} is vetoed; `sls veto --lift` allows it again")
        if edit.key in {f"add {spell_rule(rule.left, rule.right)}" for rule in grammar.rules}:
            raise SlsError(f"cannot {edit.key}: the grammar has that rule")
        requests = [
            replace(r, given=r.probability) if isinstance(r, AddRule) and not r.variant_of else r
            for r in edit.change
        ]
        try:
            grammar = apply(grammar, requests)
        except LrsError as error:
            raise SlsError(f"`{edit.key}` no longer fits the grammar: {error}") from None
        made.append(replace(edit, change=tuple(requests)))
    return state.add_edits(writer, made, "accept", "it was accepted", together=False)


def _offered(reader: Reader, state: RunState) -> dict[str, Change]:
    """The newest of each key, unless that was made and not undone."""
    found: dict[str, Change] = {}
    for entry in state.entries:
        if entry.cause == "undo":
            found = {key: change._replace(kept=False) for key, change in found.items()}
        found |= {squeezed(change.key): change for change in reader.changes(entry.step).values()}
    return found


def _edit(grammar: Grammar, key: str, change: Change | None) -> Edit:
    if change and change.requests and not change.kept:
        requests = tuple(map(from_json, change.requests))
        edit = Edit(change.operation, change.key, change.summary, requests, change.gain, source=change.source)
        return replace(edit, clump=tuple(change.clump), examples=tuple(change.examples))
    match key.split(" ", 3):
        case ["add", left, "->", right]:
            return Edit(
                "generation",
                key,
                f"add the rule {key[4:]}",
                (_rule(grammar, key, left, right),),
                0.0,
                source="the user",
            )
    raise SlsError(
        f"`{key}` was made already" if change and change.kept else f"the last run has not offered `{key}`"
    )


def _rule(grammar: Grammar, key: str, left: str, right: str) -> Request:
    """It gets half the probability of the class's average rule."""
    symbols: list[Symbol] = [
        name or Word(re.sub(r"\\(.)", r"\1", text), bool(any_case))
        for text, any_case, name in _SYMBOL.findall(right)
    ]
    for name in (left, *symbols):
        if isinstance(name, str) and name not in grammar.class_index:
            raise SlsError(f"cannot {key}: the grammar has no class {name}; a word goes in double quotes")
    return AddRule(left, tuple(symbols), 1 / (2 * len(grammar.rules_of[left]) + 1))
