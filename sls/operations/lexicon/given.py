"""Words whose classes the user gives, in a list or as the tags of a text.

A tag that names a class is that class. Any other stands for the class that lists most of its words.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from acs.delimited import SAMPLE, cells_of, delimited_rows
from ims.report.wording import listed
from lrs.analysis.parser import Parser
from lrs.grammar import Grammar, Word, spell_rule
from lrs.grammar.fallbacks import has_fallback
from lrs.grammar.naming import free_name, name_part
from lrs.requests import AddClass, AddRule, Request
from lrs.text.decoding import extension, normal_lines, own_encoding
from lrs.text.language import lower_case
from lrs.text.readers import read_sentences, text_format
from lrs.text.sentence import Sentence
from sls.errors import SlsError
from sls.loop.anatomy import is_lexical
from sls.loop.evidence import Edit, morph_classes
from sls.operations.lexicon.distribution import entries_of

AGREEMENT = 0.5
"""A tag stands for a class that lists this share of those of its words that are listed at all; or for
an open class that has this share of its own words with the tag, as a class of names has."""
FEWEST_WORDS = 8
"""It must also list so many of them, or half of all the tag's words."""
LEAST_SHARE = 0.1
"""A rarer tag of a word may be a slip."""
HEADING_ROWS = 5
"""Headings may come so far down, under a title."""
MOST_NEW = 0.95
"""The share of a class's probability that new words may take."""
_HEADINGS = [
    re.compile(heading, re.IGNORECASE)
    for heading in (
        "(word|form|token)s?",
        r"(class(es)?|tags?|[ux]?pos|category)[ _]?\d?",
        "count|freq(uency)?",
    )
]


class Lexicon(NamedTuple):
    """How often each word has each class or tag."""

    counts: Mapping[tuple[str, str], float]
    is_list: bool = True
    """Then a name that stands for no class makes a new one, and a word has no classes but those listed."""


def tags_of(sentences: Iterable[Sentence]) -> Lexicon:
    """A first word is taken in lower case, unless it has its capital elsewhere too."""
    inner, first = Counter[tuple[str, str]](), Counter[tuple[str, str, str]]()
    for sentence in sentences:
        if sentence.tags:
            inner.update(zip(sentence.tokens[1:], sentence.tags[1:], strict=True))
            first[
                sentence.tokens[0], lower_case(sentence.language)(sentence.tokens[0]), sentence.tags[0]
            ] += 1
    for (word, lowered, tag), count in first.items():
        inner[word if (word, tag) in inner else lowered, tag] += count
    return Lexicon({pair: count for pair, count in inner.items() if pair[1] not in ("", "_")}, False)


def read_lexicon(path: str | Path, encoding: str | None = None, language: str | None = None) -> Lexicon:
    """A tagged text, or lines that each have a word and then its classes."""
    format = "tok" if extension(path) in (".tsv", ".csv", ".lex") else text_format(path, encoding)
    if format in ("tagged", "conllu", "trees") or (
        format == "conll" and extension(path).startswith(".conll")
    ):
        return tags_of(read_sentences(path, format, encoding, language))
    lines = [
        ("" if line.startswith("#") and "\t" not in line else line)
        for line in normal_lines(path, own_encoding(path, encoding))
    ]
    head = [line for line in lines if line.strip()][:SAMPLE]
    separator = max("\t,;", key=lambda mark: sum(len(cells_of(line, mark)) > 1 for line in head))
    is_spaced = 2 * sum(len(cells_of(line, separator)) > 1 for line in head) < len(head)
    counts, columns = Counter[tuple[str, str]](), list[int]()
    rows = [
        (number, " ".join(row).split() if is_spaced else [cell.strip() for cell in row])
        for number, row in delimited_rows(lines, "\t" if is_spaced else separator, str(path))
    ]
    for at, (_, cells) in enumerate(rows[:HEADING_ROWS]):
        if columns := _columns(cells):
            del rows[: at + 1]
            break
        if sum(map(bool, cells)) > 1 and not cells[0].startswith("sep="):  # It is no title.
            break
    for number, cells in rows:
        chosen = [cells[at] for at in columns if at < len(cells)] if columns else cells
        word, *names = [cell for cell in chosen if cell] or [""]
        names = " ".join(names).split()
        if not names:
            raise SlsError(f"{path}:{number}: expected a word and its class, and found {word[:40]!r}")
        count = int(names.pop()) if len(names) > 1 and names[-1].isdecimal() else 1
        counts.update({(word, name): max(count, 1) for name in names})
    if not counts:
        raise SlsError(f"{path}: no line has a word and its class")
    return Lexicon(counts)


def _columns(cells: list[str]) -> list[int]:
    """If these are headings: where the word, its classes and its count are. Other columns are notes."""
    words, classes, counts = (
        [at for at, cell in enumerate(cells) if each.fullmatch(cell)] for each in _HEADINGS
    )
    return [words[0], *classes, *counts[:1]] if words and classes else []


