"""What a .lark file says that has no effect, or not the effect that its author may expect."""

import re

from lrs.formats.gathering import Finding
from lrs.formats.lark.definitions import Definitions, Part
from lrs.formats.lark.layout import Row, Statement, comments_in, names_in
from lrs.formats.lark.syntax import Choice
from lrs.formats.lark.terminals import Spelling
from lrs.formats.patterns import check_pattern, matches_only_space
from lrs.formats.weights import comment_weight

_MALFORMED = re.compile(r"[/#]++\s*+\[[-+−\s]*+[0-9.,][-+0-9.,eE%/\s]*+\]?\s*")
_NEAR_MISS = re.compile(
    r"""[/#]++ \s*+
        (?: \[ \s*+ [0-9.]  # [0.5] usually
          | [({<]? \s*+ (?:(?:p|w|prob|weight) \s*+ [=:]? \s*+)? [0-9]*+[.,][0-9]++ [\s\])}>]*+ $  # p = 0.5
          | .* \[ [0-9]*+\.[0-9]++ \] \s*+ $ )  # usually [0.5]
    """,
    re.IGNORECASE | re.VERBOSE,
)


def remarks(
    definitions: Definitions, spelling: Spelling, findings: list[Finding]
) -> tuple[set[str], tuple[str, ...]]:
    """Add to the findings. Return the terminals that are ignored, and the patterns of all but white space."""
    ignored: set[str] = set()
    patterns = []
    for statement in definitions.statements:
        for row in [*statement.above, *statement.rows]:
            if not (row.is_plain and row.weight and len(row.pieces) == 1 and statement.name):
                findings += _about_comments(row, statement)
        if statement.name and not statement.rows[0].pieces[-1].strip() and len(statement.rows[0].pieces) == 1:
            if len(statement.rows) > 1 and not statement.rows[0].comment:
                message = f"{statement.name} can be empty, since nothing follows its colon"
                findings.append(Finding(statement.line, "empty", statement.name, message))
        elif statement.kind == "ignore":
            part = Part(statement, definitions.main)
            regex = spelling.regex(Choice(tuple(part.series())), part.module, part.where)
            check_pattern(regex, part.where)
            ignored.update(name for piece in statement.pieces() for name in names_in(piece))
            if not matches_only_space(regex):
                patterns.append(regex)
    return ignored, tuple(patterns)


def _about_comments(row: Row, statement: Statement) -> list[Finding]:
    if not row.comment and "\n" not in row.text:
        return []
    findings = []
    for comment in [*(inner for piece in row.pieces for inner in comments_in(piece)), row.comment]:
        shown, line = comment.strip()[:40], row.line + row.text.count("\n", 0, row.text.rfind(comment))
        if comment_weight(comment) is None:
            if row.pieces and statement.name and (_MALFORMED.fullmatch(comment) or _NEAR_MISS.match(comment)):
                kind = "bad weight" if _MALFORMED.fullmatch(comment) else "near miss"
                message = (
                    f"`{shown}` is not a weight, which is a comment like `// [0.25]` with nothing else in it"
                )
                findings.append(Finding(line, kind, shown, message))
        elif not row.pieces or not statement.name:
            message = f"`{shown}` is not a weight, since it follows no alternative on its line"
            findings.append(Finding(line, "bad weight", shown, message))
        elif len(row.pieces) > 1 and comment is row.comment:
            message = f"`{shown}` weighs only the last of the alternatives on its line"
            findings.append(Finding(line, "shared line", statement.name, message))
    return findings
