"""The Center's way to a grammar (Tosh 1965): draw a diagram of each sentence, and compile the rules from it.

A diagram is a bracketed tree. As in a grammar, `_JOIN` stands between the morphs of one word:
`(NN/PLRL (N/S book) _JOIN s)`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, pairwise, takewhile
from pathlib import Path

from lrs.grammar import JOIN, Grammar, Symbol, Word, grammar_of
from lrs.text.decoding import file_name, normal_lines
from lrs.text.sentence import Sentence
from lrs.trees.brackets import ROOT, from_brackets, trees_and_faults
from lrs.trees.faults import Fault, sound
from lrs.trees.tree import Tree, leaves
from sls.errors import SlsError

Diagram = Tree | str | Sentence
"""How the library takes a diagram: as a tree, in brackets, or as a sentence that has a tree."""
Sides = tuple[str, tuple[Symbol, ...]]

_TRACE = "-NONE-"


def read_diagrams(
    path: str | Path, encoding: str | None = None, skip: Callable[[Fault], None] | None = None
) -> list[Sentence]:
    """The diagrams of a file. Unlike a treebank's, their labels are not cleaned."""
    name = file_name(path)

    def items() -> Iterator[Sentence | Fault]:
        for item in trees_and_faults(normal_lines(path, encoding), name):
            if isinstance(item, Fault):
                yield item
            elif tree := _as_drawn(item[1]):
                flaw = _flaw(tree)
                yield Fault(name, item[0], flaw) if flaw else Sentence(_words(tree), item[0], tree=tree)

    found: list[Sentence] = list(sound(items(), skip))
    if not found:
        raise SlsError(f"{name}: there is no diagram")
    return found


def read_conventions(path: str | Path, encoding: str | None = None) -> str:
    """The `#` comment that heads a file of diagrams."""
    head = takewhile(lambda line: line[:1] in "#", map(str.strip, normal_lines(path, encoding)))
    return "\n".join(line.removeprefix("#").removeprefix(" ") for line in head).strip("\n")


def as_diagrams(diagrams: Iterable[Diagram]) -> list[Sentence]:
    """Each diagram as a sentence with its tree."""
    found = []
    for number, diagram in enumerate([diagrams] if isinstance(diagrams, str | Tree) else diagrams, 1):
        given = diagram.tree if isinstance(diagram, Sentence) else diagram
        if given is None:
            raise SlsError(f"diagram {number}: a tree is needed, and this is plain text")
        if tree := _as_drawn(from_brackets(given) if isinstance(given, str) else given):
            if flaw := _flaw(tree):
                raise SlsError(f"diagram {number}: {flaw}")
            found.append(Sentence(_words(tree), number, tree=tree))
    if not found:
        raise SlsError("there is no diagram")
    return found


def compiled(diagrams: Sequence[Sentence], start: str | None = None) -> Grammar:
    """A rule for each node, weighted by how often it is drawn. By default the commonest root is the start."""
    trees = [sentence.tree for sentence in diagrams if sentence.tree]
    drawn: dict[str, Counter[tuple[Symbol, ...]]] = defaultdict(Counter)
    for left, right in chain.from_iterable(map(rules_in, trees)):
        drawn[left][right] += 1
    start = start or Counter(tree.label for tree in trees).most_common(1)[0][0]
    if start not in drawn:
        raise SlsError(f"no diagram has the class {start}")
    return grammar_of(((left, *rule) for left, rules in drawn.items() for rule in rules.items()), start)


def rules_in(tree: Tree) -> Iterator[Sides]:
    """The rule of each node, from the top down and from left to right."""
    for label, children in _nodes(tree):
        yield label, tuple(map(_symbol, children))


def _symbol(child: Tree | str) -> Symbol:
    return child.label if isinstance(child, Tree) else JOIN if child == JOIN.value else Word(child)


def _nodes(tree: Tree) -> Iterator[Tree]:
    pending = [tree]
    while pending:
        yield (node := pending.pop())
        pending += [child for child in reversed(node.children) if isinstance(child, Tree)]


def _as_drawn(drawn: Tree) -> Tree | None:
    """The Penn Treebank wraps each tree in a pair of brackets, which is no class."""
    tree = _spoken(drawn)
    if tree is None or tree.label:
        return tree
    only = tree.children[0]
    return only if len(tree.children) == 1 and isinstance(only, Tree) else tree._replace(label=ROOT)


def _flaw(tree: Tree) -> str | None:
    for label, children in _nodes(tree):
        if not label:
            return "a node has no label"
        for at in (at for at, child in enumerate(children) if child == JOIN.value):
            if not 0 < at < len(children) - 1 or children[at + 1] == JOIN.value:
                return f"in {label}, _JOIN needs a morph on each side"
            for part in children[at - 1], children[at + 1]:
                if isinstance(part, Tree) and len(_words(part)) > 1:
                    return f"_JOIN makes one word, and {part.label} is several"
    return None


def _spoken(tree: Tree) -> Tree | None:
    """Without traces and empty nodes, which no analysis of the text could find."""
    kept = []
    for child in () if tree.label == _TRACE else tree.children:
        if node := child if isinstance(child, str) else _spoken(child):
            kept.append(node)
    return Tree(tree.label, tuple(kept)) if kept else None


def _words(tree: Tree) -> tuple[str, ...]:
    words: list[str] = []
    for before, leaf in pairwise(("", *leaves(tree))):
        if leaf != JOIN.value:
            words.append(words.pop() + leaf if before == JOIN.value and words else leaf)
    return tuple(words)
