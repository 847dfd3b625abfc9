"""One sentence under the grammar in the editor: its trees, its choices and its repairs."""

import math
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from lrs.analysis.parses import Analysis, Parse
from lrs.forests.settling import settle
from lrs.grammar import spell_rule
from lrs.text import tokenize
from lrs.text.corpus import as_sentence
from lrs.text.sentence import Sentence
from lrs.trees.brackets import NO_PARSE, escaped, to_brackets
from lrs.trees.tree import Tree, leaves
from sls.bench.node_rules import rule_of
from sls.bench.why import why as reasons_for
from sls.errors import SlsError
from sls.workbench.desk import Desk, Record
from sls.workbench.trees import drawn, tree_of

_MAX_CHARACTERS = 100_000
Best = Annotated[int, Field(ge=1, le=100)]
Spans = list[tuple[str, int, int]]


def parse(desk: Desk, text: str, sentence: str, split: bool = False, best: Best = 1) -> Record:
    """With `split`, the tokens are those between spaces, as in a suite or an analysed text."""
    found = _analysis(desk, text, sentence, split, best)
    return {
        "tokens": found.tokens,
        "parses": _count(found.parses),
        "guessed": found.guessed,
        "trees": _trees(found.trees, found.log2_prob),
        "fragments": drawn(Tree(NO_PARSE, found.fragments)) if found.fragments else None,
    }


def why(
    desk: Desk, text: str, sentence: str, split: bool, accepted: Spans, rejected: Spans, best: Best
) -> Record:
    """What is left once some spans are decided; or for a failure, its repairs."""
    found, draft = _analysis(desk, text, sentence, split, 1), desk.draft(text)
    if not found.trees:
        settings = desk.project.settings
        [(_, reasons)] = reasons_for(
            draft.grammar, [found], guess=settings.parse.guess, language=settings.language
        )
        return {"repairs": reasons.repairs, "together": reasons.together}
    given = Sentence(found.tokens, language=desk.project.settings.language)
    left = settle(draft.exact_parser, given, accepted, rejected, best)
    choices = [choice._asdict() for choice in left.choices]
    return {
        "left": _count(left.left),
        "share": left.share,
        "choices": choices,
        "trees": _trees(left.trees, found.log2_prob),
    }


def rule(desk: Desk, text: str, label: str, children: list[tuple[str, bool]]) -> Record:
    """Where a node's rule is. Each child is its text, and whether it is a word."""
    grammar = desk.draft(text).grammar
    if found := rule_of(grammar, label, [own if is_word else Tree(own, ()) for own, is_word in children]):
        words = [own for own, is_word in children if is_word]
        return {
            "line": found.line,
            "rule": spell_rule(found.left, found.right),
            "probability": found.probability,
            "words": words,
        }
    if rules := grammar.rules_of.get(label):
        return {"line": rules[0].line, "rule": None}
    raise SlsError("no rule made this node")


def keep(
    desk: Desk,
    text: str,
    nodes: list[tuple[str, int, bool]],
    kind: Literal["correction", "tree", "good", "bad"],
) -> Record:
    """Add a tree to the corrections or the suite, or its bare words to the suite."""
    project, tree = desk.project, tree_of(nodes)
    if not tree:
        raise SlsError("the tree has no word")
    line = to_brackets(tree) if kind in ("correction", "tree") else " ".join(map(escaped, leaves(tree)))
    if kind != "correction":
        line = line.replace("[", "-LSB-").replace("]", "-RSB-")
        line = "* " * (kind == "bad") + (f"(? {line})" if line[:1] in "#*" else line)
        if [item.tokens for item in project.items(desk.draft(text).grammar, line)] != [leaves(tree)]:
            raise SlsError("a suite cannot spell these words")
    document = project.corrections if kind == "correction" else project.suite
    with desk.turn:
        document.add_line(line)
    return {"file": str(document.path)}


def _analysis(desk: Desk, text: str, sentence: str, split: bool, best: int) -> Analysis:
    if len(sentence) > _MAX_CHARACTERS:
        raise SlsError(f"the sentence has more than {_MAX_CHARACTERS:,} characters")
    language = desk.project.settings.language
    given = as_sentence(sentence.split() if split else tokenize(sentence), language)
    if not given.tokens:
        raise SlsError("the sentence has no word")
    found = desk.draft(text).parser.parse(given if split else given._replace(text=sentence), best)
    if found.skipped:
        raise SlsError(f"the sentence was not analysed: {found.skipped}")
    return found


def _trees(parses: Sequence[Parse], total: float | None) -> list[Record]:
    return [
        {
            **drawn(tree),
            "bits": -log2_prob,
            "share": None if total is None else 2 ** min(log2_prob - total, 0),
        }
        for tree, log2_prob in parses
    ]


def _count(parses: float | None) -> str:
    """It may be past what JavaScript can hold."""
    if parses is None or parses == math.inf:
        return "endless" if parses else "several"
    return f"{round(parses):,}" if parses < 1e15 else f"about 10^{math.log10(parses):.0f}"
