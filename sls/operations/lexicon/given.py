"""Words whose classes the user gives, in a list or as the tags of a text.

A tag that names a class is that class. Any other stands for the classes whose own words have it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Container, Iterable, Mapping

import numpy as np

from ims.report.wording import listed
from lrs.analysis.parser import Parser
from lrs.grammar import Grammar, Word, spell_rule
from lrs.grammar.fallbacks import has_fallback
from lrs.grammar.naming import free_name, name_part
from lrs.requests import AddClass, AddRule, Request
from lrs.text.marks import roles
from sls.errors import SlsError
from sls.loop.anatomy import is_lexical
from sls.loop.evidence import Edit
from sls.operations.lexicon.distribution import entries_of
from sls.operations.lexicon.files import Lexicon
from sls.operations.lexicon.shapes import FEWEST_RARE_WORDS
from sls.operations.lexicon.tags import classes_meant

LEAST_SHARE = 0.1
"""A rarer tag of a word may be a slip."""
MOST_NEW = 0.95
"""The share of a class's probability that new words may take."""


def listings(
    grammar: Grammar,
    lexicon: Lexicon,
    closed: Collection[str],
    vetoed: Callable[[str], bool],
    language: str | None,
) -> tuple[list[Edit], str]:
    """An edit for each word that lacks a class that it is given, and an account of the tags."""
    are_classes = [sum(pair[side] in grammar.class_index for pair in lexicon.counts) for side in (0, 1)]
    if lexicon.is_list and are_classes[0] > max(are_classes[1], len(lexicon.counts) / 2):
        raise SlsError(
            "the lexicon has classes in its first column; put the words first, or head them `word`"
        )
    index, of_word = grammar.class_index, lexicon.uses
    tables = [_raised(grammar, own) for own in entries_of(Parser(grammar), list(of_word), language)]
    meant, table = classes_meant(grammar, lexicon, *tables), dict(zip(of_word, tables[0], strict=True))
    unlisted = {word for word, classes in table.items() if not classes.any()}
    new = _new_classes(grammar, lexicon, meant) if lexicon.is_list else {}
    open_, uses = {rule.left for rule in grammar.rules if has_fallback(rule)}, Counter[tuple[str, str]]()
    for (word, tag), count in lexicon.counts.items():
        # A tag that only resembles a closed class is no reason to put a listed word or a mark in it.
        name = new[tag].name if tag in new else meant.get((word, tag), "")
        is_sure = (
            lexicon.is_list or name.casefold() == tag.casefold() or (word in unlisted and not roles(word))
        )
        is_open = name in open_ or (name in index and table[word][index[name]])
        uses[word, name if is_sure or is_open else ""] += count  # type: ignore[assignment]
    rare = {word for word in unlisted if of_word[word] == 1}
    left = rare if lexicon.is_own_text and len(rare) >= FEWEST_RARE_WORDS else set()
    present, lacking = Counter[str](), dict[tuple[str, str], float]()
    for (word, name), count in uses.items():
        is_usual = lexicon.is_list or count >= LEAST_SHARE * of_word[word]
        if name in index and table[word][index[name]]:
            present[name] += count
        elif name and name not in closed and is_usual and word not in left:
            keys = f"list {word}", f"add {spell_rule(name, (Word(word),))}"
            lacking |= {} if any(map(vetoed, keys)) else {(word, name): count}
    edits = _edits(grammar, lexicon, lacking, present, {each.name: each for each in new.values()})
    read = _readings((tag, name) for (word, tag), name in meant.items() if (word, name) in lacking)
    unknown = {tag for word, tag in lexicon.counts if word in unlisted} - {tag for _, tag in meant}
    said = [f"Read {', '.join(read)}."] * bool(read)
    said += [f"New classes: {', '.join(each.name for each in new.values())}."] * bool(new)
    said += [f"No class is like {listed(sorted(unknown))}."] * bool(unknown and not new)
    said += [f"Left {len(left):,} words that occur once to the fallback patterns."] * bool(left)
    return edits, " ".join(said)


def _new_classes(
    grammar: Grammar, lexicon: Lexicon, meant: Container[tuple[str, str]]
) -> dict[str, AddClass]:
    """One for each name of a list that does not place all its words."""
    tags, taken = sorted({pair[1] for pair in lexicon.counts if pair not in meant}), set(grammar.class_index)
    numbered = enumerate(tags, grammar.last_numeral + 1)
    return {tag: AddClass(free_name(name_part(tag), taken), numeral) for numeral, tag in numbered}


def _edits(
    grammar: Grammar,
    lexicon: Lexicon,
    lacking: Mapping[tuple[str, str], float],
    present: Counter[str],
    new: Mapping[str, AddClass],
) -> list[Edit]:
    """New words share a class's probability with those `present` in it, by their uses."""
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
    return [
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


def _readings(placed: Iterable[tuple[str, str]]) -> list[str]:
    """Each tag with the classes that it gave words to, the most first, unless it is just their name."""
    classes: dict[str, Counter[str]] = defaultdict(Counter)
    for tag, name in placed:
        classes[tag][name] += 1
    spelled = {tag: " or ".join(name for name, _ in own.most_common()) for tag, own in classes.items()}
    return [f"{tag} as {names}" for tag, names in sorted(spelled.items()) if names != tag]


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
