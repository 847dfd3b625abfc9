"""The grammars and sentences on which `benchmarks.parsing` times parsers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from lrs import Corpus, Grammar, Parser, Tree, grammar_of, read_grammar, read_sentences
from lrs.analysis.lattice import Reading
from lrs.analysis.semiring import INSIDE
from lrs.grammar import JOIN, Symbol, Word
from sls.bench.bundled import BUNDLED

Tokens = tuple[str, ...]
Weighted = tuple[str, Sequence[Symbol], float]


class Work(NamedTuple):
    """A grammar and a text. `flat` is the grammar for peers, if they cannot read it as it is."""

    name: str
    grammar: Grammar
    sentences: list[Tokens]
    file: Path | None = None
    flat: Grammar | None = None


def tokens_in(path: Path, most: int | None = None) -> list[Tokens]:
    return [sentence.tokens for sentence in islice(read_sentences(path), most)]


def gum_tags(corpora: Path) -> Work:
    file = corpora / "gum-tags/grammar.pcfg"
    return Work("gum-tags", read_grammar(file), tokens_in(corpora / "gum-tags/timing.tok"), file)


def atis(corpora: Path) -> Work:
    lines = (corpora / "atis/atis_sentences.txt").read_text("latin-1").splitlines()
    sentences = [tuple(line.split(":", 1)[1].split()) for line in lines if line[:1].isdigit()]
    return Work("ATIS", read_grammar(corpora / "atis/atis.cfg", encoding="latin-1"), sentences)


def treebank(corpora: Path, ancestors: int, sentences: int) -> Work:
    """Read off CRAFT, with words. Each phrase is specialized by the labels of so many ancestors."""
    training = list(read_sentences(corpora / "craft/train.mrg"))
    seen = Counter(token for sentence in training for token in sentence.tokens)
    numbers = {word: f"w{number}" for number, word in enumerate(seen) if seen[word] > 1}
    names: dict[tuple[str, ...], str] = {}

    def name(tree: Tree, above: tuple[str, ...]) -> str:
        is_tag = isinstance(tree.children[0], str)
        return names.setdefault(
            (tree.label, *above[: min(ancestors, 1) if is_tag else ancestors]), f"c{len(names)}"
        )

    def rules(tree: Tree, above: tuple[str, ...]) -> Iterator[Weighted]:
        left, below = name(tree, above), (tree.label, *above)
        right = [
            Word(numbers.get(c, "rare")) if isinstance(c, str) else name(c, below) for c in tree.children
        ]
        yield left, right, 1
        for child in tree.children:
            yield from rules(child, below) if isinstance(child, Tree) else ()

    grammar = grammar_of(rule for sentence in training if sentence.tree for rule in rules(sentence.tree, ()))
    text = [tuple(numbers.get(t, "rare") for t in tokens) for tokens in tokens_in(corpora / "craft/dev.mrg")]
    return Work(f"CRAFT, {ancestors} ancestors", grammar, text[:sentences])


def english(corpora: Path, text: str = "masc/train.mrg", most: int | None = None) -> Work:
    """Peers get each word's classes ready made, since they know no stems, patterns or capitals."""
    file = BUNDLED / "english.lark"
    grammar = read_grammar(file)
    sentences = [tokens for tokens in tokens_in(corpora / text, most) if len(tokens) <= 100]
    sentences = [tuple(t for t in tokens if t.isascii() and not set(t) & set("_() ")) for tokens in sentences]
    sentences = [tokens for tokens in sentences if tokens]
    parser = Parser(grammar)
    reading = Reading(parser.compiled.lexicon, Corpus(sentences), guess=True)
    lattice, chances = reading.lattice, parser.weighting(INSIDE).model(reading).weights.entries
    phrases = [
        (rule.left, rule.right, rule.probability)
        for rule in grammar.rules
        if JOIN not in rule.right and any(isinstance(symbol, str) for symbol in rule.right)
        if all(isinstance(s, str) or (isinstance(s, Word) and " " not in s.text) for s in rule.right)
    ]
    words = {
        (grammar.classes[lattice.symbol[entry]].name, form.text): float(chances[entry])
        for number, form in enumerate(reading.forms)
        for entry in range(*lattice.first_entry[number : number + 2])
        if lattice.length[entry] == 1 and lattice.symbol[entry] < len(grammar.classes) and chances[entry] > 0
    }
    lexical = [(left, [Word(text)], chance) for (left, text), chance in words.items()]
    return Work(
        f"english.lark on {text}", grammar, sentences, file, grammar_of([*phrases, *lexical], grammar.start)
    )


def large_lexicon(words: int) -> Grammar:
    """A few phrase rules over ten classes of words."""
    phrases = [("start", [f"c{n}", *["start"] * more], 1) for n in range(10) for more in (0, 1)]
    return grammar_of([*phrases, *[(f"c{n % 10}", [Word(f"w{n}")], 1 + n % 7) for n in range(words)]])
