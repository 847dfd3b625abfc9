"""§7.1: text, grammars and analysis statistics go from LRS to IMS, with additions and deletions."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce

import numpy as np

from ims.reader import Reader
from ims.records import EXAMPLES, ClassRow, Descent, File, Heading, Line, Size, Tally, Version
from ims.writer import Writer
from lrs.analysis.statistics import Relation, Statistics, followed_by, scaled
from lrs.grammar import Grammar, Join, Pattern, Rule, Symbol, Word, spell_rule, spell_symbol
from lrs.requests import MergeClasses, Request
from lrs.text.sentence import Sentence

_AMBIGUOUS = frozenset(' "\\')


def store_text(writer: Writer, sentences: Iterable[Sentence]) -> int:
    """Keep a text, so that a run can go on without its files."""
    return writer.add_text(map(line_of, sentences))


def line_of(sentence: Sentence) -> Line:
    """A sentence as its words between spaces, with its tokens, tags and tree where those say more."""
    text = " ".join(sentence.tokens)
    tokens = None if text.count(" ") + 1 == len(sentence.tokens) else sentence.tokens
    detail = tokens, sentence.tags, sentence.tree
    if detail == (None, None, None):
        return Line(sentence.line, text)
    return Line(sentence.line, text, json.dumps(detail, ensure_ascii=False, separators=(",", ":")))


def size_of(sentences: Sequence[Sentence]) -> Size:
    """A text's normalising factors."""
    return Size(len(sentences), sum(len(sentence.tokens) for sentence in sentences))


def store_grammar(
    writer: Writer,
    grammar: Grammar,
    parent: tuple[int, Grammar] | None = None,
    requests: Iterable[Request] = (),
) -> int:
    """Keep a grammar as a new version, with its descent from an earlier one, and return its version."""
    source = grammar.source and File(grammar.source.name, grammar.source.format, grammar.source.text.encode())
    classes = [
        ClassRow(int(entry.numeral), *entry[1:4], bool(entry.inline), bool(entry.learned), entry.found)
        for entry in grammar.classes
    ]
    rules = _rule_rows(grammar.rules)
    version = Version(grammar.start, classes, rules, grammar.last_rule_number, grammar.last_numeral, source)
    if parent is None:
        return writer.add_version(version, None)
    return writer.add_version(version, parent[0], descents(parent[1], grammar, requests))


def descents(old: Grammar, new: Grammar, requests: Iterable[Request] = ()) -> Iterator[Descent]:
    """What became of the classes and rules that are not the same in both grammars."""
    heirs, origins = _kinship(old, new, requests)
    old_names, new_names = ({entry.numeral: entry.name for entry in side.classes} for side in (old, new))
    old_numerals, new_numerals = ({name: n for n, name in side.items()} for side in (old_names, new_names))
    for numeral, name in old_names.items():
        if numeral not in new_names:
            heir = new_numerals.get(heirs.get(name, ""))
            yield Descent("class", "merged" if heir else "deleted", numeral, heir)
        elif new_names[numeral] != name:
            yield Descent("class", "changed", numeral, numeral)
    for numeral, name in new_names.items():
        if numeral not in old_names:
            origin = old_numerals.get(origins.get(name, ""))
            yield Descent("class", "split" if origin else "added", numeral, origin)

    def kin(rule: Rule, names: dict[str, str], numbers: dict[tuple[Symbol, ...], int]) -> int | None:
        symbols = rule.left, *rule.right
        return numbers.get(tuple(map(names.get, symbols, symbols)))  # type: ignore[arg-type]

    new_numbers = {(rule.left, *rule.right): rule.number for rule in new.rules} if heirs else {}
    old_numbers = {(rule.left, *rule.right): rule.number for rule in old.rules} if origins else {}
    for rule in old.rules:
        if rule.number not in new.rule_index:
            heir = kin(rule, heirs, new_numbers)
            yield Descent("rule", "merged" if heir else "deleted", int(rule.number), heir and int(heir))
        elif new.rule(rule.number)[1:3] != rule[1:3]:
            yield Descent("rule", "changed", int(rule.number), int(rule.number))
    for rule in new.rules:
        if rule.number not in old.rule_index:
            origin = kin(rule, origins, old_numbers)
            yield Descent("rule", "split" if origin else "added", int(rule.number), origin and int(origin))


def combined(reader: Reader, run: int, periods: Sequence[Statistics]) -> Statistics:
    """The statistics of all periods as one, through the normalising factors (§7.1).

    A period's counts become rates a word. It then weighs as its share of the run's text, whatever share of it
    was analysed, and the whole is scaled back to the words that were.
    """
    analysed = [statistics.score.words for statistics in periods]
    sizes = [
        period.size.words * bool(words) for period, words in zip(reader.periods(run), analysed, strict=True)
    ]
    factors = (
        size * sum(analysed) / (sum(sizes) * words or 1) for size, words in zip(sizes, analysed, strict=True)
    )
    return reduce(followed_by, map(scaled, periods, factors)) if len(periods) > 1 else periods[0]


