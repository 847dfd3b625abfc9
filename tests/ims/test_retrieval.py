import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ims import Change, Group, ImsError, Size, Step, Tally
from ims.retrieval import retrieve

NAMES = ["np", "NP", "n", "n_", "n%", "vp"]
CELLS = {(a, b): float(6 * i + j + 1) for i, a in enumerate(NAMES) for j, b in enumerate(NAMES)}
RELATIONS = ["coincidence", "concatenation"]
shared = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def find(store):
    old = Step(tallies=[Tally.of_pairs("coincidence", {("old", "np"): 1.0})])
    words = Tally.of_pairs("unlisted", {("x", "vp"): 0.5, ("x", "barn owl"): 0.25}, ("class", "word"))
    new = Step(
        tallies=[*(Tally.of_pairs(relation, CELLS) for relation in RELATIONS), words],
        groups=[Group("coincidence", "k", ["y", "z"])],
        changes=[Change("identification", "merge y z", "Merge", False, -3.0, "it costs")],
    )
    store.record("test", "syntactic", [old, new], size=Size(1, 1000))

    def found(query, limit=None):
        with store.reading() as reader:
            return retrieve(reader, 1, query, limit)

    return found


terms = st.one_of(
    st.sampled_from(NAMES).map(lambda name: (f"class:{name}", lambda cell: name in cell[1:])),
    st.sampled_from(RELATIONS).map(lambda name: (f"relation:{name}", lambda cell: cell[0] == name)),
)
queries = st.recursive(
    terms,
    lambda inner: st.one_of(
        inner.map(lambda a: (f"NOT {a[0]}", lambda cell: not a[1](cell))),
        st.builds(
            lambda a, b: (f"({a[0]} AND {b[0]})", lambda cell: a[1](cell) and b[1](cell)), inner, inner
        ),
        st.builds(lambda a, b: (f"({a[0]} or {b[0]})", lambda cell: a[1](cell) or b[1](cell)), inner, inner),
    ),
    max_leaves=5,
)


@shared
@given(queries)
def test_it_agrees_with_brute_force(find, query):
    spelled, meets = query
    hits = find(f"(relation:coincidence OR relation:concatenation) {spelled}")
    cells = [(relation, *pair) for relation in RELATIONS for pair in CELLS]
    assert sorted((hit.relation, hit.first, hit.second) for hit in hits) == sorted(filter(meets, cells))


def test_and_binds_closer_than_or(find):
    assert len(find("class:y OR class:np class:vp relation:coincidence")) == 2 + 2


def test_a_word_is_not_the_class_of_the_same_spelling(find):
    assert [hit[3:5] for hit in find("word:vp")] == [("x", "vp")]
    assert [hit.value for hit in find('word:"barn owl"')] == [0.25]
    assert len(find("vp")) == len(find("class:vp")) + 1


def test_only_the_last_cycle_is_searched_unless_the_query_names_one(find):
    assert not find("class:old")
    assert [hit.cycle for hit in find("class:old cycle:1 period:1")] == [1]
    assert not find("class:np period:2")


def test_clumps_and_requests_are_found_and_the_greatest_come_first(find):
    assert [(hit.relation, hit.value) for hit in find("class:z")] == [("clump", 2), ("request", -3)]
    assert [hit.value for hit in find("relation:coincidence", 2)] == [36, 35]


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("", "needs a term"),
        ("class:np AND", "at its end"),
        ("(class:np", "never closed"),
        ("class:np)", "closes nothing"),
        ("colour:red", "not a coordinate"),
        ("class:", "needs a value"),
        ("period:one", "whole number"),
        ("(" * 100, "nests at most"),
        ("a " * 1000, "at most 500"),
    ],
)
def test_a_bad_query_is_told_why(query, cause):
    with pytest.raises(ImsError, match=cause):
        retrieve(None, 1, query)


@shared
@given(
    st.lists(st.sampled_from([*"()\"\\':% ", "NOT", "OR", "AND", "rule:", "word:", "9" * 12, "²"])).map(
        "".join
    )
)
def test_any_query_is_answered_or_refused(find, query):
    try:
        assert isinstance(find(query), list)
    except ImsError as refusal:
        assert "syntax" not in str(refusal)
