"""What a CoNLL-U block says beyond its words and tags. It is read only by what needs it."""

from lrs.errors import LrsError
from lrs.text.sentence import Sentence
from lrs.trees.dependencies import Arc, plain_brackets, top_down
from lrs.trees.tree import Tree


def arcs_of(sentence: Sentence) -> tuple[Arc, ...] | None:
    """The sentence's dependencies, or None if no word has a head. Heads that make no tree are an error."""
    rows = (line.split("\t") for line in (sentence.conllu or "").split("\n"))
    cells = [(row[6].strip(), row[7].strip()) for row in rows if row[0].isdecimal()]
    if all(head == "_" for head, _ in cells):
        return None
    where = f"the sentence at line {sentence.line}"
    for word, (head, _) in enumerate(cells, 1):
        if not (head.isdecimal() and len(head) < 10 and int(head) <= len(cells)):
            raise LrsError(f"{where}: the head of word {word} is {head[:20]!r}, and not 0 to {len(cells)}")
    arcs = tuple(Arc(int(head), relation or "_") for head, relation in cells)
    if stray := set(range(1, len(arcs) + 1)).difference(top_down(arcs)):
        raise LrsError(f"{where}: the heads of word {min(stray)} go round in a circle")
    return arcs


def gold_brackets(sentence: Sentence) -> Tree | None:
    """The sentence's tree; or else the unlabelled brackets of its dependencies, if it has any."""
    if sentence.tree:
        return sentence.tree
    arcs = arcs_of(sentence)
    return plain_brackets(sentence.tokens, arcs) if arcs else None
