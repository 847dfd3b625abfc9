"""On random grammars, stock Lark is the judge of what parses, of nodes' names, and of what is written."""

import os
import random

import lark
import pytest

from lrs import (
    Parser,
    Synthesizer,
    Tree,
    grammar_from_text,
    grammar_to_text,
    requests,
    to_brackets,
)
from lrs.grammar import Word
from lrs.text.sentence import Sentence

TERMINALS = {
    '"tea"': ["tea"],
    '"pot"i': ["pot", "POT"],
    '"hot milk"': ["hot milk"],
    '"f("': ["f("],
    '")"': [")"],
    '":"': [":"],
    '"->"': ["->"],
    '"Size: "': ["Size: "],
    '" "': [" "],
    '"."': ["."],
    '"isn\'t"': ["isn't"],
    '"茶"': ["茶"],
    "/x[0-9]/": ["x1", "x7"],
    "/[0-9]+ kg/": ["3 kg"],
    "INT": ["7", "09"],
    "SIGNED_FLOAT": ["-1.5"],
    "ESCAPED_STRING": ['"a, b!"', '""'],
    "NEWLINE": ["\n"],
    "_COMMA": [","],
    "CUP": ["cup", "cups", "mug"],
    "SUM": ["the sum", "the mean"],
    "RUN": ["runs", "jumping"],
    "ODD": ["overrun", "overjump"],
    "CODE": ["AB-12"],
}
DEFINITIONS = """
_COMMA: ","
CUP: "cup"["s"] | "mug"
SUM: "the" " " ("sum" | "mean")
RUN: ACT ("s" | "ing")
ODD: "over" ACT
ACT: "run" | "jump"
CODE: /[A-Z]+/ "-" INT
pair{x}: x "&" x
%import common (INT, SIGNED_FLOAT, ESCAPED_STRING, NEWLINE)
"""
IGNORES = {"": [""], '%ignore " "': ["", " "], '%ignore " "\n%ignore /<[a-z ]*>/': ["", " ", " <a note> "]}
FORMS = {"{}": [1], "{}?": [0, 1], "[{}]": [0, 1], "{}+": [1, 2], "{}*": [0, 2], "{} ~ 2": [2]}


class Drawn:
    """A grammar in which each rule mentions only later ones, and the means to say its sentences."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        names = ["start", "one", "_two", "three", "four"]
        self.rules, lines = {}, []
        for at, name in enumerate(names):
            symbols = [*chance.sample(list(TERMINALS), 4), *names[at + 1 :] * 2]
            self.rules[name] = [
                [
                    (chance.choice(symbols), chance.choice(["{}"] * 8 + list(FORMS)))
                    for _ in range(chance.randint(1, 3))
                ]
                for _ in range(chance.randint(1, 3))
            ]
            aliases = ["", "", ""] + [f" -> {name}_alias"] * (name[0] != "_")
            bodies = (
                " ".join(form.format(s) for s, form in items) + chance.choice(aliases)
                for items in self.rules[name]
            )
            lines.append(
                chance.choice(["", "?", "?", "!", "!?"] if name[0] != "_" else [""])
                + f"{name}: "
                + "\n | ".join(bodies)
            )
        ignore = chance.choice(list(IGNORES))
        self.text, self.gaps = "\n".join(lines) + DEFINITIONS + ignore, IGNORES[ignore]

    def parts(self, symbol):
        if symbol in TERMINALS:
            return [self.chance.choice(TERMINALS[symbol])]
        items = self.chance.choice(self.rules[symbol])
        return [
            part
            for s, form in items
            for _ in range(self.chance.choice(FORMS[form]))
            for part in self.parts(s)
        ]

    def accepted(self, stock, count=6):
        """Lark's trees for some sentences, none of which runs two words together."""
        for _ in range(count):
            text, parts = "", self.parts("start")
            for part in parts:
                touches = text[-1:].isalpha() and part[0].isalpha()
                text += self.chance.choice(self.gaps[touches:] or ["\0"]) * bool(text) + part
            if text.strip() and len(parts) < 12 and (tree := parsed(stock, text)) is not False:
                yield text, tree


def parsed(stock, text):
    try:
        return stock.parse(text)
    except (lark.UnexpectedInput, RuntimeError):  # Lark has a bug of its own with some ambiguous starts.
        return False


def stock_lark(text):
    try:
        return lark.Lark(text)
    except lark.GrammarError:  # Two expansions of one rule are alike.
        return None


def shape(node):
    """The nodes of rules, which are all that Lark's trees have."""
    if isinstance(node, lark.Tree):
        return [(str(node.data), [one for child in node.children for one in shape(child)])]
    if isinstance(node, Tree):
        below = [one for child in node.children for one in shape(child)]
        return below if node.label.isupper() else [(node.label, below)]
    return []


SEEDS = range(int(os.environ.get("SLS_SEEDS", 20)))


