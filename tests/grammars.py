"""Tiny named grammars that serve all tests."""

from lrs.grammar import Word, grammar_of


def grammar(text):
    """From lines like `np -> np pp .2 | owls .3`. A symbol that has no rules is a word."""
    lines = [line.split("->") for line in text.strip().splitlines()]
    classes = {left.strip() for left, _ in lines}
    return grammar_of(
        (left.strip(), [symbol if symbol in classes else Word(symbol) for symbol in symbols], float(weight))
        for left, alternatives in lines
        for *symbols, weight in map(str.split, alternatives.split("|"))
    )


OWLS = grammar("""
    s -> np vp 1
    vp -> v np .6 | vp pp .4
    pp -> p np 1
    np -> np pp .2 | owls .3 | mice .3 | barns .2
    v -> hunt 1
    p -> in 1
""")
