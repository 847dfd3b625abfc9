"""Paradigms as a grammar, and as tables."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from lrs.formats.names import Taken, identifier
from lrs.grammar import JOIN, Grammar, Pattern, Symbol, Word, grammar_of
from sls.constructs.morphs.paradigms.finding import Paradigm
from sls.constructs.morphs.paradigms.slots import State, slots_of, steps_of

SHOWN_ENDINGS = 30
NEW_STEM, NEW_WORD = Pattern(r"\S{2,}", -1), Pattern(r"\S+", -2)
_UNSEEN = 0.5

Rules = Iterator[tuple[str, tuple[Symbol, ...], float]]


def paradigm_grammar(paradigms: Sequence[Paradigm], words: Iterable[str]) -> Grammar:
    """A sentence is any run of words. One that no class accounts for is listed, and a new stem is a guess."""
    regular = frozenset[str]().union(*(paradigm.words for paradigm in paradigms))
    listed = [("listed", (Word(word),), 1.0) for word in words if word not in regular]
    rules: list[tuple[str, tuple[Symbol, ...], float]] = [
        ("start", ("word", "start"), 1),
        ("start", ("word",), 1),
    ]
    rules += [("word", (f"class{at}",), len(one.words)) for at, one in enumerate(paradigms, 1)]
    rules += [("word", ("listed",), len(listed) + _UNSEEN)]
    for number, paradigm in enumerate(paradigms, 1):
        rules += sorted(
            paradigm_rules(number, paradigm), key=lambda rule: (rule[0].lstrip("_")[0] == "s", rule[0])
        )
    grammar = grammar_of([*rules, *listed, ("listed", (NEW_WORD,), _UNSEEN)])
    return replace(grammar, classes=tuple(one._replace(inline=one.name[0] == "_") for one in grammar.classes))


def paradigm_rules(number: int, paradigm: Paradigm) -> Rules:
    """`_class1_ler` is a stem of class 1 with endings as far as -ler."""
    stem, taken = f"stem{number}", Taken()
    names: dict[State, str] = {(): f"_base{number}"}
    for (source, morph, target), count in steps_of(paradigm.endings).most_common():
        for state in (source, target):
            if state not in names:
                names[state] = taken.claim(f"_class{number}_{identifier('_'.join(state)).lower()}")
        if morph:
            yield names[target], (names[source], JOIN, Word(morph)), count
        else:
            yield f"class{number}", (names[source] if source else stem,), count
    after: dict[str, str] = {}
    for (prefix, rest), count in paradigm.bases.most_common():
        if prefix:
            if prefix not in after:
                after[prefix] = taken.claim(f"_stem{number}_after_{identifier(prefix).lower()}")
            yield stem, (Word(prefix), JOIN, after[prefix]), count or _UNSEEN
        yield after.get(prefix, stem), (Word(rest),), count or _UNSEEN
    # A guess must show an ending: a pattern is not charged for its length, and would take the whole word.
    yield names[()], (stem,), len(paradigm.words)
    yield names[()], (f"guess{number}",), _UNSEEN + Counter(paradigm.bases.values())[1]
    yield f"guess{number}", (NEW_STEM,), 1


def paradigms_text(paradigms: Sequence[Paradigm]) -> str:
    """Lines of `class TAB kind TAB members separated by spaces`, the commonest first."""
    lines = []
    for number, (bases, endings, words) in enumerate(paradigms, 1):
        prefixes, stems = Counter[str](), Counter[str]()
        for (prefix, stem), count in bases.items():
            prefixes[prefix] += count
            stems[stem] += count
        rows = {
            "endings": ["-" + ("".join(ending) or "∅") for ending, _ in endings.most_common()],
            "prefixes": [f"{prefix}-" for prefix, _ in prefixes.most_common() if prefix],
            **{f"slot {at}": [f"-{morph}" for morph in slot] for at, slot in enumerate(slots_of(endings), 1)},
            "stems": [stem for stem, _ in stems.most_common()],
        }
        first = "".join(bases.most_common(1)[0][0])
        table = (first + "".join(ending) for ending, _ in endings.most_common(SHOWN_ENDINGS))
        rows["example"] = [word if word in words else f"({word})" for word in table]
        lines += [f"{number}\t{kind}\t{' '.join(members)}\n" for kind, members in rows.items() if members]
    return "".join(lines)
