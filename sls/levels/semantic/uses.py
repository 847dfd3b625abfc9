"""Using a semantic grammar (§6): ranking parses, synthesis, paraphrase, and reading its classes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import log2
from typing import NamedTuple

from lrs.analysis.parser import Parser
from lrs.analysis.parses import Analysis, Parse
from lrs.grammar import Grammar
from lrs.grammar.expectation import expected_uses
from lrs.semantic.analysis import Semantics
from lrs.semantic.classes import Classes
from lrs.semantic.fit import check_fit
from lrs.semantic.synthesis import paraphrases
from lrs.semantic.tagmemes import Tagmeme, tree_of
from lrs.synthesis import Synthesizer
from lrs.trees.tree import leaves
from sls.errors import SlsError

CANDIDATES = 50
"""How many of a sentence's best syntactic trees are ranked."""
_MOST_MISSES = 10_000
_NODES_TO_A_WORD = 6


def ranked(
    analyses: Iterable[Analysis], semantics: Grammar, best: int = 1, grammar: Grammar | None = None
) -> Iterator[Analysis]:
    """Each analysis with its `best` trees by the semantic grammar, and their probabilities under it.

    Given the `grammar` that made them, it refuses a semantic grammar of other trees.
    """
    model = Semantics(semantics)
    if grammar:
        check_fit(semantics, grammar)
    return (analysis._replace(trees=_ranked(model, analysis.trees)[:best]) for analysis in analyses)


def _ranked(model: Semantics, parses: Sequence[Parse]) -> tuple[Parse, ...]:
    trees = list(dict.fromkeys(parse.tree for parse in parses))
    scored = list(map(Parse, trees, model.log2_probs(trees)))
    count = len({parse.tree for parse in parses[:CANDIDATES]})  # Those after them never come first.
    parts = scored[:count], scored[count:]
    return tuple(parse for part in parts for parse in sorted(part, key=lambda one: -round(one.log2_prob, 9)))


def synthesize(
    semantics: Grammar,
    count: int = 10,
    most_probable: bool = False,
    seed: int = 1965,
    min_words: int = 0,
    max_words: int = 100,
) -> Iterator[Parse]:
    """Trees that keep to the semantic grammar, each with the probability of its derivation."""
    if min_words > max_words:
        raise SlsError(f"no sentence has at least {min_words} words and at most {max_words}")
    Semantics(semantics)
    synthesizer = Synthesizer(semantics)
    make = synthesizer.most_probable if most_probable else synthesizer.sample

    def fitting() -> Iterator[Parse]:
        misses = 0
        for made in make(seed, 0, _NODES_TO_A_WORD * (max_words + 1)):
            tree = tree_of(made.tokens)
            misses = 0 if min_words <= len(leaves(tree)) <= max_words else misses + 1
            if misses > _MOST_MISSES:
                return
            if not misses:
                yield Parse(tree, made.log2_prob)

    return islice(fitting(), count)


def paraphrase(
    grammar: Grammar, semantics: Grammar, sentences: Iterable[str | Sequence[str]], count: int = 10
) -> Iterator[list[Parse]]:
    """For each sentence, those that differ by one rule of the same class; none if it has no parse."""
    parser, model = Parser(grammar), Semantics(semantics)
    check_fit(semantics, grammar)
    for sentence in sentences:
        parses = _ranked(model, parser.parse(sentence, best=CANDIDATES, totals=False).trees)
        yield [Parse(*found) for found in paraphrases(model, parses[0].tree)[:count]] if parses else []


class SemanticClass(NamedTuple):
    """Syntactic rules of one degree that one class of a semantic grammar takes."""

    name: str
    label: str
    degree: int
    members: dict[Tagmeme, float]
    """Their expected uses in a tree, those that set the class apart from others of its label first."""
    place: str | None
    """The place that most often calls for it, such as `s→np·v·np at 3`."""


def semantic_classes(semantics: Grammar) -> list[SemanticClass]:
    """The classes, the commonest first. A member that has been renamed has its superscripts."""
    classes, uses = Classes(semantics), expected_uses(semantics)
    members: dict[tuple[str, str, int], dict[Tagmeme, float]] = defaultdict(lambda: defaultdict(float))
    callers: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    overall: dict[Tagmeme | str, float] = defaultdict(float)
    for rule, member, tagmeme in classes.uses:
        count = uses[rule.left] * rule.probability * (member.probability if member else 1.0) + 1e-300
        members[(member or rule).left, tagmeme.left, tagmeme.degree][tagmeme] += count
        overall[tagmeme] += count
        overall[tagmeme.left] += count
        for number, symbol in enumerate(rule.right[1:], 1):
            callers[str(symbol)][f"{tagmeme.name} at {number}"] += count
    found = []
    for (name, label, degree), own in members.items():
        share = max(uses[name], sum(own.values())) / overall[label]
        telling = {
            rule: count * (log2(count / (overall[rule] * share)) + 1e-3) for rule, count in own.items()
        }
        ordered = {rule: own[rule] for rule in sorted(own, key=lambda rule: -round(telling[rule], 12))}
        place = max(callers[name], key=callers[name].__getitem__, default=None)
        found.append(SemanticClass(name, label, degree, ordered, place))
    return sorted(found, key=lambda one: -round(sum(one.members.values()), 12))
