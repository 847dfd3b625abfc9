"""A damaged file is read or refused in one line, and what is read can be checked and written."""

import random
import re

import pytest

from lrs import LrsError, grammar_from_text, grammar_to_text, read_sentences
from sls.bench.check import check
from tests.lrs.formats.samples import NLTK, RICH, assert_same

SCRAPS = [
    *"()[]{}|\"'/\\\n\t#%:.,~?*+-_ 0é\u00a0\u2028",
    "//",
    "->",
    " // [0.5]\n",
    "..",
    "_JOIN",
    "\\\n",
    ".-1",
]
TEXTS = {
    "prose": "Mr. Smith's owls can't hunt (in 3.5 barns). \"Why?\" he said.\n\n'Tis so... 你好。",
    "tok": "owls hunt mice\n\nin old barns",
    "tagged": "owls/N hunt/V 1/2/CD\n",
    "conllu": "# a\n1-2 du _ _ _ _ _ _ _ _\n1 de _ ADP _ _ 0 _ _ _\n2 le _ DET _ _ 1 _ _ _\n".replace(
        " ", "\t"
    ),
    "trees": "( (S (NP-SBJ (-NONE- *)) (VP (V hunt)\n (NP (N -LRB-)))))\n(X a)",
}


def damaged(text, chance):
    pieces = re.findall(r"\w+|.", text, re.DOTALL)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(pieces))
        pieces[at : at + chance.choice([0, 1, 1, 3])] = chance.choice(
            [[], [chance.choice(SCRAPS)], [chance.choice(pieces)]]
        )
    return "".join(pieces)


@pytest.mark.parametrize("format", ["lark", "pcfg"])
def test_damaged_grammars(format, seeds=range(80)):
    sample = (
        NLTK
        if format == "pcfg"
        else RICH.replace("%import .lexicon (animal, pair)", 'animal: "cow"\npair{x}: x x')
    )
    read = 0
    for seed in seeds:
        try:
            grammar = grammar_from_text(damaged(sample, random.Random(seed)), format)
        except LrsError as error:
            assert re.match(r"<grammar>:\d+: ", str(error))
            continue
        read += 1
        assert 0 <= check(grammar).ending_probability <= 1
        even = grammar.reweighted(1 / len(grammar.rules_of[rule.left]) for rule in grammar.rules)
        assert_same(even, grammar_from_text(grammar_to_text(even, format), format))
    assert 0 < read < len(seeds)


@pytest.mark.parametrize("format", TEXTS)
def test_damaged_texts(format, tmp_path, seeds=range(100)):
    for seed in seeds:
        (tmp_path / "text").write_text(damaged(TEXTS[format], random.Random(seed)), "utf-8")
        try:
            sentences = list(read_sentences(tmp_path / "text", format))
        except LrsError as error:
            assert re.search(r"text:\d+: ", str(error))
        else:
            assert all(sentence.line and sentence.tokens and all(sentence.tokens) for sentence in sentences)
