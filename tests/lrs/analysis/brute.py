"""Plain references for the chart: slow, and sharing no code with it."""

import itertools
import random
from collections import Counter
from functools import cache

from lrs.grammar import JOIN, Word, grammar_of


def random_grammar(seed, empty=True, joins=False, cycles=True):
    """Classes A–D over the words a and b. With joins, the morph classes X and Y make longer words too."""
    draw = random.Random(seed)
    rules = []
    for rank, left in enumerate("ABCD"):
        rules.append((left, [Word(draw.choice("ab"))], draw.uniform(1, 3)))
        for _ in range(draw.randint(1, 4)):
            length = draw.choice([0] * empty + [1, 1, 2, 2, 2, 3, 3, 5])
            right = [draw.choice([*"ABCD", Word("a"), Word("b")]) for _ in range(length)]
            if not cycles and length and all(isinstance(symbol, str) for symbol in right):
                right = [draw.choice([*"ABCD"[rank + 1 :], Word("a")]) for _ in right]
            rules.append((left, right, draw.uniform(0.2, 1)))
    morphs = ["X", "Y", Word("a"), Word("b")]
    for left in "ABXY" if joins else "":
        rules.append((left, [draw.choice(morphs), JOIN, draw.choice(morphs[1 + (left in "XY") :])], 1))
    if joins:
        rules += [("X", [Word("a")], 2), ("X", ["Y"], 1), ("Y", [Word("b")], 2), ("Y", [Word("ab")], 1)]
        rules += [("C", ["D", "X", JOIN, "Y", JOIN, Word("b")], 2)]
        rules += [("Y", [], 1)] * empty + [("Y", ["X"], 1)] * cycles
    return grammar_of(rules, "A")


def sentences(words, longest):
    return [s for length in range(1, longest + 1) for s in itertools.product(words, repeat=length)]


def _cuts(sequence, parts):
    for cuts in itertools.combinations_with_replacement(range(len(sequence) + 1), parts - 1):
        yield [sequence[low:high] for low, high in itertools.pairwise([0, *cuts, len(sequence)])]


def _runs(right):
    runs = []
    for index, symbol in enumerate(right):
        if symbol is not JOIN:
            if index == 0 or right[index - 1] is not JOIN:
                runs.append([])
            runs[-1].append(symbol)
    return runs


def _ways(right, tokens):
    """Each way to share the tokens out, as a list of (symbol, its tokens)."""
    runs = _runs(right)
    for shares in _cuts(tokens, len(runs)) if runs else [[]] * (not tokens):
        options = []
        for run, share in zip(runs, shares, strict=True):
            if len(run) == 1:
                options.append([[(run[0], share)]])
            elif len(share) <= 1:
                texts = _cuts("".join(share), len(run))
                options.append(
                    [[(s, (t,) * bool(t)) for s, t in zip(run, cut, strict=True)] for cut in texts]
                )
            else:
                options.append([])
        for choice in itertools.product(*options):
            way = [pair for run in choice for pair in run]
            if all(share == (symbol.text,) for symbol, share in way if isinstance(symbol, Word)):
                yield [pair for pair in way if isinstance(pair[0], str)]


def hypergraph(grammar, tokens, start=None):
    """(class, tokens) → its (rule index, children), for all that the start reaches."""
    graph, agenda = {}, [(start or grammar.start, tuple(tokens))]
    for node in agenda:
        if node not in graph:
            rules = [(index, rule) for index, rule in enumerate(grammar.rules) if rule.left == node[0]]
            graph[node] = [(index, way) for index, rule in rules for way in _ways(rule.right, node[1])]
            agenda += [child for _, way in graph[node] for child in way]
    alive = set()
    while more := {n for n in graph if any(alive.issuperset(way) for _, way in graph[n])} - alive:
        alive |= more
    return {node: [edge for edge in edges if alive.issuperset(edge[1])] for node, edges in graph.items()}


def weight(graph, weights, add=sum):
    """The weight of the graph's first node, by iterating its equations. Complex weights give derivatives."""
    values = dict.fromkeys(graph, 0.0)
    for _ in range(2000):
        before = dict(values)
        for node in reversed(graph):
            terms = [0.0]
            for index, way in graph[node]:
                term = weights[index]
                for child in way:
                    term *= values[child]
                terms.append(term)
            values[node] = add(terms)
        if values == before:
            break
    return values[next(iter(graph))]


def parse_count(graph):
    path = set()

    @cache
    def count(node):
        if node in path:
            return float("inf")
        path.add(node)
        total = 0
        for _, way in graph[node]:
            product = 1
            for child in way:
                product *= count(child)
            total += product
        path.remove(node)
        return total

    return count(next(iter(graph)))


def enumerated(graph, node=None):
    """The rules that each derivation uses. There must be finitely many."""
    for index, way in graph[node or next(iter(graph))]:
        for below in itertools.product(*[list(enumerated(graph, child)) for child in way]):
            yield sum(below, Counter([index]))
