"""What a CoNLL-U block says beyond its words and tags. It is read only by what needs it."""

from lrs.errors import LrsError
from lrs.text.sentence import Sentence
from lrs.trees.dependencies import Arc, plain_brackets, top_down
from lrs.trees.relations import ANY_TAG, Dependencies, phrases_of
from lrs.trees.tree import Tree

REMARK = "# unparsed = "
FEATURES = "Case", "Number[psor]", "Poss", "PronType", "VerbForm"
"""Those that tell what a word can depend on or govern. More make the tags too rare to learn."""


def arcs_of(sentence: Sentence) -> tuple[Arc, ...] | None:
    """The sentence's dependencies, or None if no word has a head. Heads that make no tree are an error."""
    cells = [(row[6], row[7]) for row in _rows(sentence)]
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


def with_phrases(sentence: Sentence) -> Sentence:
    """A sentence that has dependencies and no tree gets them as its tree."""
    arcs = None if sentence.tree else arcs_of(sentence)
    if not arcs:
        return sentence
    tags = (
        "|".join(
            [
                ANY_TAG if row[3] == "_" else row[3],
                *(one for one in row[5].split("|") if one.partition("=")[0] in FEATURES),
            ]
        )
        for row in _rows(sentence)
    )
    try:
        return sentence._replace(tree=phrases_of(sentence.tokens, Dependencies(tuple(tags), arcs)))
    except LrsError as error:
        raise LrsError(f"the sentence at line {sentence.line}: {error}") from None


def with_dependencies(
    sentence: Sentence, found: Dependencies, number: int, remark: str | None = None
) -> Sentence:
    """The sentence with those tags, features and arcs. Its other columns stay, but not an enhanced graph."""
    words = (f"{at}\t{' '.join(token.split())}" + "\t_" * 8 for at, token in enumerate(sentence.tokens, 1))
    plain = [f"# sent_id = {number}", f"# text = {' '.join(' '.join(sentence.tokens).split())}", *words]
    lines = [f"{REMARK}{remark}"] if remark else []
    for line in sentence.conllu.split("\n") if sentence.conllu else plain:
        row = line.split("\t")
        if row[0].isdecimal():
            (tag, _, features), arc = found.tags[int(row[0]) - 1].partition("|"), found.arcs[int(row[0]) - 1]
            row[3], row[5:9] = tag, [features or "_", str(arc.head), arc.relation, "_"]
        if not (line.startswith(REMARK) or (row[0][0] != "#" and "." in row[0])):
            lines.append("\t".join(row))
    tags = tuple(tag.partition("|")[0] for tag in found.tags)
    return sentence._replace(tags=tags, tree=None, conllu="\n".join(lines))


def _rows(sentence: Sentence) -> list[list[str]]:
    """The cells of each word."""
    rows = (line.split("\t") for line in (sentence.conllu or "").split("\n"))
    return [[cell.strip() for cell in row] for row in rows if row[0].isdecimal()]
