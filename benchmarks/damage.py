"""True grammars, text drawn from them, and ways of damaging them."""

import random
from pathlib import Path

from lrs.formats import read_grammar
from lrs.grammar import Grammar, Word, grammar_of
from lrs.requests import MergeClasses, SplitClass, apply
from lrs.text.sentence import Sentence

LANGUAGES = {path.stem: path for path in sorted(Path(__file__).with_name("languages").glob("*.lark"))}
LONGEST = 40


def language(name: str) -> Grammar:
    return read_grammar(LANGUAGES[name])


def text(grammar: Grammar, size: int, seed: int) -> list[Sentence]:
    """Sentences drawn by a sampler that owes nothing to the system under test."""
    chance = random.Random(seed)

    def words(symbol):
        if isinstance(symbol, Word):
            return [symbol.text]
        rules = grammar.rules_of[symbol]
        [rule] = chance.choices(rules, [rule.probability for rule in rules])
        return [word for part in rule.right for word in words(part)]

    found: list[Sentence] = []
    while len(found) < size:
        if len(tokens := words(grammar.start)) <= LONGEST:
            found.append(Sentence(tuple(tokens), len(found) + 1))
    return found


def flat(grammar: Grammar, rules=None) -> Grammar:
    """The rules with equal weights, and no memory of where they came from."""
    return grammar_of(((rule.left, rule.right, 1.0) for rule in rules or grammar.rules), grammar.start)


def lexical(rule) -> bool:
    return isinstance(rule.right[0], Word)


def duplicated(grammar: Grammar, chance: random.Random) -> Grammar:
    """Three classes get a copy, which takes over half of their places."""
    places: dict[str, list] = {}
    for place in grammar.places:
        places.setdefault(grammar.rule(place.rule).right[place.position], []).append(place)
    names = chance.sample([name for name in places if len(places[name]) > 1], 3)
    halves = {name: tuple(chance.sample(places[name], len(places[name]) // 2)) for name in names}
    return apply(grammar, [SplitClass(name, f"{name}_copy", half) for name, half in halves.items()])


def deleted(grammar: Grammar, chance: random.Random) -> Grammar:
    """Four phrase rules go, each from a different class that has others."""
    choices = [rules for rules in grammar.rules_of.values() if len(rules) > 1 and not lexical(rules[0])]
    gone = [chance.choice(rules) for rules in chance.sample(choices, 4)]
    return flat(grammar, [rule for rule in grammar.rules if rule not in gone])


def merged(grammar: Grammar, chance: random.Random) -> Grammar:
    """Three pairs that differ in a feature, such as np_sg and np_pl, become one class each."""
    families: dict[str, list[str]] = {}
    for name in grammar.class_index:
        families.setdefault(name.partition("_")[0], []).append(name)
    featured = [[name for name in names if "_" in name] for names in families.values()]
    pairs = chance.sample([tuple(names[:2]) for names in featured if len(names) > 1], 3)
    return apply(grammar, [MergeClasses(pair) for pair in pairs])


DAMAGES = {
    "none": lambda grammar, _: grammar,
    "duplicated": duplicated,
    "deleted": deleted,
    "merged": merged,
    "all three": lambda grammar, chance: duplicated(deleted(merged(grammar, chance), chance), chance),
    "word classes": lambda grammar, _: flat(grammar, list(filter(lexical, grammar.rules))),
}


def damaged(grammar: Grammar, damage: str, seed: int) -> Grammar:
    return flat(DAMAGES[damage](grammar, random.Random(seed)))
