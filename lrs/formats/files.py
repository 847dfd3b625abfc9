"""Grammars from files and from text, and back to text."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from lrs.errors import LrsError
from lrs.formats.cache import cached, remember
from lrs.formats.gathering import Gathering
from lrs.grammar import Grammar, Source
from lrs.native.bulk import in_bulk
from lrs.text.decoding import read_text

FORMATS = ("lark", "pcfg", "cfg")
"""Those that are written. Feature grammars are only read."""
_FEATURES = "fcfg"
_WORTH_CACHING = 2_000
"""Characters. Even a short grammar may have to wait a tenth of a second for Lark's loader to start."""


def format_of(path: str | Path, to_read: bool = False) -> str:
    """The format that a grammar file's extension names."""
    format = Path(path).suffix.lower()[1:]
    if format not in FORMATS and not (to_read and format == _FEATURES):
        kinds = (
            "a grammar file ends in .lark, .fcfg" if to_read else "a grammar that is written ends in .lark"
        )
        raise LrsError(f"{path}: the name of {kinds}, .pcfg or .cfg")
    return format


def read_source(path: str | Path, encoding: str | None = None) -> Source:
    """A grammar file, as yet unread."""
    format = format_of(path, to_read=True)
    return Source(read_text(path, encoding), format, str(path))


def read_grammar(path: str | Path, start: str | None = None, encoding: str | None = None) -> Grammar:
    """The grammar in a .lark, .pcfg, .cfg or .fcfg file."""
    source = read_source(path, encoding)
    return starting_at(grammar_from_text(*source), start)


def starting_at(grammar: Grammar, start: str | None) -> Grammar:
    """The grammar with another start class, if one is named."""
    if start and start not in grammar.class_index:
        where = f"{grammar.source.name}: " if grammar.source else ""
        raise LrsError(f"{where}the grammar has no class {start} to start from")
    return replace(grammar, start=start) if start else grammar


def grammar_from_text(text: str, format: str = "lark", name: str = "<grammar>") -> Grammar:
    """The grammar that the text spells. Messages call it `name`, and imports are sought beside that."""
    source = Source(text, format if format == _FEATURES else _known(format), name)
    with in_bulk():
        return (cached(source) if len(text) > _WORTH_CACHING else None) or _compiled(source)


def _compiled(source: Source) -> Grammar:
    draft = read_draft(source)
    grammar = draft.grammar()
    for finding in draft.findings:
        if finding.kind == "undefined" and source.format == "lark":
            raise LrsError(f"{source.name}:{finding.line}: {finding.message}")
    if len(source.text) > _WORTH_CACHING:
        remember(grammar, source, draft.imports)
    return grammar


def read_draft(source: Source) -> Gathering:
    """All that a reader finds in a file, undefined classes included."""
    if source.format == "lark":
        from lrs.formats.lark.reader import LarkReading

        return LarkReading(source).draft
    if source.format == _FEATURES:
        from lrs.formats.features.expansion import read_features

        return read_features(source)
    from lrs.formats.nltk.reader import read_nltk

    return read_nltk(source)[0]


def grammar_to_text(grammar: Grammar, format: str = "lark") -> str:
    """The grammar as a file's text. If it was read from a file of that kind, that file is patched."""
    from lrs.formats.comments import carried_comments
    from lrs.formats.lark.writer import lark_text
    from lrs.formats.nltk.writer import nltk_text

    with in_bulk():
        carried = partial(carried_comments, grammar)
        return (
            lark_text(grammar, carried)
            if _known(format) == "lark"
            else nltk_text(grammar, format == "pcfg", carried)
        )


def _known(format: str) -> str:
    if format not in FORMATS:
        raise LrsError(f"unknown grammar format {format}; choose from {', '.join(FORMATS)}")
    return format