def store_periods(
    writer: Writer,
    step: int,
    version: int,
    grammar: Grammar,
    periods: Iterable[tuple[Statistics, Sequence[Sentence]]],
) -> None:
    """Keep the statistics of each period's sentences apart, so that periods can be compared."""
    first = 0
    for number, (statistics, sentences) in enumerate(periods, 1):
        examples = cited(tallies_of(grammar, statistics), sentences)
        writer.add_examples(step, {first + position: text for position, text in examples.items()})
        size = Size(statistics.score.sentences, statistics.score.words)
        writer.add_tallies(step, tallies_of(grammar, scaled(statistics, 1, first)), size, version, number)
        first += len(sentences)


def store_statistics(
    writer: Writer,
    step: int,
    version: int,
    grammar: Grammar,
    statistics: Statistics,
    sentences: Sequence[Sentence],
) -> None:
    """Keep what the analysis of a cycle counted, with the sentences that it cites."""
    tallies = tallies_of(grammar, statistics)
    writer.add_tallies(step, tallies, Size(statistics.score.sentences, statistics.score.words), version)
    numbers = (int(rule.number) for rule in grammar.rules)
    writer.add_rule_uses(version, zip(numbers, statistics.rule_counts.tolist(), strict=True))
    writer.add_examples(step, cited(tallies, sentences))


def tallies_of(grammar: Grammar, statistics: Statistics) -> list[Tally]:
    """The three relations, under the names of their classes, places and rules, and the unlisted words."""

    def of_class(index: int) -> Heading:
        return Heading(grammar.classes[index].name)

    def of_rule(index: int) -> Heading:
        rule = grammar.rules[index]
        return Heading(spell_rule(rule.left, rule.right), int(rule.number))

    def of_place(index: int) -> Heading:
        number, position = grammar.places[index]
        rule = grammar.rule(number)
        called = rule.right[position]
        marked = (*rule.right[:position], f"[{called}]", *rule.right[position + 1 :])
        before = sum(isinstance(symbol, str) for symbol in rule.right[:position])
        superscript = rule.superscripts[before] if rule.superscripts else before + 1
        return Heading(spell_rule(rule.left, marked), int(number), int(superscript), str(called))

    def tally(name: str, relation: Relation, kinds: tuple[str, str]) -> Tally:
        heading = {"class": of_class, "rule": of_rule, "place": of_place}
        firsts, seconds = (
            {index: heading[kind](index) for index in np.unique(indices).tolist()}
            for kind, indices in zip(kinds, (relation.rows, relation.columns), strict=True)
        )
        return Tally(name, firsts, seconds, *relation, kinds)

    return [
        tally("coincidence", statistics.coincidence, ("class", "class")),
        tally("concatenation", statistics.concatenation, ("class", "class")),
        tally("application", statistics.application, ("place", "rule")),
        Tally.of_pairs("unlisted", statistics.unlisted, ("class", "word")),
    ]


def cited(tallies: Iterable[Tally], sentences: Sequence[Sentence]) -> dict[int, str]:
    """The sentences that the tallies give as examples, by position."""
    shown = np.zeros(len(sentences) + 1, np.bool_)  # The padding, -1, marks the last one.
    for tally in tallies:
        if tally.examples is not None and tally.examples.size:
            shown[tally.examples[:, :EXAMPLES]] = True
    return {
        position: " ".join(sentences[position].tokens) for position in np.flatnonzero(shown[:-1]).tolist()
    }


def _kinship(
    old: Grammar, new: Grammar, requests: Iterable[Request]
) -> tuple[dict[str, str], dict[str, str]]:
    """By name: the class that each old one went into, and the one that each new one came from."""
    heirs: dict[str, str] = {}
    names: dict[str | int, str] = {entry.numeral: entry.name for entry in (*new.classes, *old.classes)}
    for merge in (request for request in requests if isinstance(request, MergeClasses)):
        members = [names.get(member, str(member)) for member in merge.members]
        merged = [*members, *(name for name, heir in heirs.items() if heir in members)]
        heirs |= dict.fromkeys(merged, merge.name or members[0])
    origins: dict[str, str] = {}
    for entry in new.classes:
        for origin in entry.origins:
            if origin in old.class_index and origin not in new.class_index:
                heirs.setdefault(origin, entry.name)
            if entry.name not in old.class_index:
                origins.setdefault(entry.name, origins.get(origin, origin))
    return heirs, origins


def _rule_rows(rules: Iterable[Rule]) -> list[tuple[object, ...]]:
    spelled, is_plain = cache(spell_symbol), cache(_is_plain)
    return [
        (
            int(number),
            left,
            " ".join(map(spelled, right)),
            float(probability),
            float(given),
            int(line),
            " ".join(map(str, superscripts)) or None,
            alias,
            None if all(map(is_plain, right)) else json.dumps(list(map(_tagged, right)), ensure_ascii=False),
        )
        for number, left, right, probability, given, line, superscripts, alias in rules
    ]


def _is_plain(symbol: Symbol) -> bool:
    """Whether `ims_lrs` can tell the symbol from its spelling alone, between spaces."""
    if isinstance(symbol, Word):
        return _AMBIGUOUS.isdisjoint(symbol.text)
    return isinstance(symbol, str) and bool(symbol) and " " not in symbol and symbol[0] != '"'


def _tagged(symbol: Symbol) -> object:
    if isinstance(symbol, Word | Pattern):
        return [type(symbol).__name__, *symbol[:2]]
    return ["Join"] if isinstance(symbol, Join) else symbol
