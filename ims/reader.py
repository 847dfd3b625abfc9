"""Reading records from the store, within one transaction."""

import hashlib
import json
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count
from typing import Any

from sqlalchemy import Connection, Row, Select, func, select

from ims import schema
from ims.backends import Backend
from ims.errors import ImsError
from ims.records import (
    EXAMPLES,
    Change,
    ClassRow,
    Descent,
    Entry,
    File,
    Group,
    Heading,
    Line,
    Period,
    Run,
    Size,
    Tally,
    Version,
)
from ims.report.model import Block
from ims.sections import from_json

LARGEST_KEY = 2**31 - 1
PAGE = 10_000


def digest_of(content: bytes) -> str:
    """The name under which the store keeps some bytes."""
    return hashlib.sha256(content).hexdigest()


class Reader:
    """Runs are called by number, steps by key and grammars by version."""

    def __init__(self, connection: Connection, backend: Backend, name: str) -> None:
        self.connection = connection
        self.backend = backend
        self.name = name

    def runs(self) -> list[Run]:
        """Every run, oldest first."""
        run = schema.run.c
        columns = (
            run.id,
            run.command,
            run.level,
            run.method,
            run.name,
            run.settings,
            run.finished,
            run.dev_text,
        )
        rows = self._all(select(*columns).order_by(run.id))
        return [Run._make((*row[:5], json.loads(row.settings), *row[6:])) for row in rows]

    def run(self, number: int | None = None, command: str | None = None) -> Run:
        """A run. By default the last, or the last of a command."""
        for run in reversed(self.runs()):
            if run.number == number or (number is None and command in (None, run.command)):
                return run
        wanted = f"run {number}" if number is not None else f"run of {command}" if command else "run"
        raise ImsError(f"{self.name} has no {wanted}")

    def sections(self, run: int) -> list[Block]:
        """What a run left for its report."""
        stored = self.connection.scalar(select(schema.run.c.sections).where(schema.run.c.id == run))
        return from_json(stored or "[]")

    def periods(self, run: int) -> list[Period]:
        """The periods of a run, oldest first."""
        rows = self._all(select(schema.period).filter_by(run=run).order_by("number"))
        return [
            Period(row.number, row.name, Size(row.sentences, row.words), row.text_id, json.loads(row.digests))
            for row in rows
        ]

    def guides(self, run: int) -> dict[str, int]:
        """The keys of the texts that constrain a run, by their kinds."""
        return dict(
            self._plain(
                select(schema.guide.c.kind, schema.guide.c.text_id).filter_by(run=run).order_by("kind")
            )
        )

    def lines(self, text: int) -> Iterator[Line]:
        """The sentences of a text, a page at a time: PostgreSQL's driver would fetch them all at once."""
        sentence = schema.sentence.c
        query = select(sentence.line, sentence.text, sentence.detail).where(sentence.text_id == text)
        for first in count(0, PAGE):
            page = query.where(sentence.position.between(first, first + PAGE - 1))
            yield from map(Line._make, rows := self._plain(page.order_by(sentence.position)))
            if len(rows) < PAGE:
                return

    def entries(self, run: int) -> list[Entry]:
        """The steps of a run, oldest first."""
        figures: dict[int, dict[str, float]] = defaultdict(dict)
        query = select(schema.figure).join(schema.step).filter_by(run=run).order_by(schema.figure.c.position)
        for row in self._all(query):
            figures[row.step][row.name] = _number(row.value)
        steps = self._all(select(schema.step).filter_by(run=run, draft=None).order_by("id"))
        return [Entry._make((*row[:10], figures[row.id], row.ending, row.reason)) for row in steps]

    def draft_token(self, step: int) -> str | None:
        """The token of a step, if it is a draft."""
        return self.connection.scalar(select(schema.step.c.draft).filter_by(id=step))

    def entry(self, version: int) -> Entry:
        """The step that made a version."""
        query = select(schema.step.c.run).filter_by(version=min(version, LARGEST_KEY))
        if (run := self.connection.scalar(query)) is None:
            raise ImsError(f"{self.name} has no version {version}; `sls log` lists them")
        return next(entry for entry in self.entries(run) if entry.version == version)

    def version(self, number: int) -> Version:
        """A grammar, with its classes and rules in their order."""
        head = self.connection.execute(select(schema.version).filter_by(id=number)).one()
        classes = [
            ClassRow(
                row.numeral,
                row.name,
                _names(row.origins),
                row.label,
                row.inline,
                row.learned,
                _names(row.found),
            )
            for row in self._all(select(schema.class_).filter_by(version=number).order_by("position"))
        ]
        rules = self._plain(select(*list(schema.rule.c)[2:]).filter_by(version=number).order_by("position"))
        source = None
        if head.source_digest:
            source = File(head.source_name, head.source_format, self._content(head.source_digest))
        return Version(head.start, classes, rules, head.last_rule_number, head.last_numeral, source)

    def descents(self, version: int) -> list[Descent]:
        """How the classes and rules of a version came from its parent's."""
        query = select(*list(schema.descent.c)[2:]).filter_by(version=version).order_by("position")
        return list(map(Descent._make, self._plain(query)))

    def rule_uses(self, version: int) -> dict[int, float]:
        """By rule number, how often the rules of a version were applied. Those never applied are left out."""
        use = schema.rule_use.c
        return dict(self._plain(select(use.number, use.count).where(use.version == version)))

    def relations(self, step: int) -> list[str]:
        """The relations that a step counted."""
        query = select(schema.tally.c.relation).filter_by(step=step).order_by("id")
        return list(dict.fromkeys(self.connection.scalars(query)))

    def tally(self, step: int, relation: str) -> Tally:
        """The statistics of one relation, sorted by row and then by column."""
        import numpy as np  # Most commands that read the store can start without it.

        query = (
            select(schema.tally).filter_by(step=step, relation=relation).order_by(schema.tally.c.id.desc())
        )
        if (head := self.connection.execute(query).first()) is None:
            raise ImsError(f"{self.name} has no statistics of {relation} in that cycle")
        sides: tuple[dict[int, Heading], dict[int, Heading]] = ({}, {})
        query = select(schema.heading).filter_by(tally=head.id).order_by("side", "position")
        for row in self._plain(query):
            sides[row[1]][row[2]] = Heading._make(row[3:])
        query = select(*list(schema.cell.c)[1:]).filter_by(tally=head.id).order_by("first", "second")
        cells = np.fromiter(chain.from_iterable(self._cursor(query)), np.float64).reshape(-1, 3 + EXAMPLES)
        rows, columns, examples = (part.astype(np.int64) for part in (cells[:, 0], cells[:, 1], cells[:, 3:]))
        kinds = head.first_kind, head.second_kind
        return Tally(relation, *sides, rows, columns, cells[:, 2].copy(), examples, kinds)

    def groups(self, step: int, first: int = 1) -> list[Group]:
        """What a step's classification found, from that number on."""
        members = defaultdict(list)
        for row in self._plain(
            select(schema.member)
            .filter_by(step=step)
            .where(schema.member.c.clump >= first)
            .order_by("clump", "position")
        ):
            members[row[1]].append(row[3:])
        found = []
        for clump in self._all(
            select(schema.clump).filter_by(step=step).where(schema.clump.c.number >= first).order_by("number")
        ):
            names, counts = (tuple(member[field] for member in members[clump.number]) for field in (0, 1))
            counted = bool(counts) and None not in counts
            found.append(Group(clump.relation, clump.kind, names, clump.name, counts if counted else None))
        return found

    def connections(self, step: int, relation: str) -> list[tuple[str, str, float]]:
        """The pairs that a step found most strongly connected in a relation, with their connections."""
        columns = (schema.connection.c[name] for name in ("first", "second", "value"))
        return self._plain(select(*columns).filter_by(step=step, relation=relation).order_by("position"))

    def accounts(self, step: int) -> dict[str, str]:
        """What each operation of a step examined, and what came of it."""
        query = select(schema.operation.c.name, schema.operation.c.account).filter_by(step=step)
        return dict(self._plain(query.order_by("position")))

    def changes(self, step: int) -> dict[int, Change]:
        """The changes that a step kept or refused, by their numbers in the store."""
        return {
            row.id: Change(
                row.operation,
                row.key,
                row.summary,
                row.kept,
                _number(row.gain),
                row.reason,
                tuple(json.loads(row.clump)),
                tuple(json.loads(row.examples)),
                tuple(json.dumps(request, ensure_ascii=False) for request in json.loads(row.requests)),
                row.batch,
                row.source,
            )
            for row in self._all(select(schema.change).filter_by(step=step).order_by("id"))
        }

    def fruitful(self, step: int) -> list[str]:
        """The operations of which a step kept a change."""
        query = select(schema.change.c.operation).filter_by(step=step, kept=True).distinct()
        return sorted(self.connection.scalars(query))

    def key_of(self, change: int) -> str:
        """The key of a numbered change."""
        key = self.connection.scalar(select(schema.change.c["key"]).filter_by(id=min(change, LARGEST_KEY)))
        if key is None:
            raise ImsError(f"{self.name} has no request {change}; `sls log` lists them")
        return key

    def keys(self) -> list[str]:
        """Those of the changes that any run has proposed."""
        return list(self.connection.scalars(select(schema.change.c["key"]).distinct()))

    def class_names(self) -> set[str]:
        """Those of every version of every grammar."""
        return set(self.connection.scalars(select(schema.class_.c.name).distinct()))

    def vetoes(self) -> list[str]:
        """The keys of the changes that are forbidden for good."""
        return sorted(self.connection.scalars(select(schema.veto.c["key"])))

    def holds(self, content: bytes) -> bool:
        """Whether the store has a file with these very bytes."""
        return bool(
            self.connection.scalar(select(func.count()).where(schema.content.c.digest == digest_of(content)))
        )

    def version_in(self, run: int, content: bytes) -> int | None:
        """The last version of a run that was read from these bytes, or written as them."""
        of_run = select(schema.step.c.version).filter_by(run=run)
        file = schema.file.c
        query = select(func.max(file.version)).where(
            file.digest == digest_of(content), file.version.in_(of_run)
        )
        return self.connection.scalar(query)

    def file_names(self, run: int) -> list[str]:
        """Of all the files that a run has read or written."""
        of_run = select(schema.step.c.version).filter_by(run=run)
        query = select(schema.file.c.name).where(schema.file.c.version.in_(of_run)).distinct()
        return list(self.connection.scalars(query))

    def files(self, version: int) -> list[File]:
        """The files that a version was read from, or written as."""
        rows = self._all(select(schema.file).filter_by(version=version).order_by("digest"))
        return [File(row.name, row.format, self._content(row.digest)) for row in rows]

    def _content(self, digest: str) -> bytes:
        return self.connection.execute(select(schema.content.c.bytes).filter_by(digest=digest)).scalar_one()

    def _all(self, query: Select[Any]) -> list[Row[Any]]:
        return list(self.connection.execute(query))

    def _plain(self, query: Select[Any]) -> list[Any]:
        return self._cursor(query).fetchall()

    def _cursor(self, query: Select[Any]) -> Any:
        """The driver's own tuples, which come twice as fast. Numbers and text need no conversion."""
        return self.connection.execute(query).cursor


def _names(stored: str | None) -> tuple[str, ...]:
    return tuple(json.loads(stored or "[]"))


def _number(value: float | None) -> float:
    return math.nan if value is None else value
