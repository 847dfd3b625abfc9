"""`semes`: the semological classification of §5, under either hypothesis."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lrs.grammar import Grammar, Word, grammar_of
from lrs.semantic.fragments import frontier, places
from lrs.text.sentence import Sentence
from lrs.trees.tree import Tree
from sls.constructs.builder import Step, build
from sls.constructs.semes.inventory import Semes
from sls.constructs.semes.kernels import OPEN
from sls.constructs.semes.treebank import parsed_trees
from sls.constructs.semes.units import Tagmemes, classified, semotagmemes
from sls.loop.homeostat import Policy
from sls.settings import Settings


class Seme(NamedTuple):
    """A fragment of a tree. A node with no children is an open place."""

    fragment: Tree
    uses: int
    tagmemes: int
    """How many rules it is composed of."""


class Cost(NamedTuple):
    """The mean for a held-out tree."""

    bits: float
    steps: float
    """The units in its best derivation."""


@dataclass(frozen=True)
class Semology:
    """What `semes` finds. Under hypothesis 2, a seme shows the commonest rule of each semotagmeme."""

    inventory: Semes
    sememe_sets: list[tuple[int, ...]]
    steps: list[Step]
    plain: Cost
    """Under the plain treebank grammar."""
    held_out: Cost

    @cached_property
    def semes(self) -> list[Seme]:
        """Those that are composed of several rules, the commonest first."""
        found = map(
            self.seme, sorted(self.inventory.counts, key=lambda number: -self.inventory.counts[number])
        )
        return [seme for seme in found if seme.tagmemes > 1]

    @cached_property
    def sememes(self) -> list[list[Seme]]:
        """The identity classes of semes, the commonest first. The members of one have the same places."""
        found = [list(map(self.seme, members)) for members in self.sememe_sets]
        return sorted(found, key=lambda members: -sum(seme.uses for seme in members))

    @cached_property
    def semotagmemes(self) -> list[list[Seme]]:
        """The identity classes of rules, under the second hypothesis."""
        tagmemes = self.inventory.tagmemes
        found = [
            [
                Seme(tagmemes.tree((rule, *[OPEN] * tagmemes.degrees[rule])), int(tagmemes.uses[rule]), 1)
                for rule in rules
            ]
            for rules in tagmemes.sets
        ]
        return sorted(found, key=lambda members: -sum(seme.uses for seme in members))

    def seme(self, number: int) -> Seme:
        """The seme of that number."""
        units = self.inventory.tagmemes.semes[number]
        uses = int(self.inventory.counts.get(number, 0))
        return Seme(self.inventory.tagmemes.tree(units), uses, len(units) - units.count(OPEN))

    def grammar(self) -> Grammar:
        """Each seme as one flat rule: the same language in larger units."""
        fragments = ((self.seme(number).fragment, p) for number, p in self.inventory.probabilities.items())
        return grammar_of(
            (tree.label, [part.label if isinstance(part, Tree) else Word(part) for part in frontier(tree)], p)
            for tree, p in fragments
        )


def semes(
    sentences: Iterable[Sentence],
    settings: Settings | None = None,
    grammar: Grammar | None = None,
    dev: Iterable[Sentence] | None = None,
) -> Semology:
    """Learn from the sentences' trees or, where they have none, from their best parses by the grammar."""
    settings = settings or Settings()
    own, guarded = settings.semes, settings.semes.control == "guarded"
    bank = parsed_trees(grammar, [sentences], dev, settings.workers)
    plain = Semes.plain(Tagmemes(bank))
    first = Semes.plain(Tagmemes(bank, semotagmemes(bank, guarded))) if own.hypothesis == 2 else plain
    inventory, steps = build(first, Policy(guarded, trials=3, tolerance=1e-3), own.cycles)

    def cost(semes: Semes) -> Cost:
        bits, derivations = semes.analysed(bank.slices.held_out)
        return Cost(*(total / max(len(bank.slices.held_out), 1) for total in (bits, len(derivations))))

    sets = _sememes(inventory, guarded) if own.hypothesis == 1 else []
    return Semology(inventory, sets, steps, cost(plain), cost(inventory))


def _sememes(inventory: Semes, guarded: bool) -> list[tuple[int, ...]]:
    """A seme's distribution is where it is applied, and what is applied to it."""
    tagmemes, rows = inventory.tagmemes, inventory.training[1]
    second, first, place = rows[(rows >= 0).all(axis=1)].T
    uses = np.zeros(len(tagmemes.semes))
    uses[list(inventory.counts)] = list(inventory.counts.values())
    trees = (
        (number, tagmemes.tree(tagmemes.semes[number])) for number in inventory.counts if uses[number] > 1
    )
    kinds = ((number, (tree.label, *places(tree))) for number, tree in trees)
    return classified(np.r_[second, first], np.r_[first << 12 | place, -1 - second], kinds, uses, guarded)
