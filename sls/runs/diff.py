"""`diff`: what differs between two grammars."""

from typing import NamedTuple

from ims.reader import Reader
from ims.store import Store
from interfaces.ims_lrs import load_grammar
from lrs.grammar import Grammar, Rule, spell_rule
from sls.errors import SlsError
from sls.runs.history import COMMAND


class Difference(NamedTuple):
    """One class or rule that is not the same in both."""

    kind: str
    """start, class or rule."""
    event: str
    """added, deleted, changed or reweighted."""
    number: int | None
    old: str | None
    new: str | None
    old_probability: float | None = None
    new_probability: float | None = None
    origins: tuple[str, ...] = ()
    """The classes that a class was split from, or that were merged in it."""


def diff(
    old: int | Grammar | None = None,
    new: int | Grammar | None = None,
    store: Store | None = None,
) -> list[Difference]:
    """Compare two grammars, or versions in the store. By default they are the ends of the last run."""
    if isinstance(old, Grammar) and isinstance(new, Grammar):
        return _differences(old, new, False)
    if store is None:
        raise SlsError("a store is needed to find a version in")
    with store.reading() as reader:
        numbered = [side for side in (old, new) if isinstance(side, int)]
        runs = {reader.entry(version).run for version in numbered} or {reader.run(None, COMMAND).number}
        ends = _versions(reader, min(runs))
        sides = ends[0] if old is None else old, ends[-1] if new is None else new
        before, after = (load_grammar(reader, side) if isinstance(side, int) else side for side in sides)
    return _differences(before, after, len(runs) == 1 and all(isinstance(side, int) for side in sides))


def _versions(reader: Reader, run: int) -> list[int]:
    versions = [entry.version for entry in reader.entries(run) if entry.version and entry.cause != "syntax"]
    if not versions:
        raise SlsError(f"run {run} has no grammar yet")
    return versions


def _differences(old: Grammar, new: Grammar, one_run: bool) -> list[Difference]:
    """Rules are matched by their sides. Within a run, those that are left are matched by permanent number."""
    found = [] if old.start == new.start else [Difference("start", "changed", None, old.start, new.start)]
    for entry in old.classes:
        if entry.name not in new.class_index:
            found.append(Difference("class", "deleted", entry.numeral, entry.name, None))
    for entry in new.classes:
        if entry.name not in old.class_index:
            found.append(Difference("class", "added", entry.numeral, None, entry.name, origins=entry.origins))
        elif entry.origins and entry.origins != old.classes[old.class_index[entry.name]].origins:
            found.append(
                Difference("class", "changed", entry.numeral, entry.name, entry.name, origins=entry.origins)
            )
    by_sides = {rule[1:3]: rule for rule in old.rules}
    new_sides = {rule[1:3] for rule in new.rules}
    gone = {rule.number: rule for rule in old.rules if rule[1:3] not in new_sides}
    for rule in new.rules:
        if before := by_sides.get(rule[1:3]):
            if before.probability != rule.probability:
                found.append(_of_rule("reweighted", rule.number, before, rule))
        elif one_run and rule.number in gone:
            found.append(_of_rule("changed", rule.number, gone.pop(rule.number), rule))
        else:
            found.append(_of_rule("added", rule.number, None, rule))
    return found + [_of_rule("deleted", number, rule, None) for number, rule in gone.items()]


def _of_rule(event: str, number: int, old: Rule | None, new: Rule | None) -> Difference:
    before, after = (spell_rule(rule.left, rule.right) if rule else None for rule in (old, new))
    probabilities = old.probability if old else None, new.probability if new else None
    return Difference("rule", event, number, before, after, *probabilities)
