"""What a .lark file says besides its rules, for a grammar that may have come back from the store."""

from contextlib import suppress
from functools import lru_cache

from lrs.errors import LrsError
from lrs.formats.files import grammar_from_text
from lrs.grammar import Grammar, Source
from lrs.grammar.value import LarkHabits


def habits_of(grammar: Grammar) -> LarkHabits | None:
    """None unless the grammar was read from a .lark file."""
    source = grammar.source
    return grammar.habits or (_read(source) if source and source.format == "lark" else None)


@lru_cache(maxsize=4)
def _read(source: Source) -> LarkHabits | None:
    with suppress(LrsError):  # A file that it imported may be gone.
        return grammar_from_text(*source).habits
    return LarkHabits()
