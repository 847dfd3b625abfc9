"""A feature grammar as a plain one.

The classes are the categories that the rules can make, working up from the words, with no feature filled in
that the words leave open. So each tree of the feature grammar is exactly one tree of the plain one.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from lrs import limits
from lrs.errors import LrsError
from lrs.formats.features.structures import (
    TYPE,
    Frozen,
    Node,
    atoms_of,
    depths,
    frozen,
    name_of,
    reached,
    thawed,
    unify,
)
from lrs.formats.features.syntax import FeatureRule, read_rules
from lrs.formats.gathering import Alternative, Finding, Gathering
from lrs.formats.names import Taken
from lrs.grammar import Source, Symbol, Word


@dataclass(eq=False)
class _Place:
    """A category on a right side. It bears on the rest of its rule only through the nodes that they share."""

    rule: "_Rule"
    pattern: Frozen
    """Its category, and then those nodes."""
    shared: list[int]
    """Where they are among the roots of the rule's frame."""
    atoms: dict[str, str]
    fillers: dict[Frozen, list[str]] = field(default_factory=dict)
    """The classes that fit it, by what they make of those nodes."""


class _Rule:
    def __init__(self, rule: FeatureRule) -> None:
        self.line, self.right, self.is_applied = rule.line, rule.right, False
        below = [symbol for symbol in rule.right if isinstance(symbol, Node)]
        reach = [reached([category]) for category in below]
        sharers = Counter(node for nodes in (reached([rule.left]), *reach) for node in nodes)
        shared = {node: at for at, node in enumerate((n for n in sharers if sharers[n] > 1), 1)}
        self.frame = frozen([rule.left, *shared])
        self.places = []
        for category, nodes in zip(below, reach, strict=True):
            own = [node for node in nodes if node in shared]
            pattern = frozen([category, *own])
            self.places.append(_Place(self, pattern, [shared[node] for node in own], atoms_of(pattern)))


Made = tuple[_Rule, tuple[Frozen, ...]]
"""A rule, with what fills each of its places."""


def read_features(source: Source) -> Gathering:
    """The classes and rules that a .fcfg file stands for."""
    start, rules = read_rules(source)
    if not rules:
        raise LrsError(f"{source.name}: the grammar has no rules")
    start = start or FeatureRule(rules[0].line, rules[0].left, (rules[0].left,))
    return _Expansion(source, rules, start).draft()


