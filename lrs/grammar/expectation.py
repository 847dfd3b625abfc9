"""How often a grammar's symbols occur in its trees."""

from collections import defaultdict

from lrs.grammar import Grammar, Symbol

_GENERATIONS = 30


def expected_uses(grammar: Grammar) -> dict[Symbol, float]:
    """The mean for one tree, down to a fixed depth so that it is finite. It is 0 for any other symbol."""
    below: dict[tuple[str, Symbol], float] = defaultdict(float)
    for rule in grammar.rules:
        for symbol in rule.right:
            below[rule.left, symbol] += rule.probability
    places = {pair: weight for pair, weight in below.items() if isinstance(pair[1], str)}
    uses: dict[Symbol, float] = defaultdict(float)
    for mentions in [places] * (_GENERATIONS - 1) + [below]:  # Nothing depends on a terminal's uses.
        above, uses = uses, defaultdict(float, {grammar.start: 1.0})
        for (left, symbol), weight in mentions.items():
            uses[symbol] += above[left] * weight
    return uses
