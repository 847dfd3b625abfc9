"""What the report and the store say of structural tags."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from acs.tags.classification import Neighbour, StructuralTags
from acs.tags.items import contracted
from acs.tags.language_model import Perplexities
from ims.records import Group, Size, Step, Tally
from ims.records import Heading as Coordinate
from ims.report import Block, Branch, Dendrogram, Heading, Lines, Mono, Paragraph, Series, Table
from ims.store import Store
from sls.settings import Settings

TABLE_BITS = 8
TREE_BITS = 6
STORED_BITS = 8
"""The store has the class bigrams of a prefix this long. It has every word's whole tag."""
SHOWN = 8


def figures_of(tags: StructuralTags) -> dict[str, float]:
    """The main figures."""
    return {
        "bits": tags.bits,
        "classes": len(set(tags.paths.values())),
        "types": len(tags.paths),
        "tokens": tags.stream.size[1],
        "information": tags.information(),
    }


def summary(tags: StructuralTags) -> Paragraph:
    """The main figures in a sentence."""
    text = "{types:,} types ({tokens:,} tokens) in {classes:,} classes, with {information:.3f} bits"
    return Paragraph(text.format(**figures_of(tags)) + " of information between adjacent classes.")


def class_table(tags: StructuralTags) -> Table:
    """Each class with its most frequent members."""
    bits = _shown_bits(tags, TABLE_BITS)
    rows = [
        (Mono(path), len(members), " ".join(members[:SHOWN])) for path, members in tags.classes(bits).items()
    ]
    caption = f"The first {bits} bits of the tags" if bits else ""
    return Table(("Tag", "Types", "Most frequent"), rows, caption)


def neighbour_table(word: str, neighbours: Sequence[Neighbour]) -> Table:
    """The words nearest to one."""
    rows = [(found.word, Mono(found.path), found.shared_bits, found.similarity) for found in neighbours]
    return Table(("Word", "Tag", "Shared bits", "Similarity"), rows, f"Neighbours of {word}")


def perplexity_table(found: Perplexities) -> Table:
    """The language models side by side."""
    names = (
        "Unigram",
        "Word bigram",
        "Multilevel class bigram",
        "Kneser–Ney bigram",
        "Multilevel with Kneser–Ney",
    )
    rows = [
        (name, value, 100 * (1 - value / found.word_bigram))
        for name, value in zip(names, found[2:], strict=True)
    ]
    caption = f"{found.predicted:,} held-out predictions, leaving out {found.unknown:,} unknown words"
    return Table(("Model", "Perplexity", "% below the word bigram"), rows, caption, digits=1)


def sections(tags: StructuralTags, tested: Perplexities | None = None) -> list[Block]:
    """The tag tree, the worth of each prefix, and the classes."""
    depths = range(1, tags.depth + 1)
    curve = Series("tags", list(depths), list(map(tags.information, depths)))
    return [
        Heading("Structural tags"),
        summary(tags),
        Dendrogram(
            "tag-tree",
            "The tag tree, with the most frequent words.",
            _branch(tags.classes(_shown_bits(tags, TREE_BITS)), ""),
        ),
        Lines(
            "tag-information",
            "Average class mutual information of each prefix.",
            "Prefix length",
            "Bits",
            [curve],
        ),
        *([perplexity_table(tested)] if tested else []),
        class_table(tags),
    ]


def record_words(
    store: Store,
    tags: StructuralTags,
    settings: Settings,
    name: str = "",
    tested: Perplexities | None = None,
    wrote: Sequence[str] = (),
) -> int:
    """Add a run, and return its number. `name` is the text's, and `wrote` holds its files' digests."""
    return store.record(
        "words",
        "lexical",
        [_step(tags, tested._asdict() if tested else {})],
        name=name,
        method=settings.words.control,
        size=Size(*tags.stream.size),
        settings=settings.words.model_dump(mode="json") | {"seed": settings.seed, "wrote": list(wrote)},
        sections=sections(tags, tested),
    )


def _step(tags: StructuralTags, figures: Mapping[str, float]) -> Step:
    """Every class with its words, and the counts of adjacent classes."""
    counts = dict(zip(tags.stream.words, tags.stream.counts.tolist(), strict=True))
    groups = [
        Group("concatenation", "tag", members, path, list(map(counts.__getitem__, members)))
        for path, members in tags.classes().items()
    ]
    classes, paths = tags.cut(_shown_bits(tags, STORED_BITS))
    left, right, together = contracted(tags.items, classes).bigrams
    names = dict(enumerate(map(Coordinate, paths)))
    inside = (left < len(paths)) & (right < len(paths))
    tally = Tally("concatenation", names, names, left[inside], right[inside], together[inside].astype(float))
    return Step({**figures_of(tags), **figures}, [tally], groups)


def _shown_bits(tags: StructuralTags, most: int) -> int | None:
    """Whole paths, unless they make more classes than so many bits can."""
    return most if tags.bits > most else None


def _branch(classes: Mapping[str, list[str]], prefix: str) -> Branch:
    if prefix in classes:
        return Branch(f"{prefix}  " + " ".join(classes[prefix][:SHOWN]))
    halves = groupby(classes.items(), key=lambda entry: entry[0][: len(prefix) + 1])
    return Branch("", [_branch(dict(half), longer) for longer, half in halves])
