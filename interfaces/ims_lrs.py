"""§7.4: grammars, text and requests go from IMS back to LRS, exactly as they were."""

import json
import sys
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any

from ims.reader import Reader
from lrs.grammar import JOIN, Class, Grammar, Pattern, Rule, Source, Symbol, Word
from lrs.requests import Request, from_json
from lrs.text.sentence import Sentence
from lrs.trees.tree import Tree


def load_grammar(reader: Reader, version: int) -> Grammar:
    """A version of a grammar, with the file that it was read from."""
    stored = reader.version(version)
    plain = cache(_plain_symbol)
    rules = tuple(
        Rule(
            number,
            sys.intern(left),
            tuple(
                map(_tagged_symbol, json.loads(symbols))
                if symbols
                else map(plain, right.split(" ") if right else ())
            ),
            probability,
            given,
            line,
            tuple(map(int, superscripts.split())) if superscripts else (),
            alias,
        )
        for number, left, right, probability, given, line, superscripts, alias, symbols in stored.rules
    )
    file = stored.source
    source = file and Source(file.content.decode(), file.format, file.name)
    classes = tuple(map(Class._make, stored.classes))
    return Grammar(stored.start, classes, rules, stored.last_rule_number, stored.last_numeral, source)


def load_requests(reader: Reader, step: int) -> list[list[Request]]:
    """The requests that a step kept, batch by batch, in the same format that a linguist uses."""
    kept = (change for change in reader.changes(step).values() if change.kept)
    batches = groupby(kept, lambda change: change.batch)
    return [[from_json(request) for change in batch for request in change.requests] for _, batch in batches]


def load_text(reader: Reader, text: int) -> Iterator[Sentence]:
    """The sentences of a text, read as they are needed."""
    for line, spelled, detail in reader.lines(text):
        tokens, tags, tree = json.loads(detail) if detail else (None, None, None)
        tokens = tuple(map(sys.intern, spelled.split(" ") if tokens is None else tokens))
        tags = None if tags is None else tuple(map(sys.intern, tags))
        yield Sentence(tokens, line, tags, tree and _tree(tree))


def _plain_symbol(spelled: str) -> Symbol:
    if spelled[0] != '"':
        return sys.intern(spelled)
    text, _, flag = spelled[1:].partition('"')
    return Word(text, bool(flag))


def _tagged_symbol(tagged: Any) -> Symbol:
    match tagged:
        case ["Word", text, any_case]:
            return Word(text, any_case)
        case ["Pattern", regex, priority]:
            return Pattern(regex, priority)
        case ["Join"]:
            return JOIN
    return tagged


def _tree(node: Any) -> Tree:
    label, children = node
    return Tree(
        sys.intern(label), tuple([child if isinstance(child, str) else _tree(child) for child in children])
    )
