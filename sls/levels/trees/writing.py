"""A model as an ordinary grammar: what `lrs.refined.folding` undoes."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from string import ascii_lowercase

import numpy as np

from lrs.grammar import Class, Grammar, Pattern, Rule, Symbol, Word
from lrs.grammar.naming import free_name
from lrs.refined.blocks import ABSENT, Cells
from lrs.refined.folding import label_name, shared_classes
from sls.levels.trees.model import Model
from sls.levels.trees.smoothing import estimate
from sls.levels.trees.treebank import Sample

Weights = dict[str, dict[tuple[Symbol, ...], float]]
"""For each class, the weight of each right side."""


def grammar_of_model(
    model: Model,
    sample: Sample,
    previous: Grammar | None = None,
    protected: Collection[int] = (),
    others: Sequence[Model] = (),
) -> Grammar:
    """Rules and classes that the previous grammar had keep their numbers, and the user's own are all kept.

    With `others`, it is an ensemble (`lrs.refined.ensemble`).
    """
    ours = {entry.name: entry for members in model.subclasses for entry in members}
    before = {entry.name: entry for entry in previous.classes} if previous else {}
    remade = {name for name in shared_classes(previous) if before[name].learned} if previous else set()
    taken = set(ours) | set(before) - remade
    shapes = {shape.pattern: free_name(shape.name, taken) for shape in sample.shape_words}
    start, commons = model.subclasses[0][0].name, _commons(model, taken)
    classes, weights = _member(model, sample, commons, shapes)
    users_own = _users_own(previous, remade, model, protected) if previous else []
    for rule in users_own:
        weights[rule.left].setdefault(rule.right, rule.probability)

    # The members' tags would have much the same words in common, and there are thousands of those.
    phrases = set(model.bank.labels[model.bank.labels[:, 1] != ABSENT, 0].tolist())
    theirs = [None if label in phrases or name not in weights else name for label, name in enumerate(commons)]
    share = sum(weights[start].values())
    for letter, other in zip(ascii_lowercase[1:], others, strict=False):
        other = _renamed(other, letter, taken)
        names = [name or own for name, own in zip(theirs, _commons(other, taken), strict=True)]
        more_classes, more_weights = _member(other, sample, names, shapes, set(theirs))
        classes, weights = classes | more_classes, weights | more_weights
        weights[start][other.subclasses[0][0].name,] = share

    mentioned = {right[0] for sides in weights.values() for right in sides}
    for shape, words in sample.shape_words.items():
        if (name := shapes[shape.pattern]) in mentioned:
            classes[name] = Class(0, name, inline=True, learned=True)
            weights[name] = {(shape.pattern if w is None else Word(w),): p for w, p in words.items()}
    classes |= {name: entry for name, entry in before.items() if name not in remade and name not in classes}
    return _numbered(start, classes, weights, previous, {(r.left, r.right): r for r in users_own})


def _commons(model: Model, taken: set[str]) -> list[str | None]:
    """A name for the common class of each label that has subclasses."""
    return [free_name(f"{own[0].name}_common", taken) if len(own) > 1 else None for own in model.subclasses]


def _renamed(model: Model, letter: str, taken: set[str]) -> Model:
    """With classes of its own, `NP_b`, `NP_b1` and so on. Its root is inline."""
    subclasses = [
        [
            Class(
                0,
                free_name(f"{label.replace(' ', '_')}_{letter}{number or ''}", taken),
                label=label,
                inline=entry.inline or not position,
                learned=True,
            )
            for number, entry in enumerate(model.subclasses[position])
        ]
        for label, position in model.bank.label_index.items()
    ]
    return replace(model, subclasses=subclasses)


def _member(
    model: Model,
    sample: Sample,
    commons: list[str | None],
    shapes: dict[Pattern, str],
    written: Collection[str | None] = (),
) -> tuple[dict[str, Class], Weights]:
    """One model's subclasses, and those of its common classes that are not `written` already."""
    bank, blocks = model.bank, model.blocks
    own, borrowed, common, uses = estimate(blocks, model.counts, sample.sharing, bank.settings.least_count)
    names = [[entry.name for entry in members] for members in model.subclasses]
    is_written = np.array([bool(name) and name in written for name in commons])
    weights: Weights = defaultdict(dict)
    for label, subclass, right, count in _spelled(model, blocks.cells(own), names, shapes):
        weights[names[label][subclass]][right] = count / float(uses[label, subclass])
    rows = np.flatnonzero((common > 0) & ~is_written[blocks.labels[blocks.row_skeletons, 0]])
    first, second = blocks.left[rows].astype(np.int64), blocks.right[rows].astype(np.int64)
    in_common = Cells(blocks.row_skeletons[rows], np.zeros_like(rows), first, second, common[rows])
    lent = (borrowed / np.maximum(uses, 1e-3)).tolist()
    for label, _, right, probability in _spelled(model, in_common, names, shapes):
        if name := commons[label]:
            weights[name][right] = probability
        else:
            alone = weights[names[label][0]]
            alone[right] = alone.get(right, 0.0) + lent[label][0] * probability
    for label, name in enumerate(commons):
        for subclass, user in enumerate(names[label] if name in weights or is_written[label] else ()):
            weights[user][str(name),] = lent[label][subclass]
    classes: dict[str, Class] = {}
    for members, name in zip(model.subclasses, commons, strict=True):
        classes |= {entry.name: entry for entry in members if entry.name in weights}
        classes |= {name: Class(0, name, inline=True, learned=True)} if name in weights else {}
    return classes, weights


