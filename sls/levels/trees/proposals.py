"""The operations of §4 where the trees are given, and the proposals of the latent split.

The treebank fixes the labels and the rules among them. So rule generation has nothing to add, and only
subclasses of one label may be merged.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from lrs.grammar import Word
from lrs.refined.blocks import Cells
from lrs.refined.folding import label_name, shared_classes
from lrs.requests import Request, SplitClass
from sls.levels.trees.split_merge import Split
from sls.loop.classification import shortest
from sls.loop.evidence import Edit, Evidence
from sls.operations import generalization, identification, merging, published, specialization

FAVOURITES = 3


def steps(evidence: Evidence, k: float, guarded: bool) -> Iterator[published.Step]:
    """Specialization comes first, as its requests go by the numbers of the analysed rules."""
    shared = shared_classes(evidence.grammar)
    ordinary = [name for name in evidence.classification.applied if name not in shared]

    def specializations(_: Evidence) -> list[Edit]:
        if guarded:
            found = specialization.specializations(evidence, ordinary, weighed=False)
        else:
            found = dict(published.as_published(evidence, k))["specialization"](evidence)
        return [_bare(proposal) for proposal in found if shared.isdisjoint(proposal.touches)]

    def merges(_: Evidence) -> list[Edit]:
        clumps = identification.component_sets(evidence) if k == 1 else generalization.k_clumps(evidence, k)
        groups = list(_of_one_label(evidence, clumps))
        if not guarded:
            return [merging.merge(evidence, merger, members, clump, 0.0) for members, clump in groups]
        pairs = {
            pair: clump
            for members, clump in groups
            for pair in merging.overlapping_pairs(evidence, [tuple(members)], generalization.LEAST_OVERLAP)
        }
        return merging.judged_pairs(evidence, merger, pairs)

    merger = "identification" if k == 1 else "generalization"
    yield "specialization", specializations
    yield merger, merges


def is_latent(request: Request) -> bool:
    """A latent split names no places: the trees themselves tell where each half stands."""
    return isinstance(request, SplitClass) and not request.places


def _bare(proposal: Edit) -> Edit:
    """The split without its weights, as the trees themselves tell which rules each side takes."""
    request = proposal.change[0]
    assert isinstance(request, SplitClass)
    return replace(proposal, change=(replace(request, weights=()),))


def _of_one_label(
    evidence: Evidence, clumps: Iterable[tuple[str, ...]]
) -> Iterator[tuple[list[str], tuple[str, ...]]]:
    label = {entry.name: label_name(entry) for entry in evidence.grammar.classes}
    for clump in clumps:
        groups = defaultdict(list)
        for name in merging.mergeable(evidence, clump):
            groups[label[name]].append(name)
        yield from ((members, clump) for members in groups.values() if len(members) > 1)


def latent_splits(split: Split, names: Sequence[str], evidence: Evidence) -> list[Edit]:
    """Proposals to keep the new halves of these classes, each with what it takes more often than the old."""
    model = split.model
    cells = model.blocks.cells(model.counts, 0.3)
    labels = model.blocks.labels[cells.skeleton, 0]
    given = model.bank.given
    proposals = []
    for name in names:
        origin, label, new, gain = split.halves[name]
        favoured = _favoured(cells.at(labels == label), int(split.twins[label, new]), new)
        rights = [model.bank.skeletons[skeleton].right for skeleton in favoured]
        spelled = tuple(
            " ".join(s.text if isinstance(s, Word) else str(s).replace(" ", "_") for s in right)
            for right in rights
        )
        subclass, numeral = evidence.new_class(name.removesuffix(f"_{origin.numeral}"))
        leaning = f", leaning to {' | '.join(spelled)}" if spelled else ""
        proposals.append(
            Edit(
                "latent",
                f"split {name}",
                f"split {subclass} from {name} by inside-outside{leaning}",
                (SplitClass(name, subclass, (), (), numeral),),
                gain,
                frozenset({name}),
                spelled,
                shortest(given.sentences[given.first_trees[skeleton]] for skeleton in favoured),
            )
        )
    return proposals


def _favoured(cells: Cells, old: int, new: int) -> list[int]:
    """The skeletons that the new half takes more than its share of, the greatest excess first."""
    skeletons, inverse = np.unique(cells.skeleton, return_inverse=True)
    before, after = (np.bincount(inverse, cells.values * (cells.parent == half)) for half in (old, new))
    excess = (after * before.sum() - before * after.sum()).round(3)
    return [int(skeletons[at]) for at in np.argsort(-excess, kind="stable")[:FAVOURITES] if excess[at] > 0]
