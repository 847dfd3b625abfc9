"""Trees drawn from the top down, as text for a terminal and as SVG."""

from __future__ import annotations

from dataclasses import dataclass, field
from html import escape

from rich.cells import cell_len

from lrs.trees.tree import Tree

_GAP = 2
_COLUMN, _LEVEL, _MARGIN = 8.5, 44, 16
"""In pixels."""


@dataclass
class _Box:
    """A node, and the columns that it takes with all below it."""

    text: str
    depth: int
    is_leaf: bool
    children: list[_Box] = field(default_factory=list)
    width: int = 0
    left: int = 0
    centre: int = 0


def _laid_out(tree: Tree) -> list[_Box]:
    """The nodes level by level, each centred over its children."""
    boxes, nodes = [_Box(_printable(tree.label), 0, False)], [tree.children]
    for box, children in zip(boxes, nodes, strict=False):
        for child in children:
            text, below = (child, ()) if isinstance(child, str) else child
            box.children.append(_Box(_printable(text), box.depth + 1, isinstance(child, str)))
            nodes.append(below)
        boxes += box.children
    for box in reversed(boxes):
        box.width = max(cell_len(box.text), _span(box.children), 1)
    for box in boxes:
        left = box.left + (box.width - _span(box.children)) // 2
        for lower in box.children:
            lower.left, left = left, left + lower.width + _GAP
    for box in reversed(boxes):
        size = max(cell_len(box.text), 1)
        middle = (box.children[0].centre + box.children[-1].centre) // 2 if box.children else box.left
        box.centre = min(max(middle, box.left + size // 2), box.left + box.width - size + size // 2)
    return boxes


def _span(boxes: list[_Box]) -> int:
    return sum(box.width + _GAP for box in boxes) - _GAP


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def to_text(tree: Tree) -> str:
    """The tree in box-drawing characters."""
    boxes = _laid_out(tree)
    lines = [""] * (2 * boxes[-1].depth + 2)

    def put(line: int, column: int, text: str) -> None:
        lines[line] += " " * (column - cell_len(lines[line])) + text

    for box in boxes:
        put(2 * box.depth, box.centre - cell_len(box.text) // 2, box.text)
        if below := {child.centre for child in box.children}:
            low, high = min(*below, box.centre), max(*below, box.centre)
            joints = ((c == box.centre, c in below, c > low, c < high) for c in range(low, high + 1))
            put(2 * box.depth + 1, low, "".join(_joint(*joint) for joint in joints))
    return "\n".join(lines).rstrip()


def _joint(up: bool, down: bool, left: bool, right: bool) -> str:
    return ("────", "│┌┐┬", "│└┘┴", "│├┤┼")[2 * up + down][2 * left + right]


def to_svg(*trees: Tree) -> str:
    """One picture of the trees, one under another."""
    shapes: list[str] = []
    top, columns = 2 * _MARGIN, 0
    for boxes in map(_laid_out, trees):
        for box in boxes:
            x, y = _MARGIN + (box.centre + 0.5) * _COLUMN, top + box.depth * _LEVEL
            style = 'font-style="italic"' if box.is_leaf else 'fill="#1f4e8c"'
            shapes.append(f'<text x="{x}" y="{y}" {style}>{escape(box.text)}</text>')
            for child in box.children:
                across = (child.centre - box.centre) * _COLUMN
                shapes.append(f'<path d="M{x} {y + 6}l{across} {_LEVEL - 21}" stroke="#777"/>')
        top += (boxes[-1].depth + 1) * _LEVEL + _MARGIN
        columns = max(columns, boxes[0].width)
    width, height = 2 * _MARGIN + columns * _COLUMN, max(top - _LEVEL, _MARGIN)
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="monospace" font-size="14" text-anchor="middle">'
    )
    return "\n".join([opening, '<rect width="100%" height="100%" fill="white"/>', *shapes, "</svg>\n"])
