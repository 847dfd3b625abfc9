import pytest

from lrs import Parser, grammar_from_text, read_grammar, sentences_of
from sls.bench.bundled import BUNDLED
from sls.bench.node_rules import rule_of

GRAMMAR = grammar_from_text("""start: np verb end
np: _front noun
  | noun+ "and" np -> both
  | wrapped
?wrapped: NUMBER
  | "(" np ")"
_front: "the" | "the" adj
adj: "old"
noun: _birds
  | noun _JOIN "s"
_birds: "owl"i
  | "crow"
verb: "hunt"
end: "."
  |
NUMBER: /\\d+/
""")


def nodes(tree):
    yield tree
    for child in tree.children:
        yield from () if isinstance(child, str) else nodes(child)


@pytest.mark.parametrize(
    ("sentence", "lines"),
    [
        ("the old Owl hunt .", [1, 2, 8, 11, 13, 14]),
        ("crow owls and the crow hunt", [1, 3, 12, 10, 2, 12, 13, 15]),
        ("( the owl ) hunt .", [1, 4, 2, 11, 13, 14]),
        ("the vole hunt .", [1, 2, None, 13, 14]),
    ],
)
def test_helpers_aliases_joins_and_guesses(sentence, lines):
    found = [rule_of(GRAMMAR, *node) for node in nodes(Parser(GRAMMAR).parse(sentence.split()).tree)]
    assert [rule and rule.line for rule in found] == lines


def test_each_phrase_of_a_real_tree_gets_a_rule_of_its_derivation():
    grammar = read_grammar(BUNDLED / "english.lark")
    parser, [sentence] = Parser(grammar), sentences_of("The old man said that he had never seen a fish.")
    used = {step.rule for step in nodes(next(parser.derivations(sentence))[0])}
    assert {rule_of(grammar, *node) for node in nodes(parser.parse(sentence).tree)} - {None} <= used
