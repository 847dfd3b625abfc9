from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ims import Size, Step, Tally
from interfaces import acs_ims, ims_lrs, lrs_ims
from interfaces.ims_acs.arrays import load_cells, load_incidence
from lrs import Analyst, Corpus, Parser, Sentence, Tree
from lrs.grammar import JOIN, Class, Grammar, Pattern, Place, Rule, Source, Word
from lrs.requests import AddClass, AddRule, DeleteRule, MergeClasses, SplitClass, apply
from tests.grammars import OWLS, grammar

shared = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
names = st.text(' "\\/i_é\t\n%', max_size=3) | st.just("_JOIN")
symbols = st.one_of(
    names,
    st.builds(Word, names, st.booleans()),
    st.builds(Pattern, names, st.integers(-2, 2), st.just("pattern")),
    st.just(JOIN),
)
numbers = st.integers(1, 10**6)


def tuples(of):
    return st.lists(of, max_size=3).map(tuple)


rules = st.builds(
    Rule,
    numbers,
    names,
    tuples(symbols),
    st.floats(0, 1),
    st.floats(0, 1),
    numbers,
    tuples(numbers),
    st.none() | names,
)
classes = st.builds(Class, numbers, names, tuples(names), st.none() | names, st.booleans(), st.booleans())
grammars = st.builds(
    Grammar,
    names,
    st.lists(classes, max_size=4, unique_by=lambda entry: entry.numeral).map(tuple),
    st.lists(rules, max_size=6, unique_by=lambda rule: rule.number).map(tuple),
    numbers,
    numbers,
    st.none() | st.builds(Source, st.text("\ufeffa\r\n\0é"), st.just("lark"), names),
)
trees = st.recursive(
    st.builds(Tree, names, tuples(names)), lambda inner: st.builds(Tree, names, tuples(inner))
)
sentences = st.builds(
    Sentence, tuples(names), numbers, st.none() | tuples(names), st.none() | trees, *[st.none()] * 3
)


@shared
@given(grammars)
def test_a_grammar_comes_back_exactly(store, original):
    with store.writing() as writer:
        version = lrs_ims.store_grammar(writer, original)
    with store.reading() as reader:
        loaded = ims_lrs.load_grammar(reader, version)
    assert (repr(loaded), loaded.source) == (repr(original), original.source)


@shared
@given(st.lists(sentences, max_size=4))
def test_text_comes_back_exactly_and_is_kept_once(store, text):
    with store.writing() as writer:
        key = lrs_ims.store_text(writer, text)
        assert lrs_ims.store_text(writer, text) == key
        assert repr(list(ims_lrs.load_text(writer, key))) == repr(text)


def versions(store, first, *batches):
    """Stores a grammar and its successors, and returns the last step's key and version."""
    with store.writing() as writer:
        run = writer.add_run("cycle", "syntactic", "text", "g", {})
        writer.add_period(run, "text", Size())
        parent = None
        for cycle, batch in enumerate([[], *batches], 1):
            following = apply(parent[1], batch) if parent else first
            parent = lrs_ims.store_grammar(writer, following, parent, batch), following
            step = writer.add_step(run, cycle, "cycle")
            writer.update_step(step, version=parent[0])
    return step, parent[0]


def test_statistics_come_back_exactly_and_show_by_name(store):
    text = [Sentence(tuple(line.split())) for line in ("owls hunt mice", "owls hunt mice in barns")]
    statistics = Analyst(1).statistics(Parser(OWLS), Corpus(text))
    step, version = versions(store, OWLS)
    with store.writing() as writer:
        lrs_ims.store_statistics(writer, step, version, OWLS, statistics, text)
        for name in ("coincidence", "concatenation", "application"):
            *cells, examples = load_cells(writer, step, name)
            *expected, cited = getattr(statistics, name)
            np.testing.assert_equal(cells, expected)
            np.testing.assert_equal(examples[:, : cited.shape[1]], cited[:, :3])
    [row] = store.sql("SELECT * FROM application WHERE place = 'pp -> p [np]'")
    assert (row["class"], row["superscript"], row["rule"]) == ("np", 2, 'np -> "barns"')
    assert (row["count"], row["per_1000_words"], row["example"]) == (1, 125, "owls hunt mice in barns")
    [row] = store.sql("SELECT uses FROM rules WHERE rule = 'vp -> vp pp'")
    assert row["uses"] == pytest.approx(2 / 3, abs=0.05)


def test_classes_and_rules_keep_their_lineage(store):
    first = grammar(
        "s -> a n .4 | b n .3 | c n .3 \n a -> the 1 \n b -> the 1 \n c -> the 1 \n n -> owl .5 | ox .5"
    )
    versions(
        store,
        first,
        [MergeClasses(("a", "b")), MergeClasses((2, "c"))],
        [
            SplitClass("n", "n_6", (Place(1, 1),)),
            DeleteRule(8),
            AddClass("v"),
            AddRule("v", (Word("go"),), 1.0),
        ],
    )
    rows = store.sql("SELECT version, kind, event, name, other FROM lineage")
    assert {tuple(row.values()) for row in rows} == {
        *((2, "class", "merged", name, "a") for name in "bc"),
        *((2, "rule", "merged", f"s -> {name} n", "s -> a n") for name in "bc"),
        *((2, "rule", "merged", f'{name} -> "the"', 'a -> "the"') for name in "bc"),
        (3, "class", "split", "n_6", "n"),
        (3, "class", "added", "v", None),
        (3, "rule", "changed", "s -> a n_6", "s -> a n"),
        (3, "rule", "deleted", 'n -> "ox"', None),
        (3, "rule", "split", 'n_6 -> "owl"', 'n -> "owl"'),
        (3, "rule", "split", 'n_6 -> "ox"', 'n -> "ox"'),
        (3, "rule", "added", 'v -> "go"', None),
    }


def test_numpy_scalars_are_stored_as_numbers(store):
    rules = tuple(
        rule._replace(number=np.int64(rule.number), probability=np.float32(0.5)) for rule in OWLS.rules
    )
    versions(store, replace(OWLS, rules=rules))
    assert store.sql("SELECT probability FROM rules WHERE number = 1") == [{"probability": 0.5}]


def test_a_matrix_goes_to_classification_and_its_clumps_come_back(store):
    matrix = np.array([[1, 0, 2], [0, 0, 0], [0, 0, 3]], np.int8)
    groups = acs_ims.groups_of("incidence", "gr", np.array([[True, False, True]]), "abc")
    assert groups == acs_ims.groups_of("incidence", "gr", [(0, 2)], "abc")
    step = Step(tallies=[Tally.of_matrix("incidence", "abc", "xyz", matrix)], groups=groups)
    run = store.record("experiment", "syntactic", [step])
    with store.reading() as reader:
        objects, properties, counts = load_incidence(reader, run, "incidence")
    assert (objects, properties, counts.toarray().tolist()) == (list("abc"), list("xyz"), matrix.tolist())
    assert store.sql("SELECT members FROM clumps") == [{"members": "a, c"}]
