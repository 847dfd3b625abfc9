"""What the user's rules say of their classes: which are words, chains, unions and phrases, and how they
branch.

Nothing here goes by a class's name, or by the language.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

from lrs.grammar import JOIN, Grammar, Pattern, Rule, Symbol, Word
from lrs.grammar.naming import free_name
from lrs.text.marks import Role, roles

Right = tuple[Symbol, ...]
INNER = "_inner"


def is_lexical(rule: Rule) -> bool:
    """Whether the rule makes one word."""
    return JOIN in rule.right or (len(rule.right) == 1 and not isinstance(rule.right[0], str))


def has_weights(rules: Iterable[Rule]) -> bool:
    """Whether the user weighed a class's rules. Rules that are written with no weights get equal ones."""
    given = [rule.given for rule in rules if rule.given]
    return bool(given) and max(given) > 1.001 * min(given)


def families(grammar: Grammar) -> dict[str, str]:
    """For each class, the one that it descends from by splits, or itself."""
    found: dict[str, str] = {}
    for entry in grammar.classes:
        origin = entry.origins[0] if entry.learned and entry.origins else entry.name
        found[entry.name] = found.get(origin, origin if origin in grammar.class_index else entry.name)
    return found


def inner_origins(grammar: Grammar) -> dict[str, str]:
    """The subclasses for phrases that more words follow, each with its origin."""
    return {
        entry.name: entry.origins[0]
        for entry in grammar.classes
        if entry.learned and entry.origins and entry.name == entry.origins[0] + INNER
    }


