"""What the user's classes do in their rules: which are clauses, hosts, modifiers, markers and heads."""

from collections.abc import Collection
from functools import cached_property

from lrs.grammar import Symbol
from lrs.text.marks import Role
from sls.loop.anatomy import Anatomy, Right
from sls.operations.candidates.restatement import restated


class Functions:
    """`coordinators` are the unused word classes whose two neighbours tend to be of one class.

    Those that the user puts between like phrases are added to them.
    """

    def __init__(self, anatomy: Anatomy, coordinators: Collection[str]) -> None:
        self.written, self.anatomy = anatomy, restated(anatomy)
        self.rules = self.anatomy.rules
        self.coordinators = list(dict.fromkeys([*coordinators, *self._joiners()]))
        self._new = anatomy.helper
        self.pause, self.joiner = self._new("_pause"), self._new("_and")

    def _marks(self, role: Role) -> list[str]:
        return [name for name in self.anatomy.words if role in self.anatomy.roles(name)]

    def _is_function_word(self, symbol: Symbol) -> bool:
        anatomy = self.anatomy
        return anatomy.is_word(symbol) and symbol not in anatomy.open and not anatomy.roles(symbol)

    def _links(self, chain: str) -> list[tuple[bool, Symbol]]:
        """The words that lengthen a chain, each with whether it comes after."""
        pairs = [right for right in self.rules[chain] if len(right) == 2 and right.count(chain) == 1]
        links = [(right[0] == chain, right[right[0] == chain]) for right in pairs]
        return [(is_after, link) for is_after, link in links if self.anatomy.is_word(link)]

    def _agrees_elsewhere(self, word: Symbol, chain: str) -> bool:
        """Whether it modifies another chain, while this one has modifiers of its own, as in agreement."""
        chains = self.anatomy.chains
        heads = {head for name in chains for head in self.anatomy.heads(name)}
        own = {name: {link for _, link in self._links(name)} - heads for name in chains}
        return bool(own[chain]) and word not in own[chain] and any(word in links for links in own.values())

    def _joiners(self) -> list[Symbol]:
        """The function words that the user puts between like phrases."""
        rights = (right for rights in self.rules.values() for right in rights)
        contents = ([s for s in right if not self.anatomy.roles(s)] for right in rights)
        return [
            content[1]
            for content in contents
            if len(content) == 3 and content[0] == content[2] and self._is_function_word(content[1])
        ]

    def _hosts(self, is_after: bool) -> list[str]:
        anatomy = self.anatomy
        free = (name for name in anatomy.phrases if name not in anatomy.marked)
        return [name for name in free if not anatomy.is_closed_by_phrase(name, -1 if is_after else 0)]

    def _may_modify(self, modifier: Symbol, host: str) -> bool:
        """Any may go with a verb. A noun takes no verb's bare argument, and an adjective nothing."""
        anatomy = self.anatomy
        if host in (*self._predicates, *self._frames, *self._clauses):
            return True
        marked = (s for name in anatomy.marked for right in self.rules[name] for s in right)
        if host in anatomy.short and host not in (*self._subjects, *marked):
            return False
        is_argument = any(modifier in right for name in self._predicates for right in self.rules[name])
        return modifier in anatomy.marked or not is_argument

    @cached_property
    def _pauses(self) -> list[Symbol]:
        """The marks that the user puts inside a sentence, and those that no rule has yet."""
        anatomy = self.anatomy
        ends = dict.fromkeys((anatomy.start, *anatomy.tops), -1)
        between = (s for name, rights in self.rules.items() for r in rights for s in r[: ends.get(name)])
        marks = dict.fromkeys([*between, *(name for name in anatomy.words if name not in anatomy.used)])
        return [mark for mark in marks if "pause" in anatomy.roles(mark)]

    @cached_property
    def _clauses(self) -> list[str]:
        """The phrases that make a sentence, and that are built on another phrase."""
        anatomy, rights = self.anatomy, self.rules.get(self.anatomy.start, ())
        return [
            name
            for name in anatomy.phrases
            if any(name in right for right in rights)
            and name not in anatomy.marked
            and (anatomy.is_closed_by_phrase(name, -1) or anatomy.is_closed_by_phrase(name, 0))
        ]

    @cached_property
    def _predicates(self) -> list[str]:
        """The phrase that every form of a clause has at one edge. Of two, one with frames, or the last."""
        closed, found = self.anatomy.is_closed_by_phrase, []
        for name in self._clauses:
            sides = [list(map(str, self.anatomy.edges(name, at))) for at in (-1, 0) if closed(name, at)]
            best = min(sides, key=lambda edges: edges[0] not in self._verbal)
            found += [edge for edge in best if edge in self.rules]
        return list(dict.fromkeys(found))

    @cached_property
    def _subjects(self) -> list[Symbol]:
        pairs = (right for name in self._clauses for right in self.rules[name] if len(right) == 2)
        return [s for s in dict.fromkeys(s for pair in pairs for s in pair) if s not in self._predicates]

    @cached_property
    def _adjoined(self) -> list[tuple[str, bool, Symbol]]:
        """What the user adjoins, with its host and side: to a phrase, or across a pause to a right side."""
        found = []
        for name in (*self.anatomy.phrases, *self.anatomy.unions):
            for right in self.rules[name]:
                bare = tuple(s for s in right if s not in self._pauses)
                for is_after, rest in (False, bare[1:]), (True, bare[:-1]):
                    if rest == (name,) or (len(right) > len(bare) > 2 and rest in self.rules[name]):
                        found.append((name, is_after, bare[-is_after]))
        return [
            each for each in found if not (self._is_function_word(each[2]) or self.anatomy.roles(each[2]))
        ]

    @cached_property
    def _adverbials(self) -> list[Symbol]:
        anatomy = self.anatomy
        verbal = (s for host, _, s in self._adjoined if host not in self._subjects)
        light = (s for s in verbal if anatomy.is_word(s) or s in anatomy.short)
        return [s for s in dict.fromkeys(light) if s not in anatomy.marked]

    @cached_property
    def _adverbs(self) -> set[Symbol]:
        inside = (
            s
            for name in self._adverbials
            if isinstance(name, str)
            for r in self.rules.get(name, ())
            for s in r
        )
        return {*self._adverbials, *inside}

    @cached_property
    def _modifiers(self) -> dict[bool, list[Symbol]]:
        """By whether they come after. Marked phrases, and new or unused ones, go on the side of
        complements."""
        anatomy = self.anatomy
        found: dict[bool, list[Symbol]] = {False: [], True: []}
        for _, is_after, symbol in self._adjoined:
            if not (anatomy.is_word(symbol) or symbol in (*self._adverbials, *anatomy.marked)):
                found[is_after].append(symbol)
        unused = (name for name in anatomy.phrases if name not in anatomy.used)
        found[anatomy.head_first] += [*anatomy.marked, *unused, *self._markers.values(), *self._reduced]
        return {side: list(dict.fromkeys(symbols)) for side, symbols in found.items()}

    @cached_property
    def _case_marked(self) -> set[Symbol]:
        """The heads of chains that no subject is made of, as where nouns are classed by their case."""
        anatomy = self.anatomy
        plain = {s for name in self._subjects for right in self.rules.get(str(name), ()) for s in right}
        return {s for chain in anatomy.chains if plain and chain not in plain for s in anatomy.heads(chain)}

    @cached_property
    def _markers(self) -> dict[str, str]:
        anatomy = self.anatomy
        unused = (
            name for name in anatomy.words if name not in anatomy.used and name not in self.coordinators
        )
        return {name: self._new(f"{name}_phrase") for name in unused if self._is_function_word(name)}

    @cached_property
    def _frames(self) -> dict[str, list[tuple[Symbol, Right]]]:
        """For each verbal phrase: each head, with what it takes."""
        anatomy, found = self.anatomy, {}
        for name in self._verbal:
            rights = map(anatomy.outward, self.rules[name])
            frames = [(r[0], r[1:]) for r in rights if anatomy.is_word(r[0]) and not anatomy.roles(r[0])]
            found[name] = [(head, rest) for head, rest in frames if head not in self._adverbials]
        return found

    @cached_property
    def _verbal(self) -> list[str]:
        anatomy = self.anatomy
        free = (name for name in anatomy.phrases if name not in (*anatomy.marked, *self._clauses))
        return [name for name in free if anatomy.governors(name)]

    @cached_property
    def _nonfinite(self) -> dict[Symbol, str]:
        anatomy = self.anatomy
        rests = [anatomy.outward(right) for name in anatomy.unions for right in self.rules[name]]
        rests += [rest for frames in self._frames.values() for _, rest in frames if rest]
        heads = dict.fromkeys(rest[0] for rest in rests if rest[0] in anatomy.open)
        heads |= dict.fromkeys(name for name in anatomy.open if name not in anatomy.used)
        nominal = {
            s for name in (*anatomy.chains, *anatomy.short) for right in self.rules[name] for s in right
        }
        nominal |= {
            s
            for name in anatomy.unions
            if any(c in r for r in self.rules[name] for c in anatomy.chains)
            for r in self.rules[name]
            for s in r
        }
        nominal |= {s for name in self._subjects for right in self.rules.get(str(name), ()) for s in right}
        return {head: self._new(f"{head}_phrase") for head in heads if head not in nominal}

    @property
    def _reduced(self) -> list[str]:
        return list(self._nonfinite.values())
