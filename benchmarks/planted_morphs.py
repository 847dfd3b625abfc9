"""Invented languages whose morphemes are known."""

import random
from itertools import chain, product
from typing import NamedTuple


class Planted(NamedTuple):
    """Words in their true morphs, and the morphemes that have more than one morph."""

    words: list[tuple[str, ...]]
    morphemes: list[set[str]]


def planted_language(seed: int, stems: int = 400, draws: int = 12_000) -> Planted:
    """Nouns and verbs of Zipfian frequency, each with optional slots for suffixes of random shape.

    A suffix's vowel harmonises with the stem's, its first stop is voiceless after a voiceless one, and a
    stem's final stop is voiced before a vowel. Some suffixes have a vowel that never changes.
    """
    rng = random.Random(seed)
    voiced, consonants = {"p": "b", "t": "d", "k": "g"}, "ptkslmnrvz"
    harmony = {"A": "ae", "U": "ui"}

    def stem() -> str:
        vowels = rng.choice(["auo", "eiy"])
        syllables = (
            rng.choice(consonants + "bdg") + rng.choice(vowels) for _ in range(rng.choice([1, 2, 2, 3]))
        )
        return "".join(syllables) + rng.choice(consonants)

    def shape() -> str:
        return "".join(
            rng.choice({"C": "slmnrvz", "V": "AAUUø", "D": "D"}[slot])
            for slot in rng.choice(["CVC", "VC", "DVC", "CV"])
        )

    shapes = list(dict.fromkeys(shape() for _ in range(60)))
    slots = [[[shapes.pop() for _ in range(size)] for size in (2, 5)] for _ in range(2)]
    roots = list(dict.fromkeys(stem() for _ in range(stems)))
    words: dict[str, tuple[str, ...]] = {}
    morphemes: dict[str, set[str]] = {}
    for rank in rng.choices(range(len(roots)), [1 / (rank + 10) for rank in range(len(roots))], k=draws):
        root = roots[rank]
        names = [
            rng.choice(slot)
            for slot, chance in zip(slots[rank % 2], (0.5, 0.85), strict=True)
            if rng.random() < chance
        ]
        front, word = any(vowel in root for vowel in "eiy"), [root]
        for name in names:
            suffix = "".join(harmony[letter][front] if letter in harmony else letter for letter in name)
            word.append(suffix.replace("D", "t" if word[-1][-1] in "ptks" else "d"))
        if names and word[1][0] in "aeuiø" and root[-1] in voiced:
            word[0] = root[:-1] + voiced[root[-1]]
        if words.setdefault("".join(word), tuple(word)) == tuple(word):
            for name, morph in zip([root, *names], word, strict=True):
                morphemes.setdefault(name, set()).add(morph)
    return Planted(list(words.values()), [morphs for morphs in morphemes.values() if len(morphs) > 1])


class Paradigms(NamedTuple):
    """The forms that a text shows, the right ones that it does not, and stems with other classes' endings."""

    seen: list[str]
    unseen: list[str]
    wrong: list[str]


def planted_paradigms(seed: int, slots: int = 1, classes: int = 4, stems: int = 600) -> Paradigms:
    """Classes of unequal size that share a quarter of their suffixes. Stems and cells are unequally common.

    With more `slots`, all but the first may be empty.
    """
    rng = random.Random(seed)

    def syllables(count: int) -> str:
        return "".join(rng.choice("ptkbdgslmnrvz") + rng.choice("aeiou") for _ in range(count))

    spellings = (
        rng.choice("aeiou") + syllables(rng.choice([1, 1, 2]))[: rng.choice([1, 2, 3])] for _ in range(500)
    )
    suffixes = list(dict.fromkeys(spellings))
    sizes = [8] if slots == 1 else [4] + [2] * (slots - 1)
    shared = [[suffixes.pop() for _ in range(size)] for size in sizes]
    tables = []
    for _ in range(classes):
        own = [[one if rng.random() < 0.25 else suffixes.pop() for one in slot] for slot in shared]
        tables.append(list(map("".join, product(own[0], *(["", *slot] for slot in own[1:])))))
    seen, unseen, wrong = [], [], []
    for stem in dict.fromkeys(
        syllables(rng.choice([2, 2, 3])) + rng.choice("ptkslmnr") for _ in range(stems)
    ):
        table = rng.choices(tables, [1 / (rank + 2) for rank in range(classes)])[0]
        weights = [1 / (cell % 8 + 2) for cell in range(len(table))]
        shown = set(rng.choices(table, weights, k=rng.choice([2, 3, 5, 8, 15])))
        for ending in table:
            (seen if ending in shown else unseen).append(stem + ending)
        wrong += [stem + ending for ending in rng.sample(sorted({*chain(*tables)} - {*table}), 5)]
    return Paradigms(seen, unseen, wrong)