class _Expansion:
    def __init__(self, source: Source, rules: list[FeatureRule], start: FeatureRule) -> None:
        self._source, self._rules = source, list(map(_Rule, rules))
        self._start = _Rule(start._replace(left=Node({})))
        self._steps = limits.MAX_FEATURE_STEPS + 10 * len(source.text)
        self._names: dict[Frozen, str] = {}
        self._made: dict[str, list[Made]] = {}
        self._taken = Taken()
        self._new: deque[Frozen] = deque()
        self._places: dict[str | None, list[_Place]] = defaultdict(list)
        for rule in (*self._rules, self._start):
            for place in rule.places:
                self._places[place.atoms.get(TYPE)].append(place)
        for rule in self._rules:
            if not rule.places:
                self._apply(rule, rule.frame, ())
        while self._new:
            self._offer(self._new.popleft())

    def _offer(self, category: Frozen) -> None:
        """Try a new class in every place. What is new to a place is tried with all that fills the others."""
        atoms = atoms_of(category)
        for kind in (atoms[TYPE], None) if TYPE in atoms else list(self._places):
            for place in self._places[kind]:
                self._spend(1, place.rule)
                if any(atoms.get(feature, atom) != atom for feature, atom in place.atoms.items()):
                    continue
                self._spend(len(place.pattern[1]) + len(category[1]), place.rule)
                pattern, *shared = thawed(place.pattern)
                if unify([(pattern, thawed(category)[0])]):
                    fillers = place.fillers.setdefault(effect := frozen(shared), [])
                    fillers.append(self._names[category])
                    if len(fillers) == 1 and place.rule is not self._start:
                        for frame, effects in self._completions(place, effect):
                            self._apply(place.rule, frame, effects)

    def _completions(self, new: _Place, effect: Frozen) -> Iterator[tuple[Frozen, tuple[Frozen, ...]]]:
        rule = new.rule
        others = [place for place in rule.places if place is not new]
        partial: list[tuple[Frozen, dict[_Place, Frozen]]] = [(rule.frame, {})]
        for place in [new, *others] if all(place.fillers for place in others) else ():
            partial = [
                (further, chosen | {place: each})
                for frame, chosen in partial
                for each in ([effect] if place is new else place.fillers)
                if (further := self._filled(frame, place, each))
            ]
        for frame, chosen in partial:
            if chosen:
                yield frame, tuple(chosen[place] for place in rule.places)

    def _filled(self, frame: Frozen, place: _Place, effect: Frozen) -> Frozen | None:
        self._spend(2 * (len(frame[1]) + len(effect[1])) + len(place.rule.places), place.rule)
        roots = thawed(frame)
        return (
            frozen(roots)
            if unify(zip((roots[at] for at in place.shared), thawed(effect), strict=True))
            else None
        )

    def _apply(self, rule: _Rule, frame: Frozen, effects: tuple[Frozen, ...]) -> None:
        rule.is_applied, category = True, frozen(thawed(frame)[:1])
        self._spend(len(frame[1]), rule)
        if category not in self._names:
            self._spend(4 * len(category[1]), rule)
            for feature, depth in depths(category).items():
                if depth > limits.MAX_FEATURE_DEPTH:
                    raise LrsError(
                        f"{self._source.name}:{rule.line}: {feature.strip()} grows without bound, "
                        f"past a depth of {limits.MAX_FEATURE_DEPTH}; only finite features are read"
                    )
            self._names[category] = self._taken.claim(name_of(category))
            self._new.append(category)
        self._made.setdefault(self._names[category], []).append((rule, effects))

    def _spend(self, steps: int, rule: _Rule) -> None:
        self._steps -= steps
        if self._steps >= 0:
            return
        values: dict[str, set[object]] = defaultdict(set)
        for category in list(self._names)[-1000:]:
            features = thawed(category)[0].content
            for feature, value in features.items() if isinstance(features, dict) else ():
                values[feature].add(frozen([value]))
        values.pop(TYPE, None)
        widest = max(values, key=lambda feature: len(values[feature]), default="none").strip()
        raise LrsError(
            f"{self._source.name}:{rule.line}: the features combine in too many ways to expand, with "
            f"{len(self._names):,} classes so far; the one with most values is {widest}"
        )

    def draft(self) -> Gathering:
        """In the order of the file."""
        draft = Gathering(self._source)
        helpers: dict[tuple[str, ...], str] = {}

        def one_of(place: _Place, members: list[str]) -> str:
            """Classes that a place does not tell apart stand under one, which trees leave out."""
            key = tuple(sorted(members))
            if len(key) > 1 and key not in helpers:
                name = helpers[key] = self._taken.claim("_" + _common_name([forms[each] for each in key]))
                draft.notes[name], draft.lines[name] = {"inline": True}, place.rule.line
                draft.alternatives[name] = [
                    Alternative({(each,): 1.0}, None, place.rule.line) for each in key
                ]
            return helpers.get(key, key[0])

        forms = {name: category for category, name in self._names.items()}
        [root] = self._start.places
        if not root.fillers:
            raise LrsError(
                f"{self._source.name}:{self._start.line}: "
                f"no rule can make the start category {name_of(root.pattern)}"
            )
        draft.start = one_of(root, [name for names in root.fillers.values() for name in names])
        for name in sorted(
            self._made, key=lambda name: (min(rule.line for rule, _ in self._made[name]), name)
        ):
            made = sorted(self._made[name], key=lambda each: each[0].line)
            draft.lines[name], draft.alternatives[name] = made[0][0].line, []
            rights: dict[tuple[Symbol, ...], int] = {}
            for rule, effects in made:
                classes = (
                    one_of(p, p.fillers[effect]) for p, effect in zip(rule.places, effects, strict=True)
                )
                right = tuple([each if isinstance(each, Word) else next(classes) for each in rule.right])
                rights.setdefault(right, rule.line)
            draft.alternatives[name] += [
                Alternative({right: 1.0}, None, line) for right, line in rights.items()
            ]
        draft.findings += dict.fromkeys(self._idle(rule) for rule in self._rules if not rule.is_applied)
        return draft

    def _idle(self, rule: _Rule) -> Finding:
        empty = next((name_of(place.pattern) for place in rule.places if not place.fillers), None)
        cause = f"no rule can make {empty}" if empty else "the features of this rule's parts never agree"
        return Finding(rule.line, "never applies", name_of(rule.frame), cause)


def _common_name(categories: list[Frozen]) -> str:
    """That of the plain features on which they all agree."""
    first, *others = map(atoms_of, categories)
    common = {f: Node(atom) for f, atom in first.items() if all(other.get(f) == atom for other in others)}
    return name_of(frozen([Node(common)]))
