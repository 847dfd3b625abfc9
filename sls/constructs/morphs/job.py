"""`morphs`: the morphological classification of §3, steps (a)–(e)."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from lrs.text import sentences_of
from lrs.text.language import is_unspaced
from lrs.text.sentence import Sentence
from sls.constructs.builder import Revision, Step, build
from sls.constructs.morphs import morphemes
from sls.constructs.morphs.composition import composition
from sls.constructs.morphs.graphemes import graphemes
from sls.constructs.morphs.knowledge import Knowledge, Known, knowledge_of
from sls.constructs.morphs.letters import Letters, encoded
from sls.constructs.morphs.lexicon import Entry, Lexicon, chains_of, check_lengths, folded
from sls.constructs.morphs.morphemes import Morpheme, Morphs
from sls.constructs.morphs.phonemes import Phonemes, alternations, merged, morphophonemes
from sls.constructs.morphs.prefixes import short_prefixes
from sls.constructs.morphs.revisions import first_guess, reanalysis, settled, subclasses
from sls.constructs.morphs.segmentation import MOST_CLASSES, PREFIX, STEM, SUFFIX, PlainAnalysis, Segmentation
from sls.errors import SlsError
from sls.loop.homeostat import Policy
from sls.settings import Settings

GUARDED_CYCLES = 4
PUBLISHED_CYCLES = 200
FIRST_CUTS = 0.3
FIRST_SWEEPS = 8


@dataclass(frozen=True)
class Morphology:
    """What `morphs` finds."""

    segmentation: dict[str, tuple[str, ...]]
    """The morphs of every word type, in the order in which the text first uses them."""
    lexicon: Lexicon
    morphemes: list[Morpheme]
    steps: list[Step]
    morphs: Morphs

    @cached_property
    def morphophonemes(self) -> list[tuple[str, ...]]:
        """The sets of phonemes that were taken for one."""
        units = self.lexicon.morphophonemes
        return [
            tuple(sorted(key for key in units if units[key] == unit)) for unit in sorted(set(units.values()))
        ]


def words_of(text: Iterable[Sentence | str], unspaced: bool = False) -> list[str]:
    """The word types of prose, sentences or a word list. Unspaced, each sentence is run together."""
    text = sentences_of(text) if isinstance(text, str) else text
    passages = ((item,) if isinstance(item, str) else item.tokens for item in text)
    found = (
        ("".join("".join(passage).split()) for passage in passages)
        if unspaced
        else (w for p in passages for w in p)
    )
    return [word for word in dict.fromkeys(found) if word.strip()]


def morphs(text: Iterable[Sentence | str], settings: Settings | None = None, known: Known = ()) -> Morphology:
    """Learn a lexicon from the word types of a text. Neither their order nor their frequency counts.

    The `known` words keep their cuts, and the default control cuts the rest by the same conventions.
    """
    settings = settings or Settings()
    own, guarded = settings.morphs, settings.morphs.control == "guarded"
    words, knowledge = words_of(text, own.unspaced), knowledge_of(known, settings.language)
    pieces = {piece for word in words for piece in unicodedata.normalize("NFC", word).split()}
    if not pieces:
        raise SlsError("the text has no words")
    pieces.update(knowledge.cuts)
    check_lengths(pieces)
    forms = sorted({folded(piece, pieces, settings.language) for piece in pieces})
    alphabet: dict[str, int] = {}
    letters = encoded([graphemes(form, own.digraphs) for form in forms], alphabet)
    phonemes = Phonemes(letters.units, letters.starts, tuple(alphabet))
    analysis, steps = (_guarded if guarded else _published)(phonemes, letters, settings)
    lexicon = _lexicon(forms, phonemes, analysis, settings)
    if knowledge.cuts and guarded:
        cuts = _cuts_like(knowledge, lexicon, letters, settings.language)
        analysis, later = _classified(settled(analysis, cuts), [], settings)
        lexicon, steps = _lexicon(forms, phonemes, analysis, settings), steps + later
    lexicon = lexicon.knowing(knowledge)

    found = Morphs(phonemes, Segmentation(letters, phonemes.names, _roles(lexicon), (PREFIX, STEM, SUFFIX)))
    if own.approach == "morphophonemic":
        grouped = found.morphemes(morphemes.same_morphophonemes(found, analysis, guarded))
    else:
        grouped = found.morphemes(
            morphemes.complementary_sets(found) if guarded else morphemes.component_sets(found)
        )
    return Morphology(lexicon.segment(words, settings.language), lexicon, grouped, steps, found)


def _roles(lexicon: Lexicon) -> NDArray[np.int8]:
    """At each position of the lexicon's words, the role of the morph that starts there, or -1."""
    lengths, roles = np.array([morph for chain in lexicon.morphs_of_words.values() for morph in chain]).T
    classes = np.full(lengths.sum(), -1, np.int8)
    classes[np.cumsum(lengths) - lengths] = roles
    return classes


