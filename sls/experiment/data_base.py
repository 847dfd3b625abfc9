"""The data base (§8.2, Phase 1): a(i,j) = 1 if string i was in class j."""

import hashlib
import json
import re
from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from acs.arrays import Membership, as_incidence
from acs.table import IncidenceTable
from ims.records import Size
from lrs.grammar import Grammar, spell_rule
from lrs.text.sentence import Sentence
from sls.errors import SlsError

MAX_CELLS = 10_000_000
_HELPER = re.compile(r"_.*_plus(_\d+)?")


class DataBase(NamedTuple):
    """The incidence array, with the classes as its objects, in the order in which they were found."""

    table: IncidenceTable
    read_at: Sequence[int]
    """For each string, how many words had been read when it was found; or strings, if there is no text."""
    size: Size | None
    skipped: int
    """The sentences that were too long to analyse."""
    digests: dict[str, str]
    """Of the rules and the tokens, or of the table, whatever files they came from."""

    @property
    def found_at(self) -> list[int]:
        """The same for each class."""
        return [self.read_at[string] for string in _first_strings(self.table.values).tolist()]


def from_text(grammar: Grammar, sentences: Sequence[Sentence], occurrences: bool) -> DataBase:
    """Every class that the chart gives to every string, in a full parse or not. No word is guessed.

    The helper behind `x+` or `x*` is notation and no class of the linguist's, so it is left out.
    """
    from lrs.analysis.parser import Parser
    from lrs.analysis.recognition import recognised

    strings: dict[str, int] = {}
    read_at, classes, columns = [], array("i"), array("i")
    written = np.array([not (entry.inline and _HELPER.fullmatch(entry.name)) for entry in grammar.classes])
    read = skipped = 0
    texts = [sentence.tokens for sentence in sentences]
    charts = recognised(Parser(grammar, guess=False, fallbacks=True), texts)
    for number, (tokens, chart) in enumerate(zip(texts, charts, strict=True), 1):
        if chart is None:
            skipped += 1
            continue
        starts, ends, kinds = chart[written[chart[:, 2]]].T
        width = len(tokens) + 1
        spans, span_of = np.unique(ends * width + ends - starts, return_inverse=True)  # Left to right.
        found = []
        for end, length in (divmod(span, width) for span in spans.tolist()):
            string = " ".join(tokens[end - length : end]) + f" [{number}:{end - length + 1}]" * occurrences
            if string not in strings:
                read_at.append(read + end)
            found.append(strings.setdefault(string, len(strings)))
        classes.extend(kinds.tolist())
        columns.extend(np.array(found, np.int64)[span_of].tolist())
        read += len(tokens)
        if len(classes) > MAX_CELLS:
            limit = f"the incidence array holds at most {MAX_CELLS:,} entries"
            raise SlsError(f"{limit}, and the first {read:,} words fill it; use less text")
    if not strings:
        raise SlsError("the grammar recognises no string of the text, so there is nothing to classify")
    cells = np.ones(len(classes)), (np.asarray(classes), np.asarray(columns))
    values = sparse.csr_array(cells, shape=(len(grammar.classes), len(strings)))
    rules = [spell_rule(rule.left, rule.right) for rule in grammar.rules]
    table = _as_found(IncidenceTable(tuple(grammar.class_index), tuple(strings), values))
    size = Size(len(texts) - skipped, read)
    return DataBase(table, read_at, size, skipped, {"grammar": _digest(rules), "text": _digest(texts)})


def from_table(strings: IncidenceTable) -> DataBase:
    """From a table laid out as in §8.2, with a string to a row. Any frequency counts as 1."""
    if not strings.values.nnz:
        raise SlsError("the table puts no string in any class, so there is nothing to classify")
    table = _as_found(strings.transposed())
    read_at = range(1, len(strings.objects) + 1)
    return DataBase(table, read_at, None, 0, {"table": _digest(classes_of_strings(table))})


def narrowest(table: IncidenceTable, grammar: Grammar) -> IncidenceTable:
    """Each string in its narrowest classes only: §4.1 counts what is "(ambiguously) recognized".

    Under the rule C → A, a string that is an A is a C too, with no ambiguity. Classes on a cycle of such
    rules are equally narrow.
    """
    reaches = inclusions(grammar, table.objects)
    inherited = sparse.csr_array(reaches & ~reaches.T) @ table.values
    return _as_found(IncidenceTable(table.objects, table.properties, table.values > inherited))


def unary_rules(grammar: Grammar) -> list[tuple[str, str]]:
    """Each rule C → A, as (C, A)."""
    single = (rule for rule in grammar.rules if len(rule.right) == 1)
    return [(rule.left, rule.right[0]) for rule in single if isinstance(rule.right[0], str)]


def inclusions(grammar: Grammar, names: Sequence[str]) -> Membership:
    """Class × class: whether the first is the second, or takes it in through unary rules."""
    from scipy.sparse.csgraph import shortest_path

    index = grammar.class_index
    unary = sparse.dok_array((len(index), len(index)))
    for left, right in unary_rules(grammar):
        unary[index[left], index[right]] = 1
    found = [index[name] for name in names]
    return np.isfinite(shortest_path(unary.tocsr(), "D", indices=found)[:, found])


def classes_of_strings(table: IncidenceTable) -> dict[str, list[str]]:
    """The array as string → its classes."""
    rows = table.transposed().values
    names, bounds = [table.objects[kind] for kind in rows.indices.tolist()], rows.indptr.tolist()
    return {string: names[bounds[i] : bounds[i + 1]] for i, string in enumerate(table.properties)}


def _as_found(table: IncidenceTable) -> IncidenceTable:
    """Binary, and with only the classes that have a string, in the order of their first strings."""
    values = as_incidence(table.values > 0)
    present = np.flatnonzero(np.diff(values.indptr))
    order = present[np.argsort(_first_strings(values[present]), kind="stable")]
    return IncidenceTable(tuple(table.objects[kind] for kind in order), table.properties, values[order])


def _first_strings(values: sparse.csr_array) -> Any:
    return values.sorted_indices().indices[values.indptr[:-1]]


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
