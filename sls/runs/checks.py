"""Mistakes that would otherwise spoil a run silently."""

from itertools import chain, islice

from ims.store import Store
from lrs.grammar import Word
from lrs.trees.tree import Tree
from sls.errors import SlsError
from sls.loop.vetoes import check_vetoes
from sls.runs.given import Given

_SAMPLE = 200


def check_given_vetoes(store: Store, given: Given, resume: bool) -> None:
    """Against the classes and the keys that are known, so far as the grammar is known."""
    if vetoes := given.settings.cycle.veto:
        is_own = given.grammar and given.level != "semantic"
        classes, proposed = set(given.grammar.class_index if given.grammar and is_own else ()), list[str]()
        if store.exists():
            with store.reading() as reader:
                classes |= reader.class_names() if is_own or resume else set()
                proposed = reader.keys()
        check_vetoes(vetoes, classes, proposed)


def check_trees_are_full(given: Given) -> None:
    """Partial trees would give rules that list whole phrases. Their words are mostly bare."""
    if not (given.grammar and given.method == "trees"):
        return
    listed, spelled = (
        {
            s.text
            for rule in given.grammar.rules
            if (len(rule.right) > 1) == is_phrase
            for s in rule.right
            if isinstance(s, Word)
        }
        for is_phrase in (False, True)
    )
    nodes = [each.tree for each in islice(chain.from_iterable(given.texts.values()), _SAMPLE) if each.tree]
    for node in nodes:
        nodes += [child for child in node.children if isinstance(child, Tree)]
    words = [
        (child, len(node.children) > 1) for node in nodes for child in node.children if isinstance(child, str)
    ]
    if 2 * sum(is_bare and word in listed and word not in spelled for word, is_bare in words) > len(words):
        raise SlsError(
            "most words of these trees have no class; give partial trees to --brackets, not --trees"
        )
