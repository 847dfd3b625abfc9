"""A lexicon from text: generalization (§4.2), applied to words.

ACS's word classes are distributional predicates. An unlisted word joins the user's classes whose words are
comprehended by the same ones, and are spelled like it. Only open classes take words.
"""

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ims.report.wording import counted, listed
from lrs.grammar import Word, spell_symbol
from lrs.grammar.fallbacks import has_fallback
from lrs.grammar.naming import free_name
from lrs.requests import AddClass, AddRule, Request
from lrs.text.marks import Role, roles
from lrs.text.spelling import spelling_bits
from sls.loop.description import rule_bits
from sls.loop.evidence import Edit, Evidence
from sls.operations.lexicon.distribution import Distribution
from sls.operations.lexicon.shapes import FEWEST_RARE_WORDS, shapes
from sls.operations.lexicon.stems import Paradigms

LEAST_SHARE = 0.15
"""A word is listed in each class that has this share of its uses. Fallbacks give it the others."""
LEAST_PATTERN_SHARE = 0.01
GUESS_BITS = 10.0
"""What a word costs as a guess, beyond what it costs by a pattern."""
FEWEST_MARKS = 3


def new_words(evidence: Evidence, found: Distribution) -> list[Edit]:
    """An entry for each unlisted word that repays it, classes for unlisted marks, and patterns for the
    rest."""
    words, counts = found.stream.words, found.stream.counts
    unlisted = np.flatnonzero(found.unlisted & found.uses.any(axis=1)).tolist()
    frequent = [
        at for at in unlisted if counts[at] > 1 and not words[at][0].isdigit() and not roles(words[at])
    ]
    entries = list(_entries(evidence, found, frequent))
    taken = {entry.key for entry in entries}
    rare = [at for at in unlisted if f"list {words[at]}" not in taken]
    edits = [*entries, *_marks(evidence, found), *_patterns(evidence, found, unlisted, rare)]
    share = counts[found.unlisted].sum() / counts.sum()
    evidence.classification.accounts["words"] = (
        f"{counted(int(found.unlisted.sum()), 'unlisted word')}, {share:.0%} of the text. "
        f"Open classes: {listed(found.classes) or 'none'}"
    )
    return edits


def _entries(evidence: Evidence, found: Distribution, frequent: list[int]) -> Iterator[Edit]:
    stream, grammar = found.stream, evidence.grammar
    spelled = dict(zip(found.classes, found.uses[found.unlisted].sum(axis=0).tolist(), strict=True))
    totals = dict(zip(found.classes, (found.uses.sum(axis=0) + 1).tolist(), strict=True))
    uses: dict[tuple[str, str], float] = {}
    for at in np.flatnonzero(found.unlisted).tolist():
        row = found.uses[at]
        for column in np.flatnonzero((row > 0) & (row >= min(LEAST_SHARE * row.sum(), row.max(initial=0)))):
            uses[stream.words[at], found.classes[column]] = float(row[column])
    paradigms = Paradigms(
        evidence, lambda word: word in stream.index and not found.unlisted[stream.index[word]]
    )
    examples = evidence.classification.word_examples({stream.words[at] for at in frequent})
    company: dict[int, list[str]] = defaultdict(list)
    for word, word_class, is_new in zip(stream.words, found.word_class.tolist(), found.unlisted, strict=True):
        company[word_class] += [] if is_new else [word]

    for at in frequent:
        word, requests, gain = stream.words[at], list[Request](), 0.0
        places: list[str] = []
        for name in [name for name in found.classes if (word, name) in uses]:
            if (word, name) not in uses:
                continue  # The stem for another of its classes has given it this one too.
            stem = next(paradigms.stems(word, name, uses), None)
            left, text, forms = stem or (name, word, [(word, name)])
            count = math.fsum(uses[form] for form in forms)
            total = evidence.uses[left] + count + 1 if stem else totals[name]
            for form in forms:
                own = uses.pop(form)
                gain += own * (spelling_bits(form[0]) - math.log2(spelled[form[1]] / own))
            gain -= rule_bits(grammar, (Word(text),)) + (0 if places else spelling_bits(text))
            requests.append(AddRule(left, (Word(text),), round(count / total, 9), found=True))
            places.append(f"{left}, by the stem {text}" if stem else left)
        if gain > 0:
            clump = tuple(company[int(found.word_class[at])][:8])
            summary = f"list the word {word} in {' and '.join(places)}"
            yield Edit(
                "words",
                f"list {word}",
                summary,
                tuple(requests),
                round(gain, 3),
                frozenset(),
                clump,
                examples[word],
                "word classes",
            )


def _marks(evidence: Evidence, found: Distribution) -> Iterator[Edit]:
    """Punctuation joins no class of words. It gets classes of its own, for generation to find a use for."""
    marks: dict[Role, dict[str, int]] = defaultdict(dict)
    for at in np.flatnonzero(found.unlisted & (found.stream.counts >= FEWEST_MARKS)).tolist():
        for role in roles(found.stream.words[at]):
            marks[role][found.stream.words[at]] = int(found.stream.counts[at])
    examples = evidence.classification.word_examples({mark for own in marks.values() for mark in own})
    for role, own in marks.items():
        name = free_name(f"{role}_mark", set(evidence.grammar.class_index))
        total = sum(own.values())
        requests = [AddRule(name, (Word(mark),), count / total) for mark, count in own.items()]
        gain = math.fsum(
            count * (spelling_bits(mark) + math.log2(count / total)) for mark, count in own.items()
        )
        yield Edit(
            "words",
            f"class {name}",
            f"add the class {name}, for {' '.join(own)}",
            (AddClass(name, evidence.new_numeral(), learned=True), *requests),
            round(gain - len(own) * rule_bits(evidence.grammar, (Word(""),)), 3),
            examples=examples[next(iter(own))],
            source="Unicode's categories",
        )


def _patterns(
    evidence: Evidence, found: Distribution, unlisted: list[int], rare: list[int]
) -> Iterator[Edit]:
    if any(map(has_fallback, evidence.grammar.rules)) or len(rare) < FEWEST_RARE_WORDS:
        return
    stream, totals, is_rare = found.stream, found.uses.sum(axis=0) + 1, np.isin(unlisted, rare)
    uses = found.uses[unlisted]
    shares = uses / uses.sum(axis=1, keepdims=True)
    for pattern, members in shapes([stream.words[at] for at in unlisted], shares):
        # Every type is evidence of where a shape belongs, and the rare ones of how often it is needed.
        needed = uses[members][is_rare[members]].sum()
        if members:
            rates = shares[members].mean(axis=0)
            rates = np.where(rates >= LEAST_PATTERN_SHARE, rates, 0) * max(needed, 1.0) / totals
            joined = [
                (found.classes[at], round(float(rates[at]), 9))
                for at in np.argsort(-rates * totals)
                if rates[at]
            ]
            spelled, samples = spell_symbol(pattern), tuple(stream.words[unlisted[at]] for at in members[:8])
            yield Edit(
                "words",
                f"pattern {spelled}",
                f"take unlisted words like {spelled} as {listed([name for name, _ in joined])}",
                tuple(AddRule(name, (pattern,), rate) for name, rate in joined),
                round(float(needed) * GUESS_BITS - len(joined) * rule_bits(evidence.grammar, (pattern,)), 3),
                clump=samples,
                source="spelling",
            )
