"""A user's comments, for a file that is written in another format."""

from collections import defaultdict
from collections.abc import Iterator

from lrs.formats.features.expansion import read_features
from lrs.formats.lark.layout import comments_in, read_layout
from lrs.formats.nltk.lines import lines_of
from lrs.formats.nltk.reader import read_nltk
from lrs.formats.notes import FOOTER, HEADER, read_note
from lrs.formats.weights import comment_weight
from lrs.grammar import Grammar, Source


def carried_comments(grammar: Grammar, marker: str) -> dict[str, list[str]]:
    """The source's comments under a new marker, by the class that they stand above or among."""
    found: dict[str, list[str]] = defaultdict(list)
    if not grammar.source:
        return found
    names = {}
    waiting: list[str] = []
    for spelling, comment in _in_order(grammar.source):
        if note := read_note(comment, grammar.source.name):
            names[note.subject] = note.values.get("name", note.subject)
        elif comment and comment_weight(comment) is None:
            waiting.append(marker + comment.removeprefix("//" if comment[0] == "/" else "#").rstrip())
        if (name := names.get(spelling, spelling)) in grammar.class_index or spelling == HEADER:
            found[name] += waiting
            waiting = []
    found[FOOTER] = waiting
    return found


def _in_order(source: Source) -> Iterator[tuple[str, str]]:
    """Each comment, with the class that is being defined. HEADER marks the first statement."""
    if source.format == "fcfg":
        firsts = {line: name for name, line in reversed(read_features(source).lines.items())}
        for line in lines_of(source):
            if line.number == min(firsts):
                yield HEADER, ""
            yield firsts.get(line.number, ""), line.text.strip() * line.text.lstrip().startswith("#")
        return
    if source.format != "lark":
        lines = read_nltk(source)[1]
        first = next((line for line in lines if line.left), None)
        for line in lines:
            if line is first:
                yield HEADER, ""
            yield line.left, line.text.strip() if line.text.lstrip().startswith("#") else line.comment
        return
    for index, statement in enumerate(read_layout(source.text, source.name)):
        yield from (("", row.comment) for row in statement.above)
        if index == 0:
            yield HEADER, ""
        for row in statement.rows:
            for comment in [*comments_in("|".join(row.pieces)), row.comment]:
                yield statement.name, comment
