"""Feature structures as graphs: unification, a canonical form, and a name."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

TYPE, SLASH = " type", " slash"
"""The `S` and the `NP` of `S/NP`. No feature of the user's has a space in its name."""
TRUE, FALSE = "+", "-"

Cell = str | tuple[tuple[str, int], ...] | None
"""An atom; a structure's features, each with the position of its value; or a variable."""
Frozen = tuple[tuple[int, ...], tuple[Cell, ...]]
"""The positions of some roots, and the cells. Graphs that say the same have equal forms."""


class Node:
    """An atom, a structure or a variable. Unification points one node at another."""

    __slots__ = ("content", "merged")

    def __init__(self, content: str | dict[str, Node] | None = None) -> None:
        self.content = content
        self.merged: Node | None = None

    def value(self) -> Node:
        """The node that now stands for this one."""
        node = self
        while node.merged:
            node = node.merged
        return node


def unify(pairs: Iterable[tuple[Node, Node]]) -> bool:
    """Make each two nodes one, if they agree. The graphs are spoilt if they do not."""
    pending = list(pairs)
    for first, second in pending:
        one, other = first.value(), second.value()
        if one is other:
            continue
        if one.content is None:
            one.merged = other
            continue
        if isinstance(one.content, dict) and isinstance(other.content, dict):
            for feature, value in other.content.items():
                if (known := one.content.setdefault(feature, value)) is not value:
                    pending.append((known, value))
        elif other.content is not None and one.content != other.content:
            return False
        other.merged = one
    return True


def reached(roots: Iterable[Node]) -> Counter[Node]:
    """The nodes under the roots, each with the number of ways into it."""
    pending, ways = list(roots), Counter[Node]()
    for each in pending:
        ways[node := each.value()] += 1
        if ways[node] == 1 and isinstance(node.content, dict):
            pending += node.content.values()
    return ways


def frozen(roots: Sequence[Node]) -> Frozen:
    """A feature is left out if its value is a variable that nothing shares."""
    ways = reached(roots)
    places: dict[Node | str, int] = {}
    order: list[Node] = []

    def place(node: Node) -> int:
        key = node.content if isinstance(node.content, str) else node
        if key not in places:
            places[key] = len(order)
            order.append(node)
        return places[key]

    tops, cells = tuple([place(root.value()) for root in roots]), list[Cell]()
    for node in order:
        if isinstance(node.content, dict):
            values = ((feature, node.content[feature].value()) for feature in sorted(node.content))
            cells.append(tuple([(f, place(v)) for f, v in values if v.content is not None or ways[v] > 1]))
        else:
            cells.append(node.content)
    return tops, tuple(cells)


def thawed(form: Frozen) -> list[Node]:
    """The roots of a new graph of that form."""
    nodes = [Node() for _ in form[1]]
    for node, cell in zip(nodes, form[1], strict=True):
        node.content = {feature: nodes[at] for feature, at in cell} if isinstance(cell, tuple) else cell
    return [nodes[top] for top in form[0]]


def atoms_of(form: Frozen) -> dict[str, str]:
    """The features of the first root whose values are atoms."""
    cells = form[1]
    return {feature: atom for feature, at in _features(cells[0]) if isinstance(atom := cells[at], str)}


def depths(form: Frozen) -> dict[str, int]:
    """How far down each feature of the first root leads."""
    cells = form[1]
    found, paths = {}, [(at, feature, 1) for feature, at in _features(cells[0])]
    seen = {0, *(at for at, _, _ in paths)}
    for at, feature, depth in paths:
        found[feature] = depth
        paths += [(below, feature, depth + 1) for _, below in _features(cells[at]) if below not in seen]
        seen.update(below for _, below in _features(cells[at]))
    return found


def name_of(form: Frozen) -> str:
    """As the user would write the first root, with no space: `VP[+AUX,AGR=[NUM=sg]]/NP`."""
    cells = form[1]
    ways = Counter([0, *(at for cell in cells for _, at in _features(cell))])
    marks: dict[int, str] = {}

    def spelled(at: int) -> str:
        cell = cells[at]
        if isinstance(cell, str):
            return cell
        if at in marks:
            return marks[at]
        mark = marks.setdefault(at, f"?{len(marks) + 1}") if ways[at] > 1 or cell is None else ""
        if cell is None:
            return mark
        values = dict(cell)
        kind = spelled(values.pop(TYPE)) if TYPE in values else ""
        slash = spelled(values.pop(SLASH)) if SLASH in values else FALSE
        pairs = ((feature, spelled(below)) for feature, below in values.items())
        inner = ",".join(v + feature if v in (TRUE, FALSE) else f"{feature}={v}" for feature, v in pairs)
        body = kind if kind and not inner and (at == 0 or at in slashes) else f"{kind}[{inner}]"
        return f"{mark}:" * bool(mark) + body + f"/{slash}" * (slash != FALSE)

    slashes = {at for cell in cells for feature, at in _features(cell) if feature == SLASH}
    return spelled(0)


def _features(cell: Cell) -> tuple[tuple[str, int], ...]:
    return cell if isinstance(cell, tuple) else ()
