"""Where each tree of a file begins and ends, even if its brackets do not match.

A line that is indented further than the first of its tree goes on with that tree. One that is not may begin
another, so that a missing bracket costs one tree and not the rest of the file.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from lrs import limits
from lrs.trees.sinica import SINICA, as_brackets

_COMMENT = re.compile(r"#(?!\s*\))|\*x\*|%%|;;|//|</?[A-Za-z][^<>]*>[^()]*$|<(\w+)>.*</\1>\s*$")
_LONG_COMMENTS = {"/*": "*/", "/~*": "*~/", "<+": "+>"}
"""Those of CorpusSearch."""
_PREFIX = re.compile(r"[^()]*\t(?=\()")
_LABEL = re.compile(r"\(\s*([^\s()]*)")
_OPENS = re.compile(r"\(\s*[^\s()]*$")
_FURTHEST = 1000
"""The unindented lines that one tree may have."""


@dataclass(slots=True)
class _Run:
    """A line that may begin a tree, with the indented lines under it."""

    line: int
    indent: int
    set_off: bool
    """By a blank line or a comment."""
    label: str | None
    lines: list[str] = field(default_factory=list)
    depth: int = 0
    size: int = 0


def blocks(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """The text of each tree, or of several that share a line, with its first line's number."""
    runs, waiting = _runs(lines), deque[_Run]()
    while first := waiting.popleft() if waiting else next(runs, None):
        taken, depth, size = [first], first.depth, first.size
        is_flush = depth > 0 and _OPENS.search(first.lines[-1][-200:].rstrip())
        while depth > 0 and len(taken) < _FURTHEST and size <= limits.MAX_LINE_CHARACTERS:
            if not (run := waiting.popleft() if waiting else next(runs, None)):
                break
            taken.append(run)
            if not is_flush and run.label is not None and (run.set_off or run.label in ("", first.label)):
                break
            depth, size = depth + run.depth, size + run.size
        if depth:
            waiting.extendleft(reversed(taken[1:]))
            del taken[1:]
            while (
                waiting
                and not waiting[0].set_off
                and waiting[0].label not in ("", first.label)
                and waiting[0].depth
            ):
                taken.append(waiting.popleft())  # What is no tree by itself is a part of the broken one.
        yield first.line, " ".join([line for run in taken for line in run.lines])


def _runs(lines: Iterable[str]) -> Iterator[_Run]:
    run: _Run | None = None
    set_off, closing, is_spread = False, "", False
    for number, line in enumerate(lines, 1):
        text = line.lstrip()
        indent = len(line) - len(text)
        if closing or not text:
            set_off, closing = True, "" if closing in text else closing
            continue
        if not run or indent <= run.indent or (set_off and run.depth <= 0):
            if text[0] != "(":
                if sinica := SINICA.match(text):
                    text = as_brackets(*sinica.groups())
                elif (mark := text.split(None, 1)[0]) in _LONG_COMMENTS:
                    closing = "" if _LONG_COMMENTS[mark] in text[len(mark) :] else _LONG_COMMENTS[mark]
                    continue
                elif _COMMENT.match(text):
                    set_off = True
                    continue
                elif prefix := _PREFIX.match(text):
                    text = text[prefix.end() :]
            if text[0] == "(" or not run or (run.depth <= 0 and text[0] != ")"):
                if run:
                    yield run
                label = _LABEL.match(text)
                run = _Run(number, indent, set_off, label and label[1])
        if "($(" in text:
            text = text.replace("($(", "($-LRB-")  # A tag of the German treebanks.
        run.lines.append(text)
        run.depth += text.count("(") - text.count(")")
        run.size += len(text)
        set_off = False
        is_spread = is_spread or len(run.lines) > 1
        if (run.depth == 0 and not is_spread) or run.size > limits.MAX_LINE_CHARACTERS:
            yield run  # At once, so that a pipe with a tree to a line is answered.
            run = None
    if run:
        yield run
