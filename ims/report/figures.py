"""Figures as SVG. The same figure gives the same bytes, whatever the user's own matplotlib settings."""

import io
import math
import re
import warnings
from numbers import Integral
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from ims.report import model
from ims.report.escaping import visible

COLOURS = ["#1f5f8b", "#c8552a", "#3a8a5c", "#8a5aa8", "#b08a1e", "#59636e"]
SHADES = LinearSegmentedColormap.from_list("shades", ["#ffffff", "#a9cbe3", "#1f5f8b", "#0b2436"])
WIDTH = 8.0
"""In inches, as are the other lengths here."""
SMALLEST_TYPE = 5.5
"""In points."""
LONGEST_LABEL = 28
STYLE = {
    "svg.fonttype": "none",  # Text stays text, so that the reader's fonts draw any script.
    "text.parse_math": False,
    "font.family": ["DejaVu Sans", "sans-serif"],
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#59636e",
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.prop_cycle": f"cycler(color={COLOURS})",
    "grid.color": "#e4e8ec",
    "legend.frameon": False,
}


def to_svg(figure: model.Figure) -> str:
    """The figure as a whole SVG document, without its caption."""
    defaults = {name: value for name, value in matplotlib.rcParamsDefault.items() if name != "backend"}
    style: Any = defaults | STYLE | {"svg.hashsalt": figure.name}
    with matplotlib.rc_context(style), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        canvas = Figure(figsize=(WIDTH, 3.2))
        _DRAWERS[type(figure)](canvas, figure)
        svg = io.StringIO()
        canvas.savefig(svg, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    # Groups are named alike in every figure, and a page may not repeat an id.
    return re.sub(r'<g id="[^"]*"', "<g", svg.getvalue())


def _label(text: str, longest: int = LONGEST_LABEL) -> str:
    line = visible(text).replace("\n", " ")
    return line if len(line) <= longest else line[: longest - 1] + "…"


def _plot(canvas: Figure, figure: model.Lines | model.Bars, x: Any, y: Any) -> Axes:
    axes = canvas.add_axes((0.095, 0.16, 0.885, 0.79))
    axes.set(xlabel=_label(figure.x_label, 100), ylabel=_label(figure.y_label, 50))
    axes.grid(axis="y")
    for axis, values in (axes.xaxis, x), (axes.yaxis, y):
        if all(isinstance(value, Integral) for value in values):
            axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    return axes


def _lines(canvas: Figure, figure: model.Lines) -> None:
    series = figure.series
    axes = _plot(canvas, figure, (x for s in series for x in s.x), (y for s in series for y in s.y))
    drawstyle = "steps-post" if figure.steps else "default"
    curves = [
        axes.plot(s.x, s.y, drawstyle=drawstyle, marker="o" if len(s.x) <= 30 else "", markersize=4)[0]
        for s in series
    ]
    if figure.steps:
        axes.set(xlim=(0, None), ylim=(0, None))
    if len(series) > 1:
        axes.legend(curves, [_label(s.label, 60) for s in series])


def _bars(canvas: Figure, figure: model.Bars) -> None:
    labels: Any = figure.labels
    named = any(isinstance(label, str) for label in labels)
    positions = list(range(len(labels)) if named else labels)
    axes = _plot(canvas, figure, positions, figure.values)
    # The edge keeps a bar in sight where the axis spans hundreds of places.
    axes.bar(positions, figure.values, width=0.75, edgecolor=COLOURS[0], linewidth=0.5)
    if not positions:
        axes.set(xticks=[], yticks=[])
        axes.text(0.5, 0.5, "none", ha="center", color=COLOURS[-1], transform=axes.transAxes)
        return
    margin = max(1, (max(positions) - min(positions)) / 30)
    axes.set_xlim(min(positions) - margin, max(positions) + margin)
    if named:
        names = [_label(str(label)) for label in labels]
        crowded = len(names) * max(map(len, names)) > 80
        axes.set_xticks(positions, names, rotation=90 * crowded)
        canvas.set_figheight(3.2 + crowded * 0.07 * max(map(len, names)))
        canvas.set_layout_engine("constrained")
        axes.set_subplotspec(canvas.add_gridspec(1, 1)[0])
    elif max(positions) - min(positions) <= 24:
        axes.set_xticks(range(min(positions), max(positions) + 1))
    elif len(positions) <= 4:
        axes.set_xticks(positions)


def _matrix(canvas: Figure, figure: model.Matrix) -> None:
    """Laid out by hand: matplotlib would measure each of hundreds of labels several times over."""
    values = np.asarray(figure.values, dtype=np.float64)
    if not values.size:
        return
    height, width = values.shape
    cell = min(0.3, 7.0 / max(height, width))
    stride = math.ceil(SMALLEST_TYPE / (cell * 72))
    points = min(8.0, stride * cell * 72 * 0.95)
    rows, columns = ([_label(name) for name in names] for names in (figure.rows, figure.columns))
    left, top = (0.2 + max(map(len, names), default=0) * points / 72 * 0.66 for names in (rows, columns))
    across, down = max(left + cell * width + 0.2, left + 2.8), top + cell * height + 0.75
    canvas.set_size_inches(across, down)
    axes = canvas.add_axes((left / across, 0.75 / down, cell * width / across, cell * height / down))
    reach = float(np.abs(values).max()) or 1.0
    shading: dict[str, Any] = (
        {"cmap": "RdBu", "vmin": -reach, "vmax": reach}
        if values.min() < 0
        else {"cmap": SHADES, "norm": PowerNorm(0.5, 0, reach)}
    )
    image = axes.imshow(values, interpolation="none", aspect="auto", **shading)
    axes.set(xticks=[], yticks=[])
    axes.spines[:].set(visible=True, linewidth=0.5)
    lettering: dict[str, Any] = {"size": points, "va": "center", "rotation_mode": "anchor"}
    gap = 0.5 + 0.04 / cell
    for position, name in list(enumerate(rows))[::stride]:
        axes.text(-gap, position, name, ha="right", **lettering)
    for position, name in list(enumerate(columns))[::stride]:
        axes.text(position, -gap, name, rotation=90, **lettering)
    if stride > 1:
        canvas.text(
            1 - 0.2 / across, 0.5 / down, f"One name in {stride} is shown.", ha="right", c=COLOURS[-1]
        )
    corner = -0.5
    for size in figure.blocks:
        if size > 1:
            axes.add_patch(Rectangle((corner, corner), size, size, fill=False, ec=COLOURS[1], lw=0.9))
        corner += size
    scale = canvas.add_axes((left / across, 0.5 / down, 2.5 / across, 0.1 / down))
    canvas.colorbar(image, scale, orientation="horizontal", label=_label(figure.value_label, 40))


def _dendrogram(canvas: Figure, figure: model.Dendrogram) -> None:
    segments: list[list[tuple[float, float]]] = []
    leaves: list[tuple[int, str]] = []
    forks: list[tuple[int, float, str]] = []

    def place(branch: model.Branch, depth: int) -> float:
        if not branch.children:
            leaves.append((depth, _label(branch.label, 90)))
            return len(leaves) - 1
        lines = [place(child, depth + 1) for child in branch.children]
        segments.append([(depth, lines[0]), (depth, lines[-1])])
        segments.extend([(depth, line), (depth + 1, line)] for line in lines)
        forks.append((depth, (lines[0] + lines[-1]) / 2, _label(branch.label)))
        return forks[-1][1]

    root = place(figure.root, 0)
    segments.append([(-0.5, root), (0, root)])
    step = min(0.45, 3.0 / max(1, *(depth for depth, _ in leaves)))
    across = max(WIDTH, *(step * (depth + 1) + 0.2 + 0.072 * len(label) for depth, label in leaves))
    canvas.set_size_inches(across, 0.19 * (len(leaves) + 1))
    axes = canvas.add_axes((0, 0, 1, 1), xlim=(-1, across / step - 1), ylim=(len(leaves), -1))
    axes.set_axis_off()
    axes.add_collection(LineCollection(segments, colors=COLOURS[0], linewidths=1))
    for line, (depth, label) in enumerate(leaves):
        axes.text(depth + 0.06 / step, line, label, va="center", size=8.5)
    for depth, height, label in forks:
        axes.text(depth - 0.03 / step, height - 0.1, label, ha="right", va="bottom", size=6, c=COLOURS[-1])


def _diagram(canvas: Figure, figure: model.Diagram) -> None:
    """Across, the unit is a letter of a fixed-width face. A node stands one line above its highest child."""
    nodes: list[tuple[float, int, str]] = []
    segments: list[list[tuple[float, float]]] = []

    def place(branch: model.Branch, left: float, least: float) -> tuple[float, int, float]:
        """Its middle, its height, and where it ends. It takes at least the width of the labels above it."""
        label = _label(branch.label)
        least, right, below = max(least, len(label) + 1.5), left, []
        for child in branch.children:
            *point, right = place(child, right, least / len(branch.children))
            below.append(point)
        right = max(right, left + least)
        middle = (below[0][0] + below[-1][0]) / 2 if below else (left + right) / 2
        middle = min(max(middle, left + len(label) / 2), right - len(label) / 2)
        height = int(1 + max((y for _, y in below), default=-1))
        nodes.append((middle, height, label))
        segments.extend([(middle, height - 0.25), (x, height - 0.75), (x, y + 0.25)] for x, y in below)
        return middle, height, right

    _, height, width = place(figure.root, 0, 0)
    canvas.set_size_inches(0.068 * (width + 2), 0.42 * (height + 1))
    axes = canvas.add_axes((0, 0, 1, 1), xlim=(-1, width + 1), ylim=(-0.5, height + 0.5))
    axes.set_axis_off()
    axes.add_collection(LineCollection(segments, colors=COLOURS[-1], linewidths=0.7))
    face = ["DejaVu Sans Mono", "monospace"]
    for x, y, label in nodes:
        axes.text(x, y, label, ha="center", va="center", size=8, family=face, c=COLOURS[0] if y else "black")


_DRAWERS: dict[type, Any] = {
    model.Lines: _lines,
    model.Bars: _bars,
    model.Matrix: _matrix,
    model.Dendrogram: _dendrogram,
    model.Diagram: _diagram,
}
