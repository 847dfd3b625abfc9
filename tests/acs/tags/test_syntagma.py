import math
from collections import Counter
from itertools import pairwise

import pytest

from acs import AcsError, Parameters, Syntagma, stream_of
from acs.syntagma.classes import create_class, find_significances
from acs.syntagma.components import AFTER, BEFORE, Components
from acs.syntagma.contexts import assimilate_class, find_contexts, find_structures, glean_contexts, parse_text
from acs.syntagma.corpus import Punctuation, trimmed_sentences
from acs.syntagma.fitting import fitted
from tests.planted_text import CLASS_OF, partition, planted

LENIENT = Parameters(deviations=2.0, shared=3)


def state_of(text, *classes, **parameters):
    """The state after Phase 1, had it found those classes."""
    state = Components(stream_of(line.split() for line in text.split(".")), ())
    state.parameters = Parameters(**{"overlap": 101.0, **parameters})
    find_significances(state)
    for members in classes:
        create_class(state, [state.stream.index[word] for word in members.split()])
    return state


def spelled(state, components):
    return " ".join(map(state.name, map(int, components)))


def members(state):
    return [spelled(state, sorted(found.members, key=state.name)) for found in state.classes.values()]


def test_punctuation_only_ends_sentences():
    chunks = ['"Well,"', "said", "(the)", "owl--it's", "3.5!", "--", "Yes", ".", "no"]
    sentences = [["Well", "said", "the", "owl--it's", "3.5"], ["Yes"], ["no"]]
    assert list(trimmed_sentences([chunks], Punctuation())) == sentences
    assert list(trimmed_sentences([["a;", "b."]], Punctuation("", "", ";"))) == [["a"], ["b."]]


@pytest.mark.parametrize(("deviations", "occurrences"), [(2.0, 2), (3.0, 1), (1.0, 9)])
def test_significance_is_poisson(deviations, occurrences):
    text = [*planted(60), ["the", "owl", *["hoot"] * 5]]
    state = state_of(".".join(map(" ".join, text)), deviations=deviations, occurrences=occurrences)
    bounded = [[".", *sentence, "."] for sentence in text]
    pairs = Counter(pair for sentence in bounded for pair in pairwise(sentence))
    uses = Counter(word for sentence in bounded for word in sentence)
    means = {(a, b): uses[a] * uses[b] / pairs.total() for a, b in pairs}
    expected = {
        p for p, n in pairs.items() if n >= occurrences and n - means[p] >= deviations * math.sqrt(means[p])
    }
    lists = state.significant.items()
    assert {(state.name(a), state.name(b)) for a, sides in lists for b in sides[AFTER]} == expected
    assert {(state.name(a), state.name(b)) for b, sides in lists for a in sides[BEFORE]} == expected


def test_phase_one_finds_the_seed_classes():
    assert partition(Syntagma(stream_of(planted(2000)), LENIENT).word_classes()) == partition(CLASS_OF)


def test_parameter_3_is_the_neighbours_that_a_pair_must_share():
    found = Syntagma(stream_of(planted(2000)), LENIENT._replace(shared=5))
    assert {CLASS_OF[word] for word in found.word_classes()} == {"det", "verb"}  # There are four determiners.


@pytest.mark.parametrize(("overlap", "classes"), [(50.0, ["a b c d"]), (51.0, ["a b", "c d"])])
def test_classes_that_overlap_by_parameter_4_unite(overlap, classes):
    text = "x a z. p b z. x c z. q d z. p q." * 9
    assert members(state_of(text, "a b", "c d", deviations=1.0, overlap=overlap)) == classes


def test_a_word_of_two_classes_is_not_replaced():
    state = state_of("a b c", "a b", "b c")
    assert spelled(state, parse_text(state)) == ". Class1 b Class2 ."


def test_structures_are_matched_greedily_from_the_left():
    state = state_of("a b c. b c", "a", "b", "c")
    find_structures(state, parse_text(state))
    assert spelled(state, parse_text(state)) == ". (Class1+Class2) Class3 . (Class2+Class3) ."
    find_structures(state, parse_text(state))
    assert spelled(state, parse_text(state)) == ". ((Class1+Class2)+Class3) . (Class2+Class3) ."


@pytest.mark.parametrize(("share", "count"), [(25.0, 1), (26.0, 0)])
def test_both_halves_of_a_structure_must_meet_parameter_7(share, count):
    state = state_of("a b. b. b. b", "a", "b", structure_share=share)
    find_structures(state, parse_text(state))
    assert len(state.structures) == count


@pytest.mark.parametrize(
    ("parameters", "gleaned"),
    [({}, "m w"), ({"class_share": 60.0}, "m"), ({"word_share": 60.0}, "m"), ({"shared": 2}, "m")],
)
def test_a_contexts_one_class_gleans_its_words(parameters, gleaned):
    state = state_of(
        "a m b. a w b. m. w." * 9, "a", "b", "m", **{"deviations": 1.0, "shared": 1, **parameters}
    )
    glean_contexts(state, find_contexts(state, parse_text(state)))
    assert members(state)[2] == gleaned


@pytest.mark.parametrize(("share", "new"), [(0.02, "x y z"), (0.6, "x y")])
def test_the_context_with_most_distinct_fillers_makes_a_class(share, new):
    state = state_of("a x b. a y b. a z b. z. a a b." + "b w a." * 9, "a", "b", context_share=share)
    assimilate_class(state, find_contexts(state, parse_text(state)))
    assert members(state) == ["a", "b", new]


def test_parameters_and_levels_change_between_phases():
    found = Syntagma(stream_of(planted(2000)), LENIENT._replace(log_level=0, structure_share=100.0))
    assert not any(entry.logged for entry in found.phases[0].log)
    second = found.phase_two()
    assert second.parameters.log_level == 1
    third = found.phase_two(LENIENT)
    assert [entry.name for entry in second.structures] == ["(Class1+Class2)"]
    assert len(third.structures) > 1


def test_each_level_logs_more():
    stream = stream_of(planted(2000))
    logs = [Syntagma(stream, LENIENT._replace(log_level=level)).phases[0].log for level in range(5)]
    sizes = [sum(entry.logged for entry in log) for log in logs]
    assert sizes == sorted(set(sizes))
    shown = Syntagma(stream, LENIENT._replace(display_level=2)).phases[0].log
    assert sum(entry.displayed for entry in shown) > sum(entry.displayed for entry in logs[1]) == 1


def test_classes_take_the_users_names_in_order():
    stream = stream_of(planted(2000))
    names = [entry.name for entry in Syntagma(stream, LENIENT, ["Article", "Noun"]).phases[0].classes]
    assert names == ["Article", "Noun", "Class3", "Class4"]
    with pytest.raises(AcsError, match="must differ"):
        Syntagma(stream, LENIENT, ["Class3"])


def test_thresholds_are_fitted_only_to_a_long_text(corpora):
    assert fitted(stream_of(planted()), Parameters()) == Parameters()
    lines = (corpora / "brown/brown.tagged").read_text().splitlines()
    stream = stream_of(
        trimmed_sentences(([t.rpartition("/")[0] for t in s.split()] for s in lines), Punctuation())
    )
    assert fitted(stream, Parameters()) != Parameters()
