"""The data base (§8.2, Phase 1): a(i,j) = 1 if string i was in class j."""

import hashlib
import json
from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from acs.arrays import as_incidence
from acs.table import Table
from ims.records import Size
from lrs.grammar import Grammar, spell_rule
from lrs.sentence import Sentence
from sls.errors import SlsError

MAX_CELLS = 10_000_000


class DataBase(NamedTuple):
    """The incidence array, with the classes as its objects, in the order in which they were found."""

    table: Table
    found_at: list[int]
    """For each class, how many words had been read when it was found; or strings, if there is no text."""
    size: Size | None
    skipped: int
    """The sentences that were too long to analyse."""
    digests: dict[str, str]
    """Of the rules and the tokens, or of the table, whatever files they came from."""


def from_text(grammar: Grammar, sentences: Sequence[Sentence], occurrences: bool) -> DataBase:
    """Every class that the chart gives to every string, in a full parse or not. No word is guessed.

    A class that trees do not show, such as the helper behind `x+`, is notation and is left out.
    """
    from lrs.parser import Parser
    from lrs.recognition import recognised

    classes: dict[int, int] = {}
    strings: dict[str, int] = {}
    found_at, rows, columns = [], array("i"), array("i")
    written = np.array([not entry.inline for entry in grammar.classes], dtype=np.bool_)
    read = skipped = 0
    charts = recognised(Parser(grammar, guess=False), [sentence.tokens for sentence in sentences])
    for number, (sentence, chart) in enumerate(zip(sentences, charts, strict=True), 1):
        if chart is None:
            skipped += 1
            continue
        chart = chart[written[chart[:, 2]]]
        span, column = None, 0
        for start, end, kind in chart[np.lexsort((chart[:, 2], -chart[:, 0], chart[:, 1]))].tolist():
            if span != (start, end):
                span, string = (start, end), " ".join(sentence.tokens[start:end])
                string += f" [{number}:{start + 1}]" if occurrences else ""
                column = strings.setdefault(string, len(strings))
            if kind not in classes:
                found_at.append(read + end)
            rows.append(classes.setdefault(kind, len(classes)))
            columns.append(column)
        read += len(sentence.tokens)
        if len(rows) > MAX_CELLS:
            limit = f"the incidence array holds at most {MAX_CELLS:,} entries"
            raise SlsError(f"{limit}, and the first {read:,} words fill it; use less text")
    if not classes:
        raise SlsError("the grammar recognises no string of the text, so there is nothing to classify")
    cells = np.ones(len(rows)), (np.asarray(rows), np.asarray(columns))
    values = as_incidence(sparse.csr_array(cells, shape=(len(classes), len(strings))) > 0)
    table = Table(tuple(grammar.classes[kind].name for kind in classes), tuple(strings), values)
    digests = {
        "grammar": _digest([spell_rule(rule.left, rule.right) for rule in grammar.rules]),
        "text": _digest([sentence.tokens for sentence in sentences]),
    }
    return DataBase(table, found_at, Size(len(sentences) - skipped, read), skipped, digests)


def from_table(strings: Table) -> DataBase:
    """From a table laid out as in §8.2, with a string to a row. Any frequency counts as 1."""
    given = as_incidence(strings.transposed().values > 0)
    present = np.flatnonzero(np.diff(given.indptr))
    if not len(present):
        raise SlsError("the table puts no string in any class, so there is nothing to classify")
    found_at = given.indices[given.indptr[present]] + 1
    order = present[np.argsort(found_at, kind="stable")]
    table = Table(tuple(strings.properties[kind] for kind in order), strings.objects, given[order])
    return DataBase(table, sorted(found_at.tolist()), None, 0, {"table": _digest(classes_of_strings(table))})


def classes_of_strings(table: Table) -> dict[str, list[str]]:
    """The array as string → its classes."""
    rows = table.transposed().values
    names, bounds = [table.objects[kind] for kind in rows.indices.tolist()], rows.indptr.tolist()
    return {string: names[bounds[i] : bounds[i + 1]] for i, string in enumerate(table.properties)}


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
