"""A run of Syntagma: Phase 1 once, and Phase 2 as often as is wanted."""

from collections.abc import Sequence
from typing import NamedTuple

from acs.errors import AcsError
from acs.syntagma.classes import classify_words, find_significances
from acs.syntagma.components import SIDES, Components, Entry
from acs.syntagma.contexts import assimilate_class, find_contexts, find_structures, glean_contexts, parse_text
from acs.syntagma.parameters import Parameters
from acs.tags.stream import Stream


class FoundClass(NamedTuple):
    """A class, with the count of each member, most frequent first."""

    name: str
    words: dict[str, int]
    structures: dict[str, int]


class Structure(NamedTuple):
    """Two composites in sequence, and how often they were found so."""

    name: str
    left: str
    right: str
    uses: int


class Phase(NamedTuple):
    """How things stand after a phase."""

    run: int
    """0 for Phase 1, and then each run of Phase 2."""
    parameters: Parameters
    classes: tuple[FoundClass, ...]
    structures: tuple[Structure, ...]
    types: int
    tokens: int
    share: float
    """The per cent of the text's tokens that have a class."""
    log: tuple[Entry, ...]

    @property
    def title(self) -> str:
        """What the log calls it."""
        return f"Phase 2, run {self.run}" if self.run else "Phase 1"


class Syntagma:
    """Making one runs Phase 1. `phases` holds the outcome of every phase so far."""

    def __init__(
        self, stream: Stream, parameters: Parameters | None = None, names: Sequence[str] = ()
    ) -> None:
        if len(set(names)) < len(names) or any(_is_reserved(name, place) for place, name in enumerate(names)):
            raise AcsError(
                "class names must differ from each other and from the names Class1, Class2 and so on"
            )
        self.stream = stream
        self.phases: list[Phase] = []
        self._state = state = Components(stream, names)
        self._begin(parameters or Parameters())
        sentences, tokens = stream.size
        state.note(
            1, f"{tokens:,} words of {len(stream.words):,} types in {sentences:,} sentences.", display=2
        )
        find_significances(state)
        classify_words(state)
        self._end()

    @property
    def next_parameters(self) -> Parameters:
        """The last phase's, except that logging level 0 reverts to 1."""
        last = self._state.parameters
        return last._replace(log_level=last.log_level or 1)

    def phase_two(self, parameters: Parameters | None = None) -> Phase:
        """Run Phase 2, with new parameters or with `next_parameters`.

        It ends by classifying words again, as the source's `Phase2_Click` does. The notes leave that out.
        """
        state = self._state
        self._begin(parameters or self.next_parameters)
        text = parse_text(state)
        contexts = find_contexts(state, text)
        find_structures(state, text)
        glean_contexts(state, contexts)
        assimilate_class(state, contexts)
        classify_words(state)
        return self._end()

    def word_classes(self) -> dict[str, str]:
        """The class of each classified word. One that is in several takes the first that it joined."""
        state = self._state
        names = {number: state.name(number) for number in state.classes}
        words = sorted(member for member in state.memberships if member not in state.structures)
        return {state.name(word): names[state.memberships[word][0]] for word in words}

    def _begin(self, parameters: Parameters) -> None:
        self._state.parameters, self._state.log = parameters, []
        self._state.note(
            1, f"Phase {1 + bool(self.phases)} starts. Parameters: {' '.join(map(str, parameters[:8]))}"
        )

    def _end(self) -> Phase:
        state = self._state
        words = [member for member in state.memberships if member not in state.structures]
        tokens = sum(state.counts[word] for word in words)
        structures = tuple(
            Structure(state.name(number), state.name(left), state.name(right), state.counts[number])
            for number, (left, right) in state.structures.items()
        )
        classes = tuple(map(self._found, state.classes))
        share = 100 * tokens / int(self.stream.counts.sum())
        phase = Phase(len(self.phases), state.parameters, classes, structures, len(words), tokens, share, ())
        for structure in structures:
            state.note(1, f"{structure.name}: {structure.uses} times")
        for word in words:
            if len(state.memberships[word]) > 1:
                state.note(
                    1, f"{state.name(word)} is in " + ", ".join(map(state.name, state.memberships[word]))
                )
        summary = f"{len(classes)} classes and {len(structures)} structures; {len(words):,} word types"
        state.note(1, f"{phase.title}: {summary}, {share:.1f}% of the text.", display=1)
        self.phases.append(phase._replace(log=tuple(state.log)))
        return self.phases[-1]

    def _found(self, number: int) -> FoundClass:
        state = self._state
        found = FoundClass(state.name(number), {}, {})
        for member in sorted(
            state.classes[number].members, key=lambda member: (-state.counts[member], member)
        ):
            (found.structures if member in state.structures else found.words)[state.name(member)] = (
                state.counts[member]
            )
        state.note(1, f"{found.name}: " + " ".join([*found.words, *found.structures]))
        for side, verb in zip(SIDES, ("precedes", "follows"), strict=True):
            neighbours = " ".join(map(state.name, sorted(state.significant[number][side])))
            state.note(4, f"{found.name} significantly {verb}: {neighbours}")
        return found


def _is_reserved(name: str, place: int) -> bool:
    return name.startswith("(") or (
        name.startswith("Class") and name[5:].isdecimal() and name[5:] != str(place + 1)
    )
