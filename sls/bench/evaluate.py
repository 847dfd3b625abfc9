"""`evaluate`: how well a grammar accounts for a text, and how well parses match a treebank."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from lrs.analysis.statistics import Score
from lrs.grammar import Grammar
from lrs.limits import MAX_SENTENCE_TOKENS
from lrs.text.conllu import gold_brackets
from lrs.text.corpus import as_sentences
from lrs.text.sentence import Input, Sentence
from lrs.trees.brackets import NO_PARSE, ROOTS, cleaned
from lrs.trees.dependencies import UNLABELLED
from lrs.trees.evalb import Evalb, evalb
from lrs.trees.f_score import Agreement
from lrs.trees.scores import labelled_score, left_branching, right_branching, unlabelled_score
from lrs.trees.tree import Tree, leaves
from sls.bench.dependencies import Attachment, attachment_scores, dependencies_by, has_relations
from sls.errors import SlsError


class TreeScores(NamedTuple):
    """Parses against a treebank."""

    labelled: Agreement | None
    """None against dependencies, whose brackets have no labels."""
    unlabelled: Agreement
    right_branching: Agreement
    """The unlabelled score that is to be had with no grammar at all."""
    with_fragments: Agreement
    """The unlabelled score, where a sentence that has no parse gives the brackets of its fragments."""
    left_branching: Agreement
    attachment: Attachment | None = None
    """Where both sides are dependencies."""


class Evaluation(NamedTuple):
    """A grammar on a text."""

    score: Score
    trees: TreeScores | None
    """None unless the text is a treebank."""
    pruned: bool
    """The search was pruned. If the grammar is a refined one, the bits are an upper bound."""


def evaluate(
    grammar: Grammar,
    sentences: Iterable[Input],
    *,
    guess: bool = True,
    longest: int = MAX_SENTENCE_TOKENS,
    beam: float | None = None,
    exact: bool = False,
    posteriors: bool = False,
    workers: int | None = None,
) -> Evaluation:
    """Coverage and bits per word, and bracket scores if the sentences have trees."""
    from lrs import Analyst, Corpus, Parser
    from sls.bench.parse import parser_for

    text = [sentence for sentence in as_sentences(sentences) if sentence.tokens]
    gold = [tree for tree in map(gold_brackets, text) if tree]
    if not text:
        raise SlsError("there is no sentence to score")
    if gold and len(gold) < len(text):
        raise SlsError("some sentences have trees and others have none; score them apart")
    parser = parser_for(grammar, guess, longest, beam, exact, posteriors)
    if isinstance(parser, Parser):
        score = Analyst(workers).score(parser, Corpus(parser.fitted(text)))
    else:
        score = parser.score(text, workers)
    if gold and not any(sentence.tree for sentence in text) and has_relations(grammar):
        parsed = list(dependencies_by(parser, text, workers))
        return Evaluation(score, score_dependencies(text, parsed, longest), not isinstance(parser, Parser))
    analyses = list(parser.parse_all(text, totals=False, workers=workers)) if gold else []
    parses = [Tree(NO_PARSE, each.fragments) if each.fragments else each.tree for each in analyses]
    trees = _scores(gold, parses, longest) if gold else None
    return Evaluation(
        score, trees, not isinstance(parser, Parser) or any(analysis.pruned for analysis in analyses)
    )


def score_trees(
    gold: Iterable[Sentence], parses: Iterable[Tree | None], longest: float = math.inf
) -> TreeScores:
    """Any parser's trees, one for each gold sentence and over the same words.

    None stands for no parse, and so does a `NO-PARSE` root over fragments. Longer sentences are left out.
    """
    sentences, found = list(gold), list(parses)
    trees = [tree for tree in map(gold_brackets, sentences) if tree]
    if len(trees) < len(sentences):
        raise SlsError("parses are scored against trees, and this text has none")
    if len(found) != len(trees):
        raise SlsError(f"there are {len(found):,} parses for {len(trees):,} gold trees")
    for number, (sentence, parse) in enumerate(zip(sentences, found, strict=True), 1):
        if parse and _letters(leaves(parse)) != _letters(sentence.tokens):
            raise SlsError(f"parse {number} does not have the words of the gold tree at line {sentence.line}")
    return _scores(trees, found, longest)


def score_evalb(gold: Iterable[Tree], parses: Iterable[Tree | None] | Grammar, **search: Any) -> Evalb:
    """EVALB's scores of some parses, or of a grammar's, which takes the options of `parse`."""
    trees = list(gold)
    if isinstance(parses, Grammar):
        from sls.bench.parse import parse

        words = [leaves(cleaned(tree) or Tree("", ())) for tree in trees]
        found = parse(parses, filter(None, words), totals=False, **search)
        parses = [next(found).tree if tokens else None for tokens in words]
    return evalb(trees, parses)


def score_dependencies(
    gold: Iterable[Sentence], parsed: Iterable[Sentence], longest: float = math.inf
) -> TreeScores:
    """The same for any parser's CoNLL-U, with its attachment scores if the gold is dependencies too."""
    true, found = list(gold), list(parsed)
    scores = score_trees(true, map(gold_brackets, found), longest)
    pairs = [pair for pair in zip(true, found, strict=True) if len(pair[0].tokens) <= longest]
    return scores if any(one.tree for one in true) else scores._replace(attachment=attachment_scores(pairs))


def _letters(tokens: Iterable[str]) -> str:
    return "".join(filter(str.isalnum, "".join(tokens).casefold()))


def _scores(gold: Sequence[Tree], parses: Sequence[Tree | None], longest: float) -> TreeScores:
    are_labelled = any(tree.label != UNLABELLED for tree in gold)
    kept = [at for at, tree in enumerate(gold) if len(leaves(tree)) <= longest]
    gold, every = [gold[at] for at in kept], [_rooted_alike(gold[at], parses[at]) for at in kept]
    found = [None if tree and tree.label == NO_PARSE else tree for tree in every]
    baseline = (right_branching(list(leaves(tree))) for tree in gold)
    mirrored = (left_branching(list(leaves(tree))) for tree in gold)
    labelled = labelled_score(gold, found) if are_labelled else None
    own, right, joined, left = (unlabelled_score(gold, trees) for trees in (found, baseline, every, mirrored))
    return TreeScores(labelled, own, right, joined, left)


def _rooted_alike(gold: Tree, parse: Tree | None) -> Tree | None:
    """One file may put a root such as TOP over each tree, and the other not. It is no bracket."""
    if not parse or parse.label == NO_PARSE or _is_wrapper(gold) == _is_wrapper(parse):
        return parse
    if _is_wrapper(gold):
        return parse if parse.label.upper() in ROOTS else Tree(gold.label, (parse,))
    return only if isinstance(only := parse.children[0], Tree) and gold.label.upper() not in ROOTS else parse


def _is_wrapper(tree: Tree) -> bool:
    return tree.label.upper() in ROOTS and len(tree.children) == 1