@pytest.mark.parametrize("seed", SEEDS)
def test_what_lark_accepts_is_parsed_and_named_alike(seed):
    drawn = Drawn(seed)
    stock, parser = stock_lark(drawn.text), Parser(grammar_from_text(drawn.text), guess=False)
    for text, theirs in drawn.accepted(stock) if stock else ():
        given = [text] if "\n" in text else [text, Sentence(tuple(text.split()), text=text)]
        for analysis in map(parser.parse, given):
            assert analysis.trees, text
        explicit = analysis.parses == 1 and lark.Lark(drawn.text, ambiguity="explicit").parse(text)
        if isinstance(explicit, lark.Tree) and not list(explicit.find_data("_ambig")):
            assert shape(analysis.tree) == shape(theirs), text


def generalized(grammar, chance):
    """Changed as the loop would, in ways that lose no sentence."""
    for step in range(chance.randrange(4)):
        one, other = chance.sample(
            [entry.name for entry in grammar.classes if grammar.rules_of[entry.name]], 2
        )
        places = [place for place in grammar.places if grammar.rule(place.rule).right[place.position] == one]
        request = chance.choice(
            [
                requests.AddRule(one, (Word(f"new{step}"),), 0.1),
                requests.AddRule(one, (other, one), 0.1),
                requests.MergeClasses((one, other)),
                requests.SplitClass(one, f"part{step}", tuple(places[:1])),
            ]
        )
        grammar = requests.apply(grammar, [request])
    weights = [chance.choice([1, 1, 3]) * rule.probability for rule in grammar.rules]
    totals = dict.fromkeys(grammar.class_index, 0.0)
    for rule, weight in zip(grammar.rules, weights, strict=True):
        totals[rule.left] += weight
    return grammar.reweighted(
        weight / totals[rule.left] for rule, weight in zip(grammar.rules, weights, strict=True)
    )


@pytest.mark.parametrize("seed", sorted({*SEEDS, 30, 85, 175}))  # These three spell out line ends.
def test_a_learned_grammar_accepts_in_lark_all_that_the_users_did(seed):
    drawn = Drawn(seed)
    if stock := stock_lark(drawn.text):
        written = grammar_to_text(generalized(grammar_from_text(drawn.text), drawn.chance))
        learned = lark.Lark(written)
        for text, _ in drawn.accepted(stock):
            assert parsed(learned, text) is not False, (text, written)


SPACE = 'start: OP "of" N\nOP: "the" " " ("sum" | "mean")\nN: "cups" | "pots"\n%ignore " "'
TIME = 'start: "at" INT ":" INT\n%import common.INT\n%ignore " "'


@pytest.mark.parametrize(
    ("grammar", "text", "tree"),
    [
        (TIME, "at 09:15", "(start at (INT 09) : (INT 15))"),
        ('start: "ask" WHO\nWHO: "player"["s"] | "you"', "ask players", "(start ask (WHO players))"),
        ('start: "s(" /[0-9]+/ ")" | "Name: " /[0-9]+/', "Name: 7", "(start Name: 7)"),
        ('start: "owls" "hunt" -> statement', "owls hunt", "(statement owls hunt)"),
        ('start: "go" "in" "to"', "go into", None),
        ('?start: ["a"] b\nb: "b"', "b", "(b b)"),
        ('?start: [b] b\nb: "b"', "b", "(start (b b))"),
        ('!?start: " " b\nb: "b"', " b", "(start (b b))"),
        ('!?start: _A b\n_A: "a"\nb: "b"', "a b", "(start a (b b))"),
    ],
)
def test_text_is_cut_at_terminals_and_nodes_have_larks_names(grammar, text, tree):
    found = Parser(grammar_from_text(grammar), guess=False).parse(text).tree
    assert (found and to_brackets(found)) == tree


def test_a_cycle_keeps_the_spaces_that_a_terminal_spells(sls, tmp_path):
    (tmp_path / "g.lark").write_text(SPACE)
    (tmp_path / "t.tok").write_text("the sum of cups\nthe sum of pots\n" * 20)
    assert sls("cycle", "--grammar", "g.lark", "--text", "t.tok", "--operations", "none").status == 0
    assert lark.Lark((tmp_path / "g.run1.lark").read_text()).parse("the mean of cups")


def test_evaluate_and_cycle_take_the_tokens_that_parse_does(sls, tmp_path):
    (tmp_path / "g.lark").write_text(TIME)
    (tmp_path / "t.txt").write_text("".join(f"at 09:{minute}\n" for minute in range(10, 60)))
    given = "--grammar", "g.lark", "--text", "t.txt", "--json"
    assert sls("evaluate", *given).records[0]["coverage_without_guesses"] == 1
    assert sls("cycle", *given, "--cycles", 1).records[0]["coverage"] == 1
    assert "has 50 of these sentences already" in sls("cycle", "--resume", "--text", "t.txt").err


def test_line_ends_in_a_grammar_do_not_stop_synthesis():
    grammar = grammar_from_text('start: (line NEWLINE)+\nline: "hello"\n%import common.NEWLINE')
    assert set(next(Synthesizer(grammar).sample(1)).tokens) == {"hello"}
