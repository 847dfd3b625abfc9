"""A planted treebank, whose labels hide the case of pronouns and where each preposition attaches."""

import random
from itertools import product

from lrs.grammar import Word
from lrs.text.sentence import Sentence
from lrs.trees.tree import Tree, leaves

WORDS = {
    "N1": ["owl", "mouse", "barn", "fox"],
    "N2": ["owls", "mice", "barns", "foxes"],
    "V1": ["hunts", "sees"],
    "V2": ["hunt", "see"],
    "A": ["old", "grey", "small"],
}


def planted_treebank(size, seed=0):
    chance = random.Random(seed)

    def tag(label, words):
        return Tree(label, (chance.choice(words),))

    def phrase(number, pronouns, depth=0):
        if chance.random() < (0.6 if "she" in pronouns else 0.15):
            return Tree("NP", (tag("PRP", [pronouns[number - 1]]),))
        adjectives = [tag("JJ", WORDS["A"]) for _ in range(chance.choice([0, 0, 1, 2]))]
        base = Tree("NP", (tag("DT", ["the"]), *adjectives, tag("N", WORDS[f"N{number}"])))
        return Tree("NP", (base, preposition("of", depth))) if depth < 2 and chance.random() < 0.25 else base

    def preposition(word, depth):
        return Tree("PP", (tag("IN", [word]), phrase(chance.choice([1, 2]), ["her", "them"], depth + 1)))

    def sentence():
        number = chance.choice([1, 2])
        rest = [phrase(chance.choice([1, 2]), ["her", "them"])] + [preposition("near", 1)] * (
            chance.random() < 0.4
        )
        predicate = Tree("VP", (tag("V", WORDS[f"V{number}"]), *rest))
        return Tree("TOP", (Tree("S", (phrase(number, ["she", "they"]), predicate, tag(".", ["."]))),))

    trees = [sentence() for _ in range(size)]
    return [Sentence(tuple(leaves(tree)), line, tree=tree) for line, tree in enumerate(trees, 1)]


def tree_probability(grammar, tree):
    """By brute force: the sum over every derivation that prints as the tree. Patterns are left out."""
    classes = {entry.name: entry for entry in grammar.classes}

    def derives(symbol, nodes):
        if not isinstance(symbol, str):
            return float(len(nodes) == 1 and isinstance(nodes[0], str) and symbol == Word(nodes[0]))
        entry = classes[symbol]
        if not entry.inline:
            if len(nodes) != 1 or isinstance(nodes[0], str) or nodes[0].label != (entry.label or symbol):
                return 0.0
            nodes = nodes[0].children
        if (symbol, nodes) not in known:
            known[symbol, nodes] = sum(
                r.probability * spans(r.right, nodes) for r in grammar.rules_of[symbol]
            )
        return known[symbol, nodes]

    def spans(symbols, nodes):
        if len(symbols) == 1:
            return derives(symbols[0], nodes)
        return sum(
            derives(symbols[0], nodes[:n]) * spans(symbols[1:], nodes[n:]) for n in range(1, len(nodes))
        )

    known = {}
    return derives(grammar.start, (tree,))


def random_refinement(seed, subclasses=3):
    """Every label in so many subclasses, with all the rules among them at random weights."""
    from dataclasses import replace

    from lrs.grammar import grammar_of

    chance = random.Random(seed)
    skeletons = ["TOP S", "S NP VP", "S VP", "VP V NP", "VP V", "VP VP NP", "NP N", "NP NP N", "NP N NP"]

    def names(label):
        return [label] if label == "TOP" else [f"{label}_{n}" for n in range(subclasses)]

    rules = [
        (left, right, chance.random() ** 3)
        for skeleton in skeletons
        for left, *right in product(*map(names, skeleton.split()))
    ]
    rules += [(name, [Word(word)], chance.random()) for name in names("N") + names("V") for word in "abc"]
    grammar = grammar_of(rules)
    return replace(grammar, classes=tuple(e._replace(label=e.name.split("_")[0]) for e in grammar.classes))


def conllu_of(*sentences):
    """CoNLL-U from words that are written form/head, or form/head/relation/tag."""
    lines = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), 1):
            form, head, relation, tag = [*word.split("/"), "dep", "X"][:4]
            lines.append(f"{number}\t{form}\t_\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n")
        lines.append("\n")
    return "".join(lines)