def listings(
    grammar: Grammar,
    lexicon: Lexicon,
    closed: Collection[str],
    vetoed: Callable[[str], bool],
    language: str | None,
) -> tuple[list[Edit], str]:
    """An edit for each word that lacks a class that it is given, and an account of the tags."""
    words = list(dict.fromkeys(word for word, _ in lexicon.counts))
    are_classes = [sum(pair[side] in grammar.class_index for pair in lexicon.counts) for side in (0, 1)]
    if lexicon.is_list and are_classes[0] > max(are_classes[1], len(lexicon.counts) / 2):
        raise SlsError(
            "the lexicon has classes in its first column; put the words first, or head them `word`"
        )
    table, shaped = (
        dict(zip(words, _raised(grammar, own), strict=True))
        for own in entries_of(Parser(grammar), words, language)
    )
    meant = _meanings(grammar, lexicon, table, shaped)
    unknown = sorted({tag for _, tag in lexicon.counts} - meant.keys())
    taken, new = set(grammar.class_index), dict[str, AddClass]()
    for numeral, tag in enumerate(unknown if lexicon.is_list else (), grammar.last_numeral + 1):
        meant[tag] = name = free_name(name_part(tag), taken)
        new[name] = AddClass(name, numeral)
    open_ = {rule.left for rule in grammar.rules if has_fallback(rule)}
    uses, of_word = Counter[tuple[str, str]](), Counter[str]()
    for (word, tag), count in lexicon.counts.items():
        of_word[word] += count  # type: ignore[assignment]
        # A tag that only resembles a closed class is no reason to put a listed word in it.
        name = meant.get(tag, "")
        is_sure = lexicon.is_list or name.casefold() == tag.casefold() or not table[word].any()
        is_open = name in open_ or (name in grammar.class_index and table[word][grammar.class_index[name]])
        uses[word, name if is_sure or is_open else ""] += count  # type: ignore[assignment]
    present, lacking = Counter[str](), dict[tuple[str, str], float]()
    for (word, name), count in uses.items():
        if name in grammar.class_index and table[word][grammar.class_index[name]]:
            present[name] += count
        elif name and name not in closed and (lexicon.is_list or count >= LEAST_SHARE * of_word[word]):
            keys = f"list {word}", f"add {spell_rule(name, (Word(word),))}"
            lacking |= {} if any(map(vetoed, keys)) else {(word, name): count}
    added: dict[str, float] = defaultdict(float)
    for (_, name), count in lacking.items():
        added[name] += count
    requests: dict[str, list[Request]] = defaultdict(list)
    for (word, name), count in lacking.items():
        old = (
            0
            if name in new
            else max(present[name], len(grammar.rules_of[name]), added[name] * (1 / MOST_NEW - 1))
        )
        share = count / (added[name] + old)
        requests[word] += [new[name]] if name in new else []
        requests[word].append(AddRule(name, (Word(word),), share, share, found=not lexicon.is_list))
    source = "the lexicon" if lexicon.is_list else "the tags"
    edits = [
        Edit(
            "words",
            f"list {word}",
            f"list the word {word} in {_classes(own)}",
            tuple(own),
            0.0,
            source=source,
        )
        for word, own in requests.items()
    ]
    read = [f"{tag} as {name}" for tag, name in sorted(meant.items()) if tag != name and name not in new]
    said = [f"Read {', '.join(read)}."] * bool(read) + [f"New classes: {', '.join(new)}."] * bool(new)
    said += [f"No class is like {listed(unknown)}."] * bool(unknown and not new)
    return edits, " ".join(said)


def _raised(grammar: Grammar, table: np.ndarray) -> np.ndarray:
    """Word × class. A word of a stem class, or of any other, is of each word class that takes that one in."""
    index, of_words = grammar.class_index, {rule.left for rule in grammar.rules if is_lexical(rule)}
    links = [
        (index[rule.left], index[rule.right[0]])
        for rule in grammar.rules
        if rule.left in of_words and len(rule.right) == 1 and isinstance(rule.right[0], str)
    ]
    while lacking := [(above, below) for above, below in links if (table[:, below] > table[:, above]).any()]:
        for above, below in lacking:
            table[:, above] |= table[:, below]
    return table


def _classes(requests: list[Request]) -> str:
    return " and ".join(str(request.left) for request in requests if isinstance(request, AddRule))


def _meanings(
    grammar: Grammar, lexicon: Lexicon, table: Mapping[str, np.ndarray], shaped: Mapping[str, np.ndarray]
) -> dict[str, str]:
    """The class whose words overlap most with a tag's. Plural nouns hold most verbs in -s, but far more.

    An open class must also be able to take its other words: the names that a grammar lists are all nouns.
    """
    names = list(grammar.class_index)
    named = {name.casefold(): name for name in names} | {name: name for name in names}
    of_word: dict[str, float] = defaultdict(float)
    for (word, _), count in lexicon.counts.items():
        of_word[word] += count
    votes: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(names) + 1))
    fitting: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(names)))
    is_closed = ~np.isin(names, [rule.left for rule in grammar.rules if has_fallback(rule)])
    types, is_stem = dict[str, float](), np.isin(names, list(morph_classes(grammar)))
    for (word, tag), count in lexicon.counts.items():
        types[tag] = types.get(tag, 0.0) + count / of_word[word]
        votes[tag] += count / of_word[word] * np.append(table[word], table[word].any())
        fitting[tag] += count / of_word[word] * (shaped[word] | is_closed)
    sizes, meant = sum(votes.values())[:-1], {}  # type: ignore[index]
    for tag, own in votes.items():
        compared = np.where(is_closed, own[-1], np.minimum(own[-1], sizes))
        is_likely = (
            own[:-1] >= np.maximum(AGREEMENT * compared, min(FEWEST_WORDS, types[tag] / 2))
        ) & ~is_stem
        is_likely &= fitting[tag] > AGREEMENT * types[tag]
        best = int(np.argmax((is_likely * own[:-1] / np.maximum(sizes + own[-1] - own[:-1], 1e-9)).round(6)))
        name = named.get(tag) or named.get(tag.casefold())
        # A treebank's NP may be a proper noun, and its S or TO anything.
        if name and (lexicon.is_list or sizes[grammar.class_index[name]] or not own[-1]):
            meant[tag] = name
        elif own[best] > 0 and is_likely[best]:
            meant[tag] = names[best]
    return meant
