"""`mine`: what most troubles a grammar in a text."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from ims.records import EXAMPLES, Outcome, Size, Step
from ims.report.model import Block, Heading, Mono, Table
from ims.store import Store
from lrs.analysis.analyst import Analyst
from lrs.analysis.parser import Parser
from lrs.analysis.statistics import Score
from lrs.forests.packing import packed
from lrs.forests.rivalry import Rivalry, rivalries
from lrs.grammar import Grammar, spell_rule
from lrs.limits import MAX_SENTENCE_TOKENS
from lrs.text.corpus import Corpus, as_sentences
from lrs.text.sentence import Input, Sentence
from lrs.trees.spans import marked
from sls.bench.blame import Culprit, Trouble
from sls.errors import SlsError

AMBIGUITY_SAMPLE = 1000
"""Rules are blamed on so many of the ambiguous sentences, evenly spread."""
_FLOOR = 2.0**-14
_GOOD_LENGTH = 8
"""The length of the sentences that make the best examples."""
TITLES = {"word": "Words", "sequence": "Sequences", "ambiguity": "Rival rules"}


class Finding(NamedTuple):
    """One thing to blame."""

    kind: str
    """word, sequence or ambiguity."""
    subject: str
    score: float
    """The breaks in the analysis that it accounts for; for an ambiguity, the bits of doubt."""
    count: int  # type: ignore[assignment]
    """Its occurrences; for an ambiguity, the sentences that have it."""
    examples: list[str]
    """With the span in square brackets."""


class Mining(NamedTuple):
    """The findings, worst first within each kind, and how each sentence fared."""

    findings: list[Finding]
    outcomes: list[Outcome]
    score: Score

    @property
    def median_parses(self) -> float:
        """Of the sentences that have any."""
        counts = sorted(each.parses or math.inf for each in self.outcomes if each.status == "parsed")
        return counts[len(counts) // 2] if counts else 0


def mine(
    grammar: Grammar,
    sentences: Iterable[Input],
    top: int = 15,
    *,
    guess: bool = True,
    longest: int = MAX_SENTENCE_TOKENS,
    workers: int | None = None,
) -> Mining:
    """So many of each: the words and sequences to blame for failure and surprise, and rules for ambiguity."""
    text = [sentence for sentence in as_sentences(sentences) if sentence.tokens]
    if not text:
        raise SlsError("there is no sentence to mine")
    parser, outcomes = Parser(grammar, guess, longest), []
    analyses = list(parser.parse_all(text, workers=workers))
    text = [given._replace(tokens=found.tokens) for given, found in zip(text, analyses, strict=True)]
    counts = Analyst(workers).counts(parser, Corpus(text), rules=False)
    for analysis, bits in zip(analyses, counts.bits.tolist(), strict=True):
        status = "skipped" if analysis.skipped else "parsed" if analysis.trees else "failed"
        parses = analysis.parses or 0
        figures = (None, None) if analysis.skipped else (float(parses) if parses < 2**1023 else None, bits)
        outcomes.append(Outcome(analysis.line, " ".join(analysis.tokens), status, *figures))
    trouble = Trouble(parser, text, analyses)
    findings = [
        Finding(kind, " ".join(culprit.words), *culprit[1:3], _examples(text, _spans(trouble, culprit)))
        for kind, culprits in (("word", trouble.words()), ("sequence", trouble.sequences()))
        for culprit in islice(culprits, top)
    ]
    ambiguous = [
        s for s, each in zip(text, outcomes, strict=True) if each.status == "parsed" and each.parses != 1
    ]
    return Mining([*findings, *islice(_ambiguities(parser, ambiguous), top)], outcomes, counts.score)


def _spans(trouble: Trouble, culprit: Culprit) -> list[tuple[int, int, int]]:
    numbers = np.searchsorted(trouble.first, culprit.places, side="right") - 1
    starts = (culprit.places - trouble.first[numbers]).tolist()
    return [(n, start, start + len(culprit.words)) for n, start in zip(numbers.tolist(), starts, strict=True)]


def _examples(text: Sequence[Sentence], spans: Iterable[tuple[int, int, int]]) -> list[str]:
    shown = {text[number].tokens: (start, end) for number, start, end in spans}
    best = sorted(shown, key=lambda tokens: abs(len(tokens) - _GOOD_LENGTH))[:EXAMPLES]
    return [marked(tokens, *shown[tokens]) for tokens in best]


def _ambiguities(parser: Parser, text: list[Sentence]) -> Iterator[Finding]:
    sample = text[:: max(math.ceil(len(text) / AMBIGUITY_SAMPLE), 1)]
    found: dict[tuple[int, int], dict[int, Rivalry]] = defaultdict(dict)
    for number, sentence in enumerate(sample):
        graph = packed(parser, sentence, _FLOOR)
        for pair, rivalry in rivalries(parser.compiled, graph).items() if graph else ():
            found[pair][number] = rivalry
    totals = {pair: math.fsum(each.bits for each in own.values()) for pair, own in found.items()}
    scale, grammar = len(text) / max(len(sample), 1), parser.grammar
    for pair in sorted(found, key=lambda pair: (-round(totals[pair], 6), pair)):
        rules = (
            spell_rule(*grammar.rules[at][1:3]) if at >= 0 else f"{grammar.classes[~at].name} -> a word"
            for at in pair
        )
        least = min(max(each.bits for each in found[pair].values()), 1.0) / 2
        spans = [(number, start, end) for number, (bits, start, end) in found[pair].items() if bits >= least]
        sizes = round(totals[pair] * scale, 6), round(len(found[pair]) * scale)
        yield Finding("ambiguity", " | ".join(rules), *sizes, _examples(sample, spans))


def sections(mining: Mining, examples: int = 1) -> list[Block]:
    """A table for each kind of finding."""
    blocks: list[Block] = []
    for kind, title in TITLES.items():
        rows = [
            (Mono(f.subject), f.score, f.count, "\n".join(f.examples[:examples]))
            for f in mining.findings
            if f.kind == kind
        ]
        columns = ("Rules", "Bits", "Sentences") if kind == "ambiguity" else (title[:-1], "Blame", "Count")
        blocks += [Heading(title), Table((*columns, "Example"), rows, digits=1)] if rows else []
    return blocks


def record_mining(store: Store, mining: Mining, name: str = "", grammar: str = "") -> int:
    """Add a run that has each sentence's outcome, and return its number. The names are of the files."""
    score = mining.score
    figures = {"coverage": score.coverage, "bits_per_word": score.bits_per_word}
    return store.record(
        "mine",
        "syntactic",
        [Step(figures)],
        name=name,
        size=Size(score.sentences, score.words),
        settings={"grammar": grammar},
        sections=sections(mining, EXAMPLES),
        outcomes=mining.outcomes,
    )
