from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from lrs.analysis.parser import Parser
from lrs.analysis.recognition import recognised
from lrs.grammar import Word, grammar_of
from tests.grammars import OWLS

RIGHTS = st.lists(st.sampled_from([*"stu", Word("a"), Word("b")]), max_size=3)
GRAMMARS = st.lists(st.tuples(st.sampled_from("stu"), RIGHTS, st.just(1.0)), max_size=6).map(
    lambda rules: grammar_of(
        [*((left, [Word(word)], 1.0) for left, word in zip("stu", "aba", strict=True)), *rules]
    )
)


def by_closure(grammar, tokens):
    facts = {(i, i + 1, Word(token)) for i, token in enumerate(tokens)}
    size = -1
    while size < len(facts):
        size = len(facts)
        for rule in grammar.rules:
            spans = {(i, i) for i in range(len(tokens) + 1)}
            for symbol in rule.right:
                spans = {
                    (i, k) for i, j in spans for start, k, found in facts if (start, found) == (j, symbol)
                }
            facts |= {(i, j, rule.left) for i, j in spans}
    spans = combinations(range(len(tokens) + 1), 2)
    return [[i, j, n] for i, j in spans for name, n in grammar.class_index.items() if (i, j, name) in facts]


@given(GRAMMARS, st.lists(st.lists(st.sampled_from("aab?"), min_size=1, max_size=5), max_size=3))
def test_every_class_over_every_span_is_found(grammar, sentences):
    found = [sorted(rows.tolist()) for rows in recognised(Parser(grammar, guess=False), sentences)]
    assert found == [by_closure(grammar, tokens) for tokens in sentences]


def test_a_sentence_past_the_limit_is_skipped():
    long, short = recognised(Parser(OWLS, longest=2), [["owls"] * 3, ["owls"]])
    assert long is None
    assert short.tolist() == [[0, 1, OWLS.class_index["np"]]]
