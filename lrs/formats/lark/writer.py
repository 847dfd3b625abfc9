"""Writing a .lark file: the user's own, patched, or a new one. It loads in stock Lark, in any folder."""

from contextlib import suppress

from lrs.errors import LrsError
from lrs.formats.lark.blocks import class_lines, entry_lines, ignore_lines
from lrs.formats.lark.patch import Patch
from lrs.formats.lark.plan import Plan, differing_classes, differing_entries
from lrs.formats.lark.reader import LarkReading
from lrs.formats.lark.spelling import Spellings, class_spellings
from lrs.formats.line_ends import in_the_manner_of
from lrs.formats.notes import FOOTER, HEADER, Carried
from lrs.formats.weights import ALL_DIGITS, DIGITS
from lrs.grammar import Grammar, Source

_ATTEMPTS = 4


def lark_text(grammar: Grammar, carried: Carried) -> str:
    """The grammar as a .lark file."""
    source = grammar.source
    if source and source.format == "lark":
        with suppress(LrsError):  # A file that it imported may be gone.
            if text := _patched(grammar, source):
                return text
    return _anew(grammar, carried)


def _anew(grammar: Grammar, carried: Carried) -> str:
    spellings = class_spellings(grammar, {}, set(), (), ())
    symbols = Spellings(dict(spellings.items()), set(spellings.values()))
    comments = carried("//")
    blocks = [comments[HEADER], entry_lines(spellings[grammar.start])]
    for entry in grammar.classes:
        rules = grammar.rules_of[entry.name]
        is_the_users = grammar.source and all(rule.probability == rule.given for rule in rules)
        lines = class_lines(entry, rules, symbols, ALL_DIGITS if is_the_users else DIGITS)
        blocks.append(comments[entry.name] + lines)
    blocks += [comments[FOOTER], [*symbols.definitions, *ignore_lines(grammar.habits)]]
    return "\n\n".join("\n".join(lines) for lines in blocks if lines) + "\n"


def _patched(grammar: Grammar, source: Source) -> str | None:
    """What the user kept can change its meaning: a terminal spelled from one that has gained words becomes a
    phrase. So the patch is read back, and each class that comes out wrong is spelled out in the next attempt.
    """
    reading = LarkReading(source)
    old = reading.draft.grammar()
    distrusted: set[str] = set()
    for _ in range(_ATTEMPTS):
        plan = Plan(grammar, reading, old, distrusted)
        text = in_the_manner_of(source, Patch(plan).lines())
        if text == source.text and grammar == old:
            return text
        again = LarkReading(source._replace(text=text)).draft.grammar()
        wrong = differing_classes(grammar, again, 10.0 ** (2 - DIGITS)) | differing_entries(grammar, again)
        wrong |= plan.empty_terminals
        if not wrong and again.start == grammar.start:
            return text
        distrusted |= wrong
    return None
