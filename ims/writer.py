"""Adding records to the store, within one transaction. Nothing but a draft is ever changed or erased."""

import hashlib
import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import repeat
from typing import Any

from sqlalchemy import Table, delete, func, select, update

from ims import schema
from ims.reader import Reader, digest_of
from ims.records import (
    EXAMPLE_LENGTH,
    EXAMPLES,
    Change,
    Descent,
    File,
    Group,
    Line,
    Outcome,
    Size,
    Tally,
    Version,
)


class Writer(Reader):
    """It reads its own writes."""

    def add_run(self, command: str, level: str, method: str, name: str, settings: Mapping[str, Any]) -> int:
        """Begin a run, and return its number."""
        row = command, level, method, _storable(name), _json(settings), False, None, _now(), None
        return self._add(schema.run, row)

    def update_run(self, run: int, **values: Any) -> None:
        """Set a run's `settings`, `dev_text`, `sections` or `finished`."""
        if "settings" in values:
            values["settings"] = _json(values["settings"])
        self.connection.execute(update(schema.run).filter_by(id=run).values(values))

    def discard_run(self, run: int) -> None:
        """Take back a run that failed before anything was measured, with what it alone had brought."""
        self._discard_draft(run)
        versions = [entry.version for entry in self.entries(run) if entry.version]
        texts = (
            select(schema.period.c.text_id)
            .where(schema.period.c.text_id.is_not(None))
            .union(
                select(schema.run.c.dev_text).where(schema.run.c.dev_text.is_not(None)),
                select(schema.guide.c.text_id),
            )
        )
        source = schema.version.c.source_digest
        contents = select(source).where(source.is_not(None)).union(select(schema.file.c.digest))
        for table, condition in (
            (schema.change, schema.change.c.step.in_(select(schema.step.c.id).filter_by(run=run))),
            (schema.descent, schema.descent.c.version.in_(versions)),
            (schema.step, schema.step.c.run == run),
            *((table, table.c.version.in_(versions)) for table in (schema.class_, schema.rule)),
            (schema.version, schema.version.c.id.in_(versions)),
            (schema.period, schema.period.c.run == run),
            (schema.guide, schema.guide.c.run == run),
            (schema.run, schema.run.c.id == run),
            (schema.sentence, schema.sentence.c.text_id.not_in(texts)),
            (schema.text, schema.text.c.id.not_in(texts)),
            (schema.content, schema.content.c.digest.not_in(contents)),
        ):
            self.connection.execute(delete(table).where(condition))

    def add_text(self, lines: Iterable[Line]) -> int:
        """Keep some sentences, once however many runs use them, and return their key."""
        key, digest = self._next_key(schema.text), hashlib.sha256()

        def rows() -> Iterator[tuple[Any, ...]]:
            for position, line in enumerate(lines):
                digest.update(f"{line.line} {len(line.text)} {line.text} {line.detail}\n".encode())
                yield key, position, *line

        self._load(schema.sentence, rows())
        known = self.connection.scalar(select(schema.text.c.id).filter_by(digest=digest.hexdigest()))
        if known:
            self.connection.execute(delete(schema.sentence).filter_by(text_id=key))
        return known or self._add(schema.text, (digest.hexdigest(),))

    def set_guide(self, run: int, kind: str, text: int) -> None:
        """Have a text constrain a run, in place of any of that kind."""
        self.connection.execute(delete(schema.guide).filter_by(run=run, kind=kind))
        self._load(schema.guide, [(run, kind, text)])

    def add_period(
        self, run: int, name: str, size: Size, text: int | None = None, digests: Sequence[str] = ()
    ) -> int:
        """Add text to a run, carrying its normalising factors forward (§7.1). Returns the period's number."""
        sizes = [period.size for period in self.periods(run)] + [size]
        own, cumulative = map(int, size), (int(sum(factor)) for factor in zip(*sizes, strict=True))
        row = run, len(sizes), _storable(name), *own, *cumulative, text, _json(digests), _now()
        self._load(schema.period, [row])
        return len(sizes)

    def add_step(self, run: int, cycle: int, cause: str, basis: str = "", draft: str | None = None) -> int:
        """Begin a step in the run's last period, and return its key. With a token, it is a draft."""
        self._discard_draft(run)
        period = len(self.periods(run))
        return self._add(
            schema.step,
            (run, cycle, cause, period, None, None, False, basis, _now(), None, draft, None, None),
        )

    def update_step(self, step: int, **values: Any) -> None:
        """Set a step's `version`, `restored`, `stable`, `ending`, `reason`, `k` or `draft`."""
        self.connection.execute(update(schema.step).filter_by(id=step).values(values))

    def add_version(self, grammar: Version, parent: int | None, descents: Iterable[Descent] = ()) -> int:
        """Keep a grammar, and return its version."""
        source = grammar.source
        origin = (_storable(source.name), source.format, self._keep(source.content)) if source else [None] * 3
        sizes = len(grammar.classes), len(grammar.rules), grammar.last_rule_number, grammar.last_numeral
        key = self._add(schema.version, (parent, grammar.start, *map(int, sizes), *origin))
        classes = (
            (key, row.numeral, position, row.name, _names(row.origins), *row[3:6], _names(row.found))
            for position, row in enumerate(grammar.classes)
        )
        self._load(schema.class_, classes)
        self._load(schema.rule, ((key, position, *row) for position, row in enumerate(grammar.rules)))
        self._load(schema.descent, ((key, position, *row) for position, row in enumerate(descents)))
        return key

    def add_file(self, version: int, file: File) -> None:
        """Keep the bytes that a version was read from, or written as."""
        digest = self._keep(file.content)
        if not self.connection.execute(select(schema.file).filter_by(version=version, digest=digest)).first():
            self._load(schema.file, [(version, digest, _storable(file.name), file.format)])

    def add_figures(self, step: int, figures: Mapping[str, float]) -> None:
        """Say how things stand after a step."""
        numbered = enumerate(figures.items())
        self._load(schema.figure, ((step, name, place, _real(value)) for place, (name, value) in numbered))

    def add_rule_uses(self, version: int, uses: Iterable[tuple[int, float]]) -> None:
        """Say how often each numbered rule of a version was applied."""
        self._load(schema.rule_use, ((version, number, count) for number, count in uses if count))

    def add_tallies(
        self,
        step: int,
        tallies: Iterable[Tally],
        size: Size,
        version: int | None = None,
        period: int | None = None,
    ) -> None:
        """Keep the statistics of a version on so much text: that of one period, or of all so far."""
        import numpy as np

        last = self.connection.execute(select(schema.step.c.period).filter_by(id=step)).scalar_one()
        periods = (period, period) if period else (1, last)
        for tally in tallies:
            factors = *map(int, size), math.fsum(tally.counts.tolist())
            key = self._add(schema.tally, (step, tally.relation, *tally.kinds, version, *periods, *factors))
            for side, headings in enumerate((tally.firsts, tally.seconds)):
                self._load(schema.heading, ((key, side, int(index), *row) for index, row in headings.items()))
            examples = np.full((EXAMPLES, len(tally.counts)), -1, np.int64)
            if tally.examples is not None:
                examples[: tally.examples.shape[1]] = tally.examples.T[:EXAMPLES]
            columns = tally.rows.tolist(), tally.columns.tolist(), tally.counts.tolist(), *examples.tolist()
            self._load(schema.cell, zip(repeat(key), *columns, strict=False))

    def add_examples(self, step: int, examples: Mapping[int, str]) -> None:
        """Keep the sentences that a step's statistics point to."""
        self._load(schema.example, ((step, key, _capped(text)) for key, text in examples.items()))

    def add_groups(self, step: int, groups: Sequence[Group]) -> int:
        """Keep more of what a step's classification found, and return the number of the first."""
        first = self._count(schema.clump, step) + 1
        numbered = list(enumerate(groups, first))
        clumps = (
            (
                step,
                number,
                group.relation,
                group.kind,
                group.name,
                len(group.members),
                ", ".join(group.members),
            )
            for number, group in numbered
        )
        self._load(schema.clump, clumps)
        members = (
            (step, number, position, name, None if group.counts is None else float(group.counts[position]))
            for number, group in numbered
            for position, name in enumerate(group.members)
        )
        self._load(schema.member, members)
        return first

    def add_connections(self, step: int, connections: Iterable[tuple[str, str, str, float]]) -> None:
        """Keep how strongly pairs of objects are connected, each as (relation, first, second, value)."""
        numbered = enumerate(connections, self._count(schema.connection, step))
        self._load(schema.connection, ((step, at, *row) for at, row in numbered))

    def add_entropies(self, step: int, entropies: Mapping[str, float]) -> None:
        """Keep the connection entropy of each class."""
        self._load(schema.entropy, ((step, at, *row) for at, row in enumerate(entropies.items())))

    def add_accounts(self, step: int, accounts: Mapping[str, str]) -> None:
        """Keep what each operation examined, and what came of it."""
        self._load(schema.operation, ((step, at, *row) for at, row in enumerate(accounts.items())))

    def add_changes(self, step: int, changes: Iterable[Change]) -> None:
        """Keep the changes that a step made or refused."""
        rows = []
        for key, change in enumerate(changes, self._next_key(schema.change)):
            examples = [_capped(text) for text in change.examples[:EXAMPLES]]
            verdict = bool(change.kept), _real(change.gain), change.reason
            evidence = _json(change.clump), examples[0] if examples else None, _json(examples)
            rows.append(
                (
                    key,
                    step,
                    *change[:3],
                    *verdict,
                    *evidence,
                    f"[{', '.join(change.requests)}]",
                    change.batch,
                    change.source,
                )
            )
        self._load(schema.change, rows)

    def add_outcomes(self, run: int, outcomes: Iterable[Outcome]) -> None:
        """Keep how a grammar fared on each sentence of a text."""
        self._load(schema.outcome, ((run, at, *row) for at, row in enumerate(outcomes)))

    def set_offers(self, run: int, offers: Iterable[tuple[int, int, str, float, str, str]]) -> None:
        """Replace what a run has on offer: a gap, its sentences, a key, a gain and two trees."""
        self.connection.execute(delete(schema.offer).filter_by(run=run))
        self._load(schema.offer, ((run, at, *row) for at, row in enumerate(offers)))

    def veto(self, key: str) -> None:
        """Forbid a change in every later cycle."""
        if key not in self.vetoes():
            self._load(schema.veto, [(key, _now())])

    def lift_veto(self, key: str) -> None:
        """Allow a change again."""
        self.connection.execute(delete(schema.veto).where(schema.veto.c["key"] == key))

    def _discard_draft(self, run: int) -> None:
        """Clear away a cycle that was stopped, or that another process is about to find overtaken."""
        steps = select(schema.step.c.id).filter_by(run=run)
        if (step := self.connection.scalar(steps.where(schema.step.c.draft.is_not(None)))) is None:
            return
        tallies = select(schema.tally.c.id).filter_by(step=step)
        analysed = select(schema.tally.c.version).filter_by(step=step)
        of_step = schema.example, schema.member, schema.clump, schema.connection, schema.entropy
        for table, condition in (
            (schema.rule_use, schema.rule_use.c.version.in_(analysed)),
            *((table, table.c.tally.in_(tallies)) for table in (schema.cell, schema.heading)),
            *(
                (table, table.c.step == step)
                for table in (*of_step, schema.operation, schema.change, schema.tally)
            ),
            (schema.step, schema.step.c.id == step),
        ):
            self.connection.execute(delete(table).where(condition))

    def _keep(self, content: bytes) -> str:
        if not self.holds(content):
            self._load(schema.content, [(digest_of(content), content)])
        return digest_of(content)

    def _count(self, table: Table, step: int) -> int:
        return self.connection.execute(
            select(func.count()).select_from(table).filter_by(step=step)
        ).scalar_one()

    def _next_key(self, table: Table) -> int:
        return (self.connection.scalar(select(func.max(table.c.id))) or 0) + 1

    def _add(self, table: Table, row: Sequence[Any]) -> int:
        key = self._next_key(table)
        self._load(table, [(key, *row)])
        return key

    def _load(self, table: Table, rows: Iterable[Sequence[Any]]) -> None:
        self.backend.load(self.connection, table, rows)


def _now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S")


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _names(names: Sequence[str]) -> str | None:
    return _json(names) if names else None


def _real(value: float) -> float | None:
    """SQLite would keep a NumPy scalar as a blob. The two databases agree on NULL, but not on NaN."""
    return None if math.isnan(value) else float(value)


def _capped(text: str) -> str:
    return text if len(text) <= EXAMPLE_LENGTH else text[: EXAMPLE_LENGTH - 1] + "…"


def _storable(name: str) -> str:
    """A file's name need not be valid Unicode."""
    return name.encode(errors="replace").decode()
