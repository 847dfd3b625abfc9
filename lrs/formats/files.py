from dataclasses import replace
from pathlib import Path

from lrs.decoding import read_lines
from lrs.formats.nltk_reader import read_nltk
from lrs.grammar import Grammar, Source


def format_of(path: str | Path) -> str:
    return Path(path).suffix.lower()[1:]


def grammar_from_text(text: str, format: str = "lark", name: str = "<grammar>") -> Grammar:
    return read_nltk(Source(text, format, name))[0].grammar()


def read_grammar(path: str | Path, start: str | None = None, encoding: str | None = None) -> Grammar:
    grammar = grammar_from_text("".join(read_lines(path, encoding)), format_of(path), str(path))
    return replace(grammar, start=start or grammar.start)
