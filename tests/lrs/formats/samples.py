"""Grammar files that use every construct."""

import pytest

RICH = r"""// keep 1: the header

%import common (NUMBER, WS, LETTER, ESCAPED_STRING)
%import common.INT -> COUNT
%import .lexicon (animal, pair)
%ignore WS
%declare _JOIN LATER

// keep 2
start: np vp // [0.7]
  // keep 3
  | (NP // [0.9]
     // keep 4
     | OTHER) "!"* -> cry
  | sep{np, ","} | pair{np} ESCAPED_STRING

?np: det? adj* adj+ noun  // keep 5
   | COUNT noun ~ 1..2
   | animal | LATER | np | [det] "one"
!vp.2: "run"i | "walk" "home" // keep 6
%extend vp: stem _JOIN "s"
stem: "sing" | "talk" | "jump" | "hop" | "skip" | "the end"
det: "old"
%override det: "the" // [3]
    | "a"  // [1]
    |      // [1]
adj: "big" | /[a-z]+ish/i | _degree adj
_degree: "very" | "\"so\""
noun: N | NUMBER | CODE | SHAPE
%extend NUMBER: "zero"
sep{item, mark}: item (mark item)*
NP: DET N | NP "and" NP
DET: "the" | "this"
N: "dog" | "cat" | SHAPE "-" SHAPE
SHAPE: /\p{Lu}+/ | /[a-z]x/
CODE: LETTER DIGIT+
DIGIT: "0".."9"
OTHER.-1: /\S+/
unused: adj "keep"
# keep 7
"""
LEXICON = 'animal: wild+ // [0.25]\n | "cow"\nwild: "fox" | "owl"\npair{x}: x "and" x\n'
NLTK = """# keep 1
%start S
NP -> 'owls' [0.3] | "o'clock" [.5] | NP PP [0.2]  # keep 2
S -> NP VP [1.0]

# keep 3
VP -> V NP [0.6]
VP -> VP \\
   PP [0.4]
PP -> P' NP | MISSING
V -> 'hunt' |
P' -> 'in'
"""


def assert_same(grammar, again):
    assert again.start == grammar.start
    assert {entry[1:] for entry in again.classes} == {entry[1:] for entry in grammar.classes}
    expected, found = (
        {(rule.left, rule.right, rule.superscripts, rule.alias): rule.probability for rule in each.rules}
        for each in (grammar, again)
    )
    assert found == pytest.approx(expected, rel=2e-5, abs=0)
