"""A report as Markdown, which refers to its figures as SVG files beside it."""

import html
import re
from collections.abc import Iterable

from ims.report import model
from ims.report.escaping import visible

# `@` and `://` would become links, and `$` mathematics. An underscore inside a word means nothing.
_MARKUP = re.compile(r"[\\`*\[\]<>&|~$#@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_LIST_MARKER = re.compile(r"^(\d*)((?<=\d)[.)](?= |$)|(?<!\d)[-+=])")


def to_markdown(report: model.Report) -> str:
    """CommonMark, with GitHub's tables."""
    subtitle = [model.Paragraph(report.subtitle)] if report.subtitle else []
    blocks = [model.Heading(report.title, 1), *subtitle, *report.blocks]
    return "\n\n".join(map(_block, blocks)) + "\n"


def _block(block: model.Block) -> str:
    match block:
        case model.Heading():
            return "#" * block.level + " " + _text(block.text)
        case model.Paragraph():
            return _opening(block.text)
        case model.Note():
            return "> " + _opening(block.text)
        case model.Items():
            return "\n".join("- " + _opening(item) for item in block.items)
        case model.Folded():
            summary = html.escape(visible(block.summary).replace("\n", " "))
            return "\n\n".join(
                [f"<details><summary>{summary}</summary>", *map(_block, block.blocks), "</details>"]
            )
        case model.Code():
            fence = _fence(block.text, 3)
            return f"{fence}text\n{visible(block.text)}\n{fence}"
        case model.Table():
            rule = "|" + "".join(" ---: |" if right else " --- |" for right in block.numeric())
            table = "\n".join([_row(block.columns), rule, *map(_row, block.spelled())])
            return f"{_opening(block.caption)}\n\n{table}" if block.caption else table
    return f"![{_text(block.caption)}]({block.file_name})\n\n{_opening(block.caption)}"


def _row(cells: Iterable[str]) -> str:
    # In a table, no spelling of a code span keeps both a bar and a backslash before it.
    spelled = (_span(cell, isinstance(cell, model.Mono) and "|" not in cell) for cell in cells)
    return "| " + " | ".join(spelled) + " |"


def _opening(text: model.Text) -> str:
    return _LIST_MARKER.sub(r"\1\\\2", _text(text).strip())


def _text(text: model.Text) -> str:
    return "".join(_span(span, isinstance(span, model.Mono)) for span in model.spans(text))


def _span(text: str, mono: bool) -> str:
    line = visible(text).replace("\n", " ")
    if not (mono and line.strip()):
        return _MARKUP.sub(r"\\\g<0>", line)
    fence = _fence(line, 1)
    padding = " " if "`" in line else ""
    return f"{fence}{padding}{line}{padding}{fence}"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])