def _spelled(
    model: Model, cells: Cells, names: list[list[str]], shapes: dict[Pattern, str]
) -> Iterator[tuple[int, int, tuple[Symbol, ...], float]]:
    """Each cell's label, subclass, right side and value."""
    skeletons, labels = model.bank.skeletons, model.bank.labels.tolist()
    for skeleton, parent, first, second, value in zip(*(column.tolist() for column in cells), strict=True):
        label, left, right = labels[skeleton]
        symbols = skeletons[skeleton].right
        if left == ABSENT:
            if isinstance(symbols[0], Pattern):
                symbols = (shapes[symbols[0]],)
        elif right != ABSENT and len(symbols) == 2:
            symbols = names[left][first], names[right][second]
        else:
            children = [names[left][first]] if right == ABSENT else [names[right][second], names[left][first]]
            symbols = tuple(children.pop() if isinstance(symbol, str) else symbol for symbol in symbols)
        yield label, parent, symbols, value


def _users_own(previous: Grammar, remade: set[str], model: Model, protected: Collection[int]) -> list[Rule]:
    """The rules that the user protects, or gave though no tree shows them. Disuse loses none of them."""
    label = {entry.name: label_name(entry) for entry in previous.classes}
    shown = set(model.bank.skeletons)

    def unshown(rule: Rule) -> bool:
        return (
            label[rule.left],
            tuple(label[s] if isinstance(s, str) else s for s in rule.right),
        ) not in shown

    return [
        rule
        for rule in previous.rules
        if (rule.number in protected or (rule.given and unshown(rule)))
        and remade.isdisjoint((rule.left, *rule.right))
    ]


def _numbered(
    start: str, classes: dict[str, Class], weights: Weights, previous: Grammar | None, kept: dict[tuple, Rule]
) -> Grammar:
    """Each class is scaled to 1, with its likeliest rules first."""
    numbers = {(rule.left, rule.right): rule.number for rule in previous.rules} if previous else {}
    numerals = {entry.name: entry.numeral for entry in previous.classes} if previous else {}
    last_number = previous.last_rule_number if previous else 0
    last_numeral = max(
        previous.last_numeral if previous else 0, *(entry.numeral for entry in classes.values())
    )
    entries, rules = [], []
    for name, entry in classes.items():
        if not entry.numeral:
            last_numeral += name not in numerals
            entry = entry._replace(numeral=numerals.get(name, last_numeral))
        entries.append(entry)
        sides = weights.get(name, {})
        total = sum(sides.values())
        for right in sorted(sides, key=sides.__getitem__, reverse=True):
            if (number := numbers.get((name, right))) is None:
                number = last_number = last_number + 1
            if kept and (name, right) in kept:
                rules.append(kept[name, right]._replace(probability=sides[right] / total))
            else:
                rules.append(Rule(number, name, right, sides[right] / total))
    return Grammar(start, tuple(entries), tuple(rules), last_number, last_numeral)
