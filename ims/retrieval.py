"""Coordinate retrieval: what the store holds of a run, by AND, OR and NOT over its coordinates."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Double, Integer, Text, and_, column, func, not_, or_, select, text

from ims import schema
from ims.errors import ImsError
from ims.reader import LARGEST_KEY, Reader

COORDINATES = ("class", "rule", "word", "relation", "period", "cycle")
MAX_TOKENS = 500
MAX_NESTING = 20

_TOKEN = re.compile(r'[()]|(?:\w+:)?"(?:[^"\\]|\\.)*"|[^\s()]+')


class Hit(NamedTuple):
    """A statistic, or a rule (and its probability), a clump (and its size) or a request (and its gain)."""

    relation: str
    cycle: int
    period: int
    first: str
    second: str
    value: float | None
    per_1000_words: float | None
    example: str | None


def retrieve(reader: Reader, run: int, query: str, limit: int | None = None) -> list[Hit]:
    """The hits of a query such as `class:np AND NOT relation:application`, statistics first."""
    parser = _Parser(query)
    condition = parser.whole()
    cards = text(_cards(reader, run, parser.named)).columns(*_COLUMNS).subquery("cards")
    hits = select(*(cards.c[name] for name in Hit._fields)).where(condition)
    order = cards.c.part, func.coalesce(cards.c.value, 0).desc(), cards.c.a, cards.c.b, cards.c.c
    hits = hits.order_by(*order).limit(limit and min(limit, LARGEST_KEY))
    return list(map(Hit._make, reader.connection.execute(hits)))


_COLUMNS: list[Any] = [
    *(column(name, Text) for name in ("relation", "first", "second", "example", "terms", "rule1", "rule2")),
    *(column(name, Integer) for name in ("cycle", "period", "number1", "number2", "part", "a", "b", "c")),
    *(column(name, Double) for name in ("value", "per_1000_words")),
]


def _cards(reader: Reader, run: int, named: set[str]) -> str:
    """Everything that can be found, in one shape. `terms` has its classes bare and its words in quotes."""
    entries = reader.entries(run)
    steps = _listed([entry.step for entry in entries])
    versions = [entry.version for entry in entries if entry.version]
    clumped = (
        f"IN ({steps})"
        if "cycle" in named
        else f"= (SELECT MAX(step) FROM ims_clump WHERE step IN ({steps}))"
    )

    def term(side: str, kind: str) -> str:
        return f"""CASE t.{kind} WHEN 'word' THEN '"' || {side}.name || '"' ELSE {side}.name END"""

    return f"""
        SELECT t.relation, a.name AS first, b.name AS second,
               (SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example1) AS example,
               ' ' || {term("a", "first_kind")} || ' ' || {term("b", "second_kind")} || ' '
                   || COALESCE(a.class, '') || ' ' AS terms,
               replace(a.name, '[' || COALESCE(a.class, '') || ']', COALESCE(a.class, '[]')) AS rule1,
               b.name AS rule2, s.cycle, t.period, COALESCE(a.rule, 0) AS number1,
               COALESCE(b.rule, 0) AS number2, 0 AS part, t.id AS a, c.first AS b, c.second AS c,
               c.count AS value, 1000.0 * c.count / NULLIF(t.words, 0) AS per_1000_words
        FROM ims_tally t JOIN ims_step s ON s.id = t.step JOIN ims_cell c ON c.tally = t.id
        JOIN ims_heading a ON a.tally = t.id AND a.side = 0 AND a.position = c.first
        JOIN ims_heading b ON b.tally = t.id AND b.side = 1 AND b.position = c.second
        WHERE t.id IN ({_listed(_tallies(reader, run, named))})
        UNION ALL
        SELECT 'rule', u.class, u.right_side, NULL, ' ' || u.class || ' ' || u.right_side || ' ',
               rtrim(u.class || ' -> ' || u.right_side), '', s.cycle, s.period, u.number, 0, 1, u.version,
               u.position, 0, u.probability, NULL
        FROM ims_rule u JOIN ims_step s ON s.version = u.version
        WHERE u.version IN ({_listed(versions if "cycle" in named else versions[-1:])})
        UNION ALL
        SELECT 'clump', k.relation || ' ' || k.kind, k.members, NULL,
               ' ' || replace(k.members, ', ', ' ') || ' "' || replace(k.members, ', ', '" "') || '" ',
               '', '', s.cycle, s.period, 0, 0, 2, k.step, k.number, 0, k.size, NULL
        FROM ims_clump k JOIN ims_step s ON s.id = k.step WHERE k.step {clumped}
        UNION ALL
        SELECT 'request', g.key, CASE WHEN g.kept THEN 'kept' ELSE 'refused' END || ', as ' || g.reason,
               g.example, ' ' || g.key || ' ', '', '', s.cycle, s.period, 0, 0, 3, g.id, 0, 0, g.gain, NULL
        FROM ims_change g JOIN ims_step s ON s.id = g.step WHERE g.step IN ({steps})"""


def _tallies(reader: Reader, run: int, named: set[str]) -> list[int]:
    """The newest statistics of each relation, in each cycle or each period if the query tells those apart."""
    tally, step = schema.tally.c, schema.step.c
    query = select(tally.id, tally.relation, tally.period, step.cycle, step.cause).join_from(
        schema.tally, schema.step
    )
    rows = list(
        reader.connection.execute(query.where(step.run == run, step.draft.is_(None)).order_by(tally.id))
    )
    of_one_period = [row for row in rows if row.cause != "cycle"]
    if not (of_one_period and "period" in named and "cycle" not in named):
        rows = [row for row in rows if row.cause == "cycle"]
    else:
        rows = of_one_period
    newest = {
        (row.relation, "period" in named and row.period, "cycle" in named and row.cycle): row.id
        for row in rows
    }
    return list(newest.values())


def _listed(keys: list[int]) -> str:
    return ", ".join(map(str, keys)) or "0"


class _Parser:
    """NOT binds closest, then AND, which may be left out, then OR."""

    def __init__(self, query: str) -> None:
        self.tokens: list[str] = _TOKEN.findall(query)[::-1]
        self.named: set[str] = set()
        if len(self.tokens) > MAX_TOKENS:
            raise ImsError(f"a query has at most {MAX_TOKENS} terms and operators")

    def whole(self) -> ColumnElement[bool]:
        condition = self.either(0)
        if self.tokens:
            raise ImsError("the query has a ) that closes nothing")
        return condition

    def either(self, depth: int) -> ColumnElement[bool]:
        parts = [self.both(depth)]
        while self.took("OR"):
            parts.append(self.both(depth))
        return or_(*parts)

    def both(self, depth: int) -> ColumnElement[bool]:
        parts = [self.one(depth)]
        while self.took("AND") or (self.tokens and self.tokens[-1].upper() not in ("OR", ")")):
            parts.append(self.one(depth))
        return and_(*parts)

    def one(self, depth: int) -> ColumnElement[bool]:
        if depth > MAX_NESTING:
            raise ImsError(f"a query nests at most {MAX_NESTING} deep")
        if self.took("NOT"):
            return not_(self.one(depth + 1))
        if self.took("("):
            inner = self.either(depth + 1)
            if not self.took(")"):
                raise ImsError("the query has a ( that is never closed")
            return inner
        if not self.tokens or self.tokens[-1].upper() in ("AND", "OR", ")"):
            found = f"before {self.tokens[-1]}" if self.tokens else "at its end"
            raise ImsError(f"the query needs a term, such as class:np, {found}")
        return self.term(self.tokens.pop())

    def term(self, token: str) -> ColumnElement[bool]:
        prefix = re.match(r"(\w+):", token)
        coordinate, value = (prefix[1].lower(), token[prefix.end() :]) if prefix else ("", token)
        if coordinate and coordinate not in COORDINATES:
            raise ImsError(f"{coordinate} is not a coordinate; they are {', '.join(COORDINATES)}")
        if not value:
            raise ImsError(f"{token} needs a value; put it in double quotes if it has a space or a bracket")
        if len(value) > 1 and value[0] == value[-1] == '"':
            value = re.sub(r"\\(.)", r"\1", value[1:-1])
        self.named.add(coordinate)
        return _CONDITIONS[coordinate](value)

    def took(self, token: str) -> bool:
        return bool(self.tokens and self.tokens[-1].upper() == token and self.tokens.pop())


def _mentions(term: str) -> ColumnElement[bool]:
    """LIKE would ignore case in SQLite alone, and the two databases share no function for substrings."""
    terms: Any = column("terms", Text)
    return func.replace(terms, f" {term} ", "") != terms


def _word(word: str) -> ColumnElement[bool]:
    escaped = word.replace("\\", "\\\\").replace('"', '\\"')
    return or_(*map(_mentions, dict.fromkeys([f'"{word}"', f'"{escaped}"', f'"{escaped}"i'])))


def _rule(value: str) -> ColumnElement[bool]:
    if value.isdecimal():
        return or_(*(column(name) == (_number("rule", value) or -1) for name in ("number1", "number2")))
    return or_(*(column(name) == " ".join(value.split()) for name in ("rule1", "rule2")))


def _number(coordinate: str, value: str) -> int:
    if not re.fullmatch(r"\d{1,9}", value):
        raise ImsError(f"{coordinate}:{value} needs a whole number of up to nine digits")
    return int(value)


_CONDITIONS: dict[str, Callable[[str], ColumnElement[bool]]] = {
    "": lambda value: or_(_mentions(value), _word(value)),
    "class": _mentions,
    "word": _word,
    "rule": _rule,
    "relation": lambda value: column("relation") == value.lower(),
    "period": lambda value: column("period") == _number("period", value),
    "cycle": lambda value: column("cycle") == _number("cycle", value),
}
