"""A grammar and a hand-made text, as an operation meets them."""

from dataclasses import replace
from typing import NamedTuple

from lrs import Analyst, Corpus, Parser
from lrs.text.sentence import Sentence
from lrs.trees.tree import Tree, leaves
from sls.loop.classification import Classification
from sls.loop.evidence import Evidence
from sls.loop.reestimation import Estimate
from sls.loop.text_bench import TextBench


class Scene(NamedTuple):
    evidence: Evidence
    bench: TextBench
    trial: Estimate

    @property
    def derivations(self):
        return self.bench.analyst.derivations(self.trial.parser, self.bench.training)


def scene(grammar, lines, tolerance=0.0002, **options):
    """Each line is a sentence, or the text of one. The options are the bench's."""
    sentences = [Sentence(tuple(line.split())) if isinstance(line, str) else line for line in lines]
    corpus = Corpus(sentences)
    bench = TextBench(Analyst(1), corpus, corpus, 250, tolerance, **options)
    trial = Estimate.of(bench, grammar)
    analysis = Classification(grammar, bench.analyst.statistics(Parser(grammar), corpus), sentences)
    return Scene(Evidence(grammar, trial.rule_counts, analysis), bench, trial)


def series(prefix, count):
    return [f"{prefix}{number}" for number in range(count)]


def choice(words):
    """As the right side of a line of `tests.grammars.grammar`."""
    return " | ".join(f"{word} 1" for word in words)


def made_by_loop(grammar, *names):
    """As if those classes were learned."""
    classes = (entry._replace(learned=entry.name in names) for entry in grammar.classes)
    return replace(grammar, classes=tuple(classes))


def bracketed(*parts):
    """A sentence with its tree. A part is a word, or a tuple of parts."""

    def tree(own):
        return own if isinstance(own, str) else Tree("X", tuple(map(tree, own)))

    return Sentence(tuple(leaves(tree(parts))), tree=tree(parts))


def never(_):
    return False


def always(_):
    return True
