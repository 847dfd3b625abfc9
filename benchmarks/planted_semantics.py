"""Invented languages with selectional restrictions that their syntax does not state."""

import random
from itertools import permutations
from typing import NamedTuple

from lrs.grammar import Grammar, Word, grammar_of
from lrs.text.sentence import Sentence
from lrs.trees.tree import Tree, leaves


class Planted(NamedTuple):
    """The syntax, sentences with their trees, and the true class of each noun and verb."""

    syntax: Grammar
    sentences: list[Sentence]
    classes: dict[str, str]


def planted_selection(seed: int, sentences: int = 4000, layered: bool = False) -> Planted:
    """Four classes of nouns and four of verbs. A class of verbs takes one as agent and one as patient.

    A third of the clauses are passive. If `layered`, the verb and the phrase after it make a verb phrase.
    """
    rng = random.Random(seed)
    names = rng.sample([a + b + c for a in "ptkmnsl" for b in "aiueo" for c in "bdgrz"], 60)
    nouns = [[names.pop() for _ in range(rng.randint(5, 9))] for _ in range(4)]
    verbs = [[names.pop() + "en" for _ in range(rng.randint(3, 6))] for _ in range(4)]
    frames = [
        (0, 1),
        (2, 3),
        *rng.sample([two for two in permutations(range(4), 2) if two not in [(0, 1), (2, 3)]], 2),
    ]

    def word(label: str, words: list[str]) -> Tree:
        return Tree(label, (rng.choices(words, [1 / (rank + 2) for rank in range(len(words))])[0],))

    def phrase(kind: int) -> Tree:
        noun = word("n", nouns[kind])
        return Tree("np", (word("det", ["the", "a"]), noun) if rng.random() < 0.7 else (noun,))

    def clause() -> Tree:
        kind = rng.randrange(4)
        verb, (agent, patient) = word("v", verbs[kind]), map(phrase, frames[kind])
        parts = (patient, "is", verb, "by", agent) if rng.random() < 1 / 3 else (agent, verb, patient)
        return Tree("s", (parts[0], Tree("vp", parts[1:])) if layered else parts)

    trees = [clause() for _ in range(sentences)]
    rules, waiting = [], list(trees)
    for label, children in waiting:
        rules.append(
            (label, [Word(child) if isinstance(child, str) else child.label for child in children], 1.0)
        )
        waiting += [child for child in children if not isinstance(child, str)]
    classes = {
        w: f"{tag}{kind}"
        for tag, sets in (("n", nouns), ("v", verbs))
        for kind, ws in enumerate(sets)
        for w in ws
    }
    text = [Sentence(tuple(leaves(tree)), line, tree=tree) for line, tree in enumerate(trees, 1)]
    return Planted(grammar_of(rules, "s"), text, classes)
