"""BitPar, disco-dop and Lark's Earley parser, each given a grammar and sentences in its own terms.

Each function returns the CPU time of parsing, start-up aside, and what was found for each sentence.
"""

import json
import math
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.measuring import measured
from benchmarks.parsing_work import Tokens
from lrs import Grammar, Tree, from_brackets
from lrs.grammar import Word

Rules = dict[tuple[str, ...], float]
"""By the left side and then the right."""

_DISCO_DOP = """
import json, math, sys, time
from discodop import containers, kbest, pcfg
phrases, words, start, sentences = json.load(open(sys.argv[1]))
rules = [((tuple(rule), (tuple(range(len(rule) - 1)),)), chance) for rule, chance in phrases]
rules += [(((tag, "Epsilon"), (word,)), chance) for (tag, word), chance in words]
grammar, began, scores = containers.Grammar(rules, start=start), time.process_time(), []
for sentence in sentences:
    chart, _ = pcfg.parse(sentence, grammar)
    scores.append(-kbest.lazykbest(chart, 1)[0][1] / math.log(2) if chart else -math.inf)
print(json.dumps([time.process_time() - began, scores]))
"""


class Plain:
    """The same distribution in plain names, where a class has either words or phrases."""

    def __init__(self, grammar: Grammar, sentences: list[Tokens]) -> None:
        self._numbers: dict[object, int] = {}
        self.start = self._name("c", grammar.start)
        self.sentences = [[self._name("w", Word(token)) for token in tokens] for tokens in sentences]
        self.phrases: Rules = {}
        self.words: Rules = {}
        lexical = [rule for rule in grammar.rules if len(rule.right) == 1 and type(rule.right[0]) is Word]
        shares: Counter[str] = Counter()
        for rule in lexical:
            shares[rule.left] += rule.probability
        others = sorted(set(grammar.rules) - set(lexical))
        for rule in others:
            self.phrases[self._name("c", rule.left), *map(self._part, rule.right)] = rule.probability
        has_phrases = {rule.left for rule in others}
        for rule in lexical:
            own = self._name("c", rule.left)
            tag = self._name("t", rule.left) if rule.left in has_phrases else own
            self.words[tag, self._name("w", rule.right[0])] = rule.probability / shares[rule.left]
            if tag != own:
                self.phrases[own, tag] = shares[rule.left]

    def _name(self, kind: str, symbol: object) -> str:
        return f"{kind}{self._numbers.setdefault(symbol, len(self._numbers))}"

    def _part(self, symbol: object) -> str:
        if isinstance(symbol, str):
            return self._name("c", symbol)
        self.words[self._name("t", symbol), self._name("w", symbol)] = 1.0
        return self._name("t", symbol)

    def log2_prob(self, tree: Tree) -> float:
        """That of a tree in these names."""
        rule = tree.label, *(child if isinstance(child, str) else child.label for child in tree.children)
        below = [self.log2_prob(child) for child in tree.children if isinstance(child, Tree)]
        chance = (self.phrases if below else self.words).get(rule)
        return math.log2(chance) + sum(below) if chance else math.nan


def bitpar(binary: Path, plain: Plain, folder: Path) -> tuple[float, list[float]]:
    """The log₂ probabilities of its Viterbi parses. Its start-up is timed on no text.

    Its one open class is an idle one. Otherwise it would smooth every tag into every word, and be far slower.
    """
    tags = {"idle": ["idle 1"]}
    for (tag, word), chance in plain.words.items():
        tags.setdefault(word, []).append(f"{tag} {chance * 1e9}")
    files = {
        "grammar": [f"{chance * 1e9} {' '.join(rule)}" for rule, chance in plain.phrases.items()]
        + ["1 unused idle"],
        "lexicon": ["\t".join([word, *own]) for word, own in tags.items()],
        "text": [line for tokens in plain.sentences for line in (*tokens, "")],
        "open": ["idle 1"],
        "empty": [],
    }
    for name, lines in files.items():
        (folder / name).write_text("".join(f"{line}\n" for line in lines))
    command = (
        binary,
        "-q",
        "-v",
        "-mlp",
        1e-9,
        "-u",
        "open",
        "-U",
        "open",
        "-s",
        plain.start,
        "grammar",
        "lexicon",
    )
    idle, busy = (measured(folder, *command, text) for text in ("empty", "text"))
    lines = [line for line in busy.out.splitlines() if line]
    scores = [plain.log2_prob(from_brackets(line)) if line[0] == "(" else -math.inf for line in lines]
    return busy.seconds - idle.seconds, scores


def disco_dop(python: Path, plain: Plain, folder: Path) -> tuple[float, list[float]]:
    """The same, by an interpreter that has it. It needs binary rules, and they share their prefixes."""
    binary: Rules = {}
    for (left, *right), chance in plain.phrases.items():
        while len(right) > 2:
            prefix = "_".join(right[:-1])
            binary[left, prefix, right[-1]] = chance
            left, right, chance = prefix, right[:-1], 1.0
        binary[left, *right] = chance
    work = list(binary.items()), list(plain.words.items()), plain.start, plain.sentences
    (folder / "work.json").write_text(json.dumps(work))
    seconds, scores = json.loads(measured(folder, python, "-c", _DISCO_DOP, "work.json").out)
    return seconds, scores


def lark(plain: Plain) -> tuple[float, list[bool]]:
    """Whether it finds a tree, for it has no probabilities. It is given the tokens, and only their words."""
    from lark import Lark, Token, UnexpectedInput
    from lark.lexer import Lexer

    class Given(Lexer):
        def __init__(self, _: Any) -> None:
            pass

        def lex(self, text: str) -> Iterator[Token]:  # type: ignore[override]
            return (Token(word.upper(), word) for word in text.split())

    used = {word for tokens in plain.sentences for word in tokens}
    sides: dict[str, list[str]] = {name: [] for rule in (*plain.phrases, *plain.words) for name in rule}
    for left, *right in plain.phrases:
        sides[left].append(" ".join(right))
    for tag, word in plain.words:
        sides[tag] += [word.upper()] * (word in used)
    lines = [f"{left}: {' | '.join(own) or 'NONE'}" for left, own in sides.items() if left[0] != "w"]
    lines.append(f"%declare NONE {' '.join(used).upper()}")
    parser = Lark("\n".join(lines), start=plain.start, parser="earley", lexer=Given)
    began, found = time.process_time(), []
    for tokens in plain.sentences:
        try:
            found.append(bool(parser.parse(" ".join(tokens))))
        except UnexpectedInput:
            found.append(False)
    return time.process_time() - began, found