def _cuts_like(
    knowledge: Knowledge, lexicon: Lexicon, letters: Letters, language: str | None
) -> NDArray[np.bool_]:
    from sls.constructs.morphs.known.conventions import conventional_cuts

    numbers, cuts = (
        {form: number for number, form in enumerate(lexicon.words)},
        np.zeros(len(letters.units), bool),
    )
    known = {numbers[folded(word, numbers, language)]: word for word in sorted(knowledge.cuts)}
    for number, word in known.items():
        edges = set(accumulate(map(len, knowledge.cuts[word]), initial=0))
        offsets = list(accumulate(map(len, graphemes(word, lexicon.digraphs)), initial=0))[:-1]
        cuts[letters.starts[number] : letters.starts[number + 1]] = [offset in edges for offset in offsets]
    return conventional_cuts(letters, _roles(lexicon), np.array(sorted(known)), cuts)


def _guarded(phonemes: Phonemes, letters: Letters, settings: Settings) -> tuple[Segmentation, list[Step]]:
    random = np.random.default_rng(settings.seed)
    first = first_guess(letters, phonemes.names, FIRST_CUTS, random)
    joining = settings.morphs.approach == "morphophonemic"
    revisions: list[Revision[Segmentation]] = [partial(short_prefixes, settings.morphs.classes)]
    return _classified(first, revisions + [partial(alternations, phonemes)] * joining, settings, random)


def _classified(
    first: Segmentation,
    revisions: list[Revision[Segmentation]],
    settings: Settings,
    random: np.random.Generator | None = None,
) -> tuple[Segmentation, list[Step]]:
    own, random = settings.morphs, random or np.random.default_rng(settings.seed)
    usual = partial(subclasses, own.classes, random), partial(reanalysis, own.sweeps, random)
    cycles = GUARDED_CYCLES if own.cycles is None else own.cycles
    return build(first.reanalysed(FIRST_SWEEPS, random), Policy(trials=2), cycles, [*revisions, *usual])


def _published(phonemes: Phonemes, letters: Letters, settings: Settings) -> tuple[Segmentation, list[Step]]:
    own = settings.morphs
    first: Segmentation = PlainAnalysis(
        letters, phonemes.names, np.zeros(len(letters.units), np.int8), (STEM,)
    )
    if own.approach == "morphophonemic":
        first = merged(phonemes, first, phonemes.identity_classes())
    return build(first, Policy(guarded=False), PUBLISHED_CYCLES if own.cycles is None else own.cycles)


def _lexicon(forms: list[str], phonemes: Phonemes, analysis: Segmentation, settings: Settings) -> Lexicon:
    entries, guarded = analysis.entries, settings.morphs.control == "guarded"
    cuts = composition(analysis) if guarded and not analysis.settled else np.zeros(analysis.size, np.int64)
    names = tuple(map(analysis.alphabet.__getitem__, analysis.letters.units.tolist()))
    columns = entries.begins, entries.ends, entries.constructs % MOST_CLASSES, entries.uses, cuts
    return Lexicon.model_construct(
        guesses=guarded,
        unspaced=guarded and not analysis.settled and (settings.morphs.unspaced or is_unspaced(forms)),
        digraphs=settings.morphs.digraphs,
        morphophonemes={
            phonemes.names[member]: analysis.alphabet[unit]
            for unit, members in morphophonemes(phonemes, analysis.letters.units).items()
            for member in members
        },
        roles=analysis.roles,  # type: ignore[arg-type]
        successions=tuple(map(tuple, analysis.successions.astype(int).tolist())),
        entries=tuple(Entry(names[begin:end], *rest) for begin, end, *rest in np.array(columns).T.tolist()),
        words=dict(zip(forms, chains_of(analysis), strict=True)),
    )
