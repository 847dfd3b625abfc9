"""A grammar while requests are carried out on it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from lrs.errors import LrsError
from lrs.grammar import Class, Grammar, Place, Rule, Symbol, Word, spell_rule

ClassName = str | int
"""A name or a numeral."""


class Draft:
    """Mutable, and private to one call of `requests.apply`. Weights are scaled to 1 only at the end."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.start = grammar.start
        self.classes = {entry.name: entry for entry in grammar.classes}
        self.rules = {rule.number: rule for rule in grammar.rules}
        self.last_number = grammar.last_rule_number
        self.last_numeral = grammar.last_numeral
        self.stated: set[int] = set()
        """The rules whose probabilities a request has fixed."""
        self.changed: set[str] = set()
        """The classes whose weights must be settled."""
        self.copies: dict[int, list[int]] = defaultdict(list)
        """A later split in the same batch replaces a place in the copies of its rule too."""
        self.found: dict[str, list[str]] = defaultdict(list)

    def finished(self) -> Grammar:
        """The new grammar."""
        self._settle()
        return replace(
            self.grammar,
            start=self.start,
            classes=tuple(map(self._with_found, self.classes.values())),
            rules=tuple(self.rules.values()),
            last_rule_number=self.last_number,
            last_numeral=self.last_numeral,
            notices=(),
        )

    def _with_found(self, entry: Class) -> Class:
        more = self.found.get(entry.name)
        return entry._replace(found=tuple(dict.fromkeys([*entry.found, *more]))) if more else entry

    def _name(self, called: ClassName) -> str:
        if called in self.classes:
            return str(called)
        if (
            isinstance(called, int)
            and (name := self.grammar.names.get(called, "")) in self.classes
            and self.classes[name].numeral == called
        ):
            return name
        for entry in self.classes.values():
            if entry.numeral == called:
                return entry.name
        raise LrsError(f"the grammar has no class {called}")

    def _rule(self, number: int) -> Rule:
        if number not in self.rules:
            raise LrsError(f"the grammar has no rule {number}")
        return self.rules[number]

    def _right(self, symbols: Iterable[Symbol | int]) -> tuple[Symbol, ...]:
        return tuple(self._name(symbol) if isinstance(symbol, str | int) else symbol for symbol in symbols)

    def _put(self, rule: Rule) -> None:
        self.rules[rule.number] = rule
        self.changed.add(rule.left)

    def _put_new(self, rule: Rule) -> int:
        self.last_number += 1
        self._put(rule._replace(number=self.last_number))
        return self.last_number

    def _state(self, number: int, probability: float) -> None:
        rule = self.rules[number]
        if not 0 < probability <= 1:
            raise LrsError(f"{spell_rule(rule.left, rule.right)}: {probability} is not a probability above 0")
        self._put(rule._replace(probability=float(probability)))
        self.stated.add(number)

    def add_class(self, entry: Class, start: bool = False) -> None:
        if entry.name in self.classes:
            if self.classes[entry.name].numeral == entry.numeral:
                return
            raise LrsError(f"the grammar already has a class {entry.name}")
        numeral = entry.numeral or self.last_numeral + 1
        if numeral <= self.last_numeral and any(old.numeral == numeral for old in self.classes.values()):
            raise LrsError(f"the grammar already has a class with the numeral {numeral}")
        self.last_numeral = max(self.last_numeral, numeral)
        self.classes[entry.name] = entry._replace(numeral=numeral)
        self.start = entry.name if start else self.start

    def delete_rule(self, number: int) -> None:
        self.changed.add(self._rule(number).left)
        del self.rules[number]

    def delete_class(self, target: ClassName) -> None:
        name = self._name(target)
        if name == self.start:
            raise LrsError(f"{name} is the start class, and cannot be deleted")
        del self.classes[name]
        for rule in [rule for rule in self.rules.values() if rule.left == name or name in rule.right]:
            self.delete_rule(rule.number)

    def rename(self, target: ClassName, new: str) -> None:
        old = self._name(target)
        if new in self.classes:
            raise LrsError(f"the grammar already has a class {new}")
        entries = (
            entry._replace(name=new) if entry.name == old else entry for entry in self.classes.values()
        )
        self.classes = {entry.name: entry for entry in entries}
        self._substitute({old}, new)

    def _substitute(self, old: set[str], new: str) -> None:
        for rule in list(self.rules.values()):
            if rule.left in old or not old.isdisjoint(rule.right):
                right = tuple(new if symbol in old else symbol for symbol in rule.right)
                self._put(rule._replace(left=new if rule.left in old else rule.left, right=right))
        if self.start in old:
            self.start = new

    def add_rule(
        self,
        left: ClassName,
        right: Iterable[Symbol | int],
        probability: float,
        given: float,
        variant_of: int | None,
        found: bool,
    ) -> None:
        model = Rule(0, "", (), 0.0) if variant_of is None else self._rule(variant_of)
        rule = model._replace(left=self._name(left), right=self._right(right))
        self._state(self._put_new(rule._replace(given=float(given))), probability)
        self.found[rule.left] += [word.text for word in rule.right if found and isinstance(word, Word)]

    def change_rule(
        self,
        number: int,
        right: Iterable[Symbol | int] | None,
        probability: float | None,
        superscripts: tuple[int, ...] | None,
        given: float | None,
    ) -> None:
        rule = self._rule(number)
        if right is not None:
            rule = rule._replace(right=self._right(right))
        if given is not None:
            rule = rule._replace(given=float(given))
        if superscripts is not None:
            rule = rule._replace(superscripts=superscripts)
        degree = sum(isinstance(symbol, str) for symbol in rule.right)
        if rule.superscripts and not len(set(rule.superscripts)) == len(rule.superscripts) == degree:
            raise LrsError(f"{spell_rule(rule.left, rule.right)} needs {degree} different superscripts")
        self._put(rule)
        if probability is not None:
            self._state(rule.number, probability)

    def merge(self, classes: Iterable[ClassName], shares: Sequence[float], name: str | None) -> None:
        members = [self._name(member) for member in classes]
        shares = shares or (1.0,) * len(members)
        if not 2 <= len(set(members)) == len(members) == len(shares) or min(shares) <= 0:
            raise LrsError("a merge takes two different classes or more, with a share above 0 for each")
        self._settle()
        share = dict(zip(members, shares, strict=True))
        for rule in [rule for rule in self.rules.values() if rule.left in share]:
            if len(rule.right) == 1 and rule.right[0] in share:  # It would become A → A, which says nothing.
                del self.rules[rule.number]
            else:
                scale = share[rule.left]
                self._put(rule._replace(probability=rule.probability * scale, given=rule.given * scale))
        kept, *others = members
        learned = all(self.classes[member].learned for member in members)
        self.classes[kept] = self.classes[kept]._replace(origins=tuple(members), learned=learned)
        for other in others:
            self.found[kept] += [*self.classes.pop(other).found, *self.found[other]]
        self._substitute(set(others), kept)
        if name not in (None, kept):
            self.rename(kept, str(name))

    def split(
        self,
        target: ClassName,
        subclass: str,
        places: Iterable[Place],
        weights: Iterable[tuple[int, float, float]],
        numeral: int | None,
        within: Iterable[tuple[ClassName, ClassName]],
        inline: bool | None,
    ) -> None:
        name = self._name(target)
        origin = self.classes[name]
        inline = origin.inline if inline is None else inline
        self.add_class(Class(numeral or 0, subclass, (name,), origin.label, inline, True))
        for number, position in places:
            if number not in self.rules and 0 < number <= self.last_number:
                continue  # An earlier request has deleted the rule, and the place with it.
            if self._rule(number).right[position : position + 1] != (name,):
                raise LrsError(f"rule {number} does not mention {name} at position {position}")
            for rule in [self.rules[n] for n in (number, *self.copies[number]) if n in self.rules]:
                if rule.right[position] != name:
                    continue  # This copy has a subclass there already.
                self._put(
                    rule._replace(right=(*rule.right[:position], subclass, *rule.right[position + 1 :]))
                )
        narrower: dict[Symbol, str] = {self._name(old): self._name(new) for old, new in within}
        listed = {number: (old, new) for number, old, new in weights}
        for rule in [rule for rule in self.rules.values() if rule.left == name]:
            old, new = listed.get(rule.number, (rule.probability, rule.probability))
            self.stated.discard(rule.number)
            if new > 0:
                right = tuple(narrower.get(symbol, symbol) for symbol in rule.right)
                copy = self._put_new(rule._replace(left=subclass, right=right, probability=float(new)))
                self.copies[rule.number].append(copy)
            self._put(rule._replace(probability=float(old)))

    def _settle(self) -> None:
        """Add up equal rules, drop those of weight 0, and scale each changed class to 1."""
        by_class: dict[str, list[Rule]] = defaultdict(list)
        for rule in self.rules.values():
            if rule.left in self.changed:
                by_class[rule.left].append(rule)
        for rules in by_class.values():
            stated = math.fsum(rule.probability for rule in rules if rule.number in self.stated)
            rest = math.fsum(rule.probability for rule in rules if rule.number not in self.stated)
            rest_scale = (1 - stated) / rest if rest and stated < 1 else 1.0
            total = stated + rest * rest_scale
            given = math.fsum(rule.given for rule in rules) or 1.0
            first: dict[tuple[Symbol, ...], Rule] = {}
            for rule in rules:
                if not rule.probability:
                    del self.rules[rule.number]
                    continue
                scale = 1.0 if rule.number in self.stated else rest_scale
                rule = rule._replace(probability=rule.probability * scale / total, given=rule.given / given)
                if twin := first.get(rule.right):
                    del self.rules[rule.number]
                    probability, joint = twin.probability + rule.probability, twin.given + rule.given
                    rule = twin._replace(probability=probability, given=joint)
                first[rule.right] = self.rules[rule.number] = rule
        self.stated.clear()
        self.changed.clear()