class Anatomy:
    """Subclasses count as their origins, and the phrase rules that the loop added do not count."""

    def __init__(self, grammar: Grammar, open_: Collection[str] = ()) -> None:
        self.grammar, self.start, self.open = grammar, grammar.start, open_
        family, rules_of = families(grammar), grammar.rules_of
        roots = [entry for entry in grammar.classes if family[entry.name] == entry.name]
        self.words = [e.name for e in roots if self._makes_words(rules_of[e.name])]
        self._words = dict.fromkeys(self.words)
        self.rules: dict[str, list[Right]] = {}
        """The right sides of each of the user's phrase classes."""
        for entry in roots:
            rights = (
                tuple(family[s] if isinstance(s, str) else s for s in rule.right)
                for rule in rules_of[entry.name]
                if rule.given and rule.right and JOIN not in rule.right
            )
            if entry.name not in self._words and not entry.learned and (own := list(dict.fromkeys(rights))):
                self.rules[entry.name] = own

    def with_rules(self, rules: Mapping[str, Iterable[Right]]) -> "Anatomy":
        """The anatomy of the same words under other phrase rules."""
        other = Anatomy(self.grammar, self.open)
        other.words, other._words = self.words, self._words
        other.rules = {name: list(dict.fromkeys(rights)) for name, rights in rules.items()}
        return other

    def with_word(self, name: str) -> "Anatomy":
        """The anatomy in which a union of word classes is one, in place of those that only it mentions."""
        other = self.with_rules({left: rights for left, rights in self.rules.items() if left != name})
        members = {right[0] for right in self.rules[name]}
        hidden = members.difference(*(right for rights in other.rules.values() for right in rights))
        other.words = [*(word for word in self.words if word not in hidden), name]
        other._words = self._words | {name: None}
        other.open = [
            *(n for n in self.open if n not in hidden),
            *[name] * (not members.isdisjoint(self.open)),
        ]
        return other

    def helper(self, name: str) -> str:
        """That name for a class of the loop's, or one like it that is free. It is the same in every cycle."""
        return free_name(name, {entry.name for entry in self.grammar.classes if not entry.learned})

    @staticmethod
    def _makes_words(rules: list[Rule]) -> bool:
        return any(map(is_lexical, rules)) and all(is_lexical(rule) or len(rule.right) == 1 for rule in rules)

    @cached_property
    def is_grown(self) -> bool:
        """Whether the loop has added half as many phrase rules as the user wrote."""
        added = sum(not (rule.given or is_lexical(rule)) for rule in self.grammar.rules)
        return 0 < sum(map(len, self.rules.values())) <= 2 * added > 20

    @cached_property
    def is_weighted(self) -> bool:
        """Whether the user stated weights for most of their phrase classes that have a choice of rules."""
        written = ([rule for rule in self.grammar.rules_of[name] if rule.given] for name in self.rules)
        stated = [has_weights(rules) for rules in written if len(rules) > 1]
        return 2 * sum(stated) > len(stated)

    def is_word(self, symbol: Symbol) -> bool:
        """Whether it is a word class, or a word that a rule spells out."""
        return not isinstance(symbol, str) or symbol in self._words

    @cached_property
    def used(self) -> set[Symbol]:
        """What some other class's rules mention, and the start class."""
        below = {s for name in self.words for rule in self.grammar.rules_of[name] for s in rule.right}
        above = {s for name, rights in self.rules.items() for right in rights for s in right if s != name}
        return below | above | {self.start}

    @cached_property
    def chains(self) -> list[str]:
        """Classes that string words together, such as adjectives before a noun.

        Phrases may adjoin to one that is the core of another class, as a nominal is of a noun phrase.
        """

        def are_words(name: str, rights: Iterable[Right]) -> bool:
            return all(self.is_word(s) or s == name for right in rights for s in right)

        def is_core(name: str) -> bool:
            above = [(left, r) for left, own in self.rules.items() for r in own if name in r and left != name]
            beside = [tuple(s for s in right if s != left) for left, right in above]
            plain = (right for right in self.rules[name] if name not in right)
            return (name,) in beside and len(above) > 1 and are_words(name, (*beside, *plain))

        return [
            name
            for name, rights in self.rules.items()
            if any(name in right for right in rights) and (are_words(name, rights) or is_core(name))
        ]

    @cached_property
    def lists(self) -> dict[Symbol, list[Right]]:
        """Classes that only repeat things, as `pp+` does, each with what it repeats."""
        found: dict[Symbol, list[Right]] = {}
        for name, rights in self.rules.items():
            items, others = [r for r in rights if name not in r], {r for r in rights if name in r}
            if name != self.start and others in ({(name, *r) for r in items}, {(*r, name) for r in items}):
                found[name] = items
        return found

    @cached_property
    def short(self) -> list[str]:
        """Phrases of a few words, with no phrase inside."""
        return [
            name for name, rights in self.rules.items() if all(self.is_word(s) for r in rights for s in r)
        ]

    @cached_property
    def unions(self) -> list[str]:
        """Classes that mostly just gather other phrases."""
        return [
            name
            for name, rights in self.rules.items()
            if name != self.start
            and 2 * sum(len(right) == 1 for right in rights) > len(rights)
            and any(len(r) == 1 and not self.is_word(r[0]) and r[0] not in self.chains for r in rights)
        ]

    @cached_property
    def tops(self) -> list[str]:
        """Classes that only the start class mentions, such as questions; but not those of its first rule."""
        inner = {s for name, rights in self.rules.items() if name != self.start for r in rights for s in r}
        inner.update(*self.rules.get(self.start, ())[:1])
        return [name for name in self.wholes if name not in inner]

    @cached_property
    def wholes(self) -> list[str]:
        """The classes that make a sentence with nothing but marks."""
        contents = [[s for s in right if not self.roles(s)] for right in self.rules.get(self.start, ())]
        return [name for name in self.rules if [name] in contents and name != self.start]

    @cached_property
    def phrases(self) -> list[str]:
        """The classes that are none of the above, short phrases included."""
        others = {self.start, *self.chains, *self.unions, *self.tops}
        return [name for name in self.rules if name not in others]

    @cached_property
    def head_first(self) -> bool:
        """Whether more rules put their head before a phrase than after one.

        The head is a word, or the rule's own class. Between those two, either may be the head, and so it is
        with a word beside a chain, such as an article. Which way a list recurs says nothing.
        """
        votes = 0
        for name, rights in self.rules.items():
            for right in self.lists.get(name, rights) if name not in self.chains else ():
                content = [s for s in right if not self.roles(s)] or [name]
                first, last = (self.is_word(s) or s == name for s in (content[0], content[-1]))
                votes += (first - last) * any(not self.is_word(s) and s not in self.chains for s in content)
        return votes >= 0

    def outward(self, right: Right) -> Right:
        """A right side from its head outward. To do this twice gives it back."""
        return right if self.head_first else right[::-1]

    @cached_property
    def marked(self) -> list[str]:
        """Phrases that a function word always marks, as a preposition does."""
        return [
            name
            for name in self.phrases
            if all(
                len(right) > 1 and self.is_word(edge := self.outward(right)[0]) and edge not in self.open
                for right in self.rules[name]
            )
        ]

    def governors(self, name: str) -> set[Symbol]:
        """The words of a class that take a bare phrase of another class, as only a verb does."""
        light = {name, *self.chains, *self.marked}
        pairs = (self.outward(right)[:2] for right in self.rules[name] if right[1:])
        heads = (head for head, rest in pairs if not (self.is_word(rest) or rest in light))
        return {head for head in heads if self.is_word(head) and not self.roles(head)}

    def drops_marker(self, name: str, right: Right) -> bool:
        """Whether a rule would let a marked phrase do without its function word."""
        return name in self.marked and name not in right and not self.is_word(self.outward(right)[0])

    def is_closed_by_phrase(self, name: str, edge: int) -> bool:
        """Whether one and the same phrase always stands at that edge, and so takes whatever adjoins there.

        Verb phrases count as the same, since agreement makes several of one.
        """
        edges = self.edges(name, edge)
        if any(self.is_word(symbol) or symbol in self.chains for symbol in edges):
            return False
        verbal = [s for s in map(str, edges) if s in self.rules and self.governors(s)]
        return len(edges) == 1 or 2 * len(verbal) > len(edges)

    def edges(self, name: str, edge: int) -> list[Symbol]:
        """What stands first (0) or last (-1) in a class's rules, apart from itself."""
        return list(dict.fromkeys(right[edge] for right in self.rules[name] if right[edge] != name))

    def roles(self, symbol: Symbol) -> set[Role]:
        """What a mark, or a class of nothing but marks, may do."""
        if not isinstance(symbol, str):
            return set(roles(symbol.text)) if isinstance(symbol, Word) else set()
        return self._roles.get(symbol, set())

    @cached_property
    def _roles(self) -> dict[str, set[Role]]:
        found: dict[str, set[Role]] = {}
        for name in self._words:
            firsts = [rule.right[0] for rule in self.grammar.rules_of[name] if rule.right]
            own = [
                found.get(first, set()) if isinstance(first, str) else self.roles(first) for first in firsts
            ]
            if all(own):
                found[name] = set.intersection(*own) or {"pause"}
        return found

    def patterns(self, name: str) -> list[Pattern]:
        """A class's own patterns, which are no fallbacks."""
        symbols = (symbol for rule in self.grammar.rules_of[name] for symbol in rule.right)
        return [symbol for symbol in symbols if isinstance(symbol, Pattern) and symbol.priority >= 0]

    @cached_property
    def numerals(self) -> list[str]:
        """Closed word classes with a pattern of their own."""
        return [name for name in self.words if name not in self.open and self.patterns(name)]

    def heads(self, name: str) -> set[Symbol]:
        """What a phrase of this class is built on: a rule's only class, or else its words, or else all of
        it. In the start class a word does not take precedence, as it may only mark the sentence's type."""
        plain = [right for right in self.rules.get(name, ()) if name not in right]
        found = {right[0] for right in plain if len(right) == 1}
        for right in plain:
            if found.isdisjoint(right):
                content = [s for s in right if not self.roles(s)]
                words = [s for s in self.outward(tuple(content)) if self.is_word(s) and name != self.start]
                found.update(words[:1] or content)
        return found
