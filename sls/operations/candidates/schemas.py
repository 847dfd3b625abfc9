"""Rules that a linguist might have written next, made by schemas from the rules that they did write.

The schemas are those of any phrase-structure grammar: adjunction, coordination, marking, new frames for old
heads. They are written head first, and turned round for a grammar that is head last. None puts a phrase into
a word class, and each keeps a phrase's head. The text decides among them (`contest`).
"""

from collections.abc import Callable, Iterator
from itertools import permutations, product

from lrs.grammar import Symbol
from sls.loop.anatomy import Right
from sls.operations.candidates.functions import Functions

Schematic = tuple[str, Right]
Rules = Iterator[Schematic]


class Schemas(Functions):
    """One method to a schema."""

    def all(self) -> dict[Schematic, str]:
        """Each rule, with the name of the first schema that gives it."""
        schemas: dict[str, Callable[[], Rules]] = {
            "a restatement": self.restatement,
            "adjunction": self.adjunction,
            "apposition": self.apposition,
            "coordination": self.coordination,
            "marking": self.marking,
            "a new frame": self.frames,
            "a reduced clause": self.reduced_clauses,
            "premodification": self.premodification,
            "ellipsis": self.ellipsis,
            "an unused class": self.substitution,
            "a shared pattern": self.sharing,
            "punctuation": self.punctuation,
            "an utterance": self.utterances,
        }
        found: dict[Schematic, str] = {}
        for name, schema in schemas.items():
            for left, right in schema():
                if right != (left,):
                    found.setdefault((left, right), name)
        return found

    def restatement(self) -> Rules:
        """The user's own constructions, in the form that the other schemas build on."""
        for name, rights in self.rules.items():
            written = set(self.written.rules.get(name, ()))
            yield from ((name, right) for right in rights if right not in written)

    def adjunction(self) -> Rules:
        """A modifier adjoins on the side where the user puts it. An adverbial goes on either side of a
        verb."""
        anatomy = self.anatomy
        for is_after, modifiers in self._modifiers.items():
            for host, modifier in product(self._hosts(is_after), modifiers):
                if host != modifier and self._may_modify(modifier, host):
                    yield from self._adjoin(host, is_after, modifier)
        for host, adverbial in product([*self._frames, *self._clauses, *self._reduced], self._adverbials):
            for is_after in False, True:
                if host not in self.rules or host in self._hosts(is_after):
                    yield from self._adjoin(host, is_after, adverbial)
        for clause, marked in product(self._clauses, anatomy.marked):
            yield from self._adjoin(clause, False, marked)
        for host, adverbial in product(anatomy.short, self._adverbials):
            if host != adverbial and host in anatomy.phrases:
                yield host, (adverbial, host)

    def apposition(self) -> Rules:
        """The same modifiers, and the phrase itself, set off by pauses or brackets. None precedes a noun."""
        anatomy, pause, outside = self.anatomy, self.pause, self.anatomy.head_first
        for is_after in False, True:
            for host in self._hosts(is_after):
                if host in anatomy.short or (is_after != outside and host not in self._clauses):
                    continue
                if not (is_after or host in (*self._clauses, *self._predicates)):
                    continue
                aside = self._new(f"_{'after' if is_after else 'before'}_{host.strip('_')}")
                nominal = [name for name in self._hosts(outside) if name not in self._frames]
                modifiers = [each for each in self._modifiers[outside] if self._may_modify(each, host)]
                for filler in (*modifiers, *self._adverbials, host, *nominal * (host in self._clauses)):
                    yield aside, (filler,)
                yield from self._adjoin(host, is_after, pause, aside)
                if is_after and host not in self._frames:
                    yield host, (host, pause, aside, pause)
                    for opening, closing in product(self._marks("opening"), self._marks("closing")):
                        yield host, (host, opening, aside, closing)
        for clause in self._clauses:
            yield from ((clause, (clause, pause, clause)), (clause, (clause, pause)))
            yield from ((clause, (r[0], pause, r[1])) for r in self.rules[clause] if len(r) == 2)

    def coordination(self) -> Rules:
        """Like with like."""
        anatomy, joiner = self.anatomy, self.joiner
        for name in self.coordinators:
            yield from ((joiner, (name,)), (joiner, (self.pause, name)))
            yield anatomy.start, (name, anatomy.start)
        for name in (*anatomy.phrases, *anatomy.chains, *self._reduced):
            yield name, (name, joiner, name)
        for chain in anatomy.chains:
            for is_after, word in self._links(chain):
                if (word,) not in self.rules[chain]:
                    yield from (
                        (chain, _beside(chain, is_after, link, word)) for link in (joiner, self.pause)
                    )

    def marking(self) -> Rules:
        """An unused function word marks a phrase, follows one, or links a phrase to a chain."""
        anatomy, outward = self.anatomy, self.anatomy.outward
        full = [name for name in anatomy.phrases if name not in anatomy.marked and name not in anatomy.short]
        for marker, phrase in self._markers.items():
            for name in full:
                yield phrase, outward((marker, name))
                if name in self._hosts(True):
                    yield name, (name, marker)
                yield from (
                    (name, (name, marker, chain)) for chain in anatomy.chains if (chain,) in self.rules[name]
                )
        # A word that only opens a kind of sentence, as a question word does, may mark a clause too.
        for rights in (self.rules[top] for top in anatomy.tops):
            openers = (
                r[0] for r in rights if r[1:] in rights and anatomy.is_word(r[0]) and r[0] not in anatomy.open
            )
            for opener, marked in product(openers, anatomy.marked):
                if any(outward(right)[-1] in self._clauses for right in self.rules[marked]):
                    yield from ((marked, (opener, name)) for name in (*self._clauses, *self._frames))

    def frames(self) -> Rules:
        """A head takes what the other heads of its phrase take, or any one phrase."""
        anatomy, outward, medial = self.anatomy, self.anatomy.outward, self._new("_medial")
        every = [rest for frames in self._frames.values() for _, rest in frames if rest]
        particles = [rest[0] for rest in every if len(rest) > 1 and self._is_function_word(rest[0])]
        complements = [
            *anatomy.phrases,
            *self._reduced,
            *(u for u in anatomy.unions if any(u in rest for rest in every)),
        ]
        yield from ((medial, (s,)) for s in self._adverbials)
        yield from ((medial, rest[:1]) for rest in every if rest[0] in particles and rest[-1] in self._frames)
        for name, frames in self._frames.items():
            for head in dict.fromkeys(head for head, _ in frames):
                own, is_open = [rest for other, rest in frames if other == head], head in anatomy.open
                if all(name in rest for rest in own):  # An auxiliary, which may only lose what follows it.
                    yield name, (head,)
                    continue
                rests = [rest for _, rest in frames if rest and rest[0] not in self._nonfinite]
                rests += [(s,) for s in (*complements, *particles)]
                if is_open:
                    rests = [rest for rest in rests if not any(s in self._frames for s in rest)]
                    rests += [(self.pause, clause) for clause in self._clauses]
                else:
                    rests.append(())
                    bare = [rest for rest in own if rest and rest[0] not in self._nonfinite]
                    rests += [(medial, *rest) for rest in (*bare, *((s,) for s in self._reduced))]
                yield from ((name, outward((head, *rest))) for rest in rests)
        for name in self._predicates:  # A verb that takes complements one by one may take its subject so too.
            if name not in self._frames:
                yield from ((name, outward((name, s))) for s in self._subjects)
                yield from ((name, outward((head, name))) for head in sorted(map(str, anatomy.heads(name))))
        for name in anatomy.marked:
            markers = list(dict.fromkeys(outward(right)[0] for right in self.rules[name]))
            alike = anatomy.marked if len(markers) == 1 else ()
            for marker, rest in product(markers, (*self._reduced, *anatomy.short, *alike)):
                yield name, outward((marker, rest))
        for union in anatomy.unions:
            if any(right[0] in anatomy.marked for right in self.rules[union]):
                yield from ((union, (name,)) for name in (*anatomy.marked, *anatomy.short))

    def reduced_clauses(self) -> Rules:
        """A verb form that the user allows only after another verb heads a phrase of its own."""
        anatomy, outward = self.anatomy, self.anatomy.outward
        rests = [
            rest for frames in self._frames.values() for head, rest in frames if head in anatomy.open and rest
        ]
        for head, phrase in self._nonfinite.items():
            yield from ((phrase, outward((head, *rest))) for rest in [(), *rests])
            for name in self._predicates:  # Where a verb takes its complements one by one, so does this.
                if name not in self._frames:
                    pairs = (
                        right for right in self.rules[name] if len(right) == 2 and right.count(name) == 1
                    )
                    yield from ((phrase, tuple(phrase if s == name else s for s in pair)) for pair in pairs)
                    yield from ((phrase, outward((phrase, s))) for s in self._subjects)
                    yield name, outward((name, phrase))
            for marked in anatomy.marked:
                yield from ((phrase, outward((first, marked))) for first in (head, phrase))
            yield from (
                (u, (phrase,)) for u in anatomy.unions if any(head in right for right in self.rules[u])
            )

    def premodification(self) -> Rules:
        """A chain takes words of other open classes, and what introduces one chain introduces another."""
        anatomy = self.anatomy
        verbs = {head for frames in self._frames.values() for head, _ in frames}
        verbs.update(*map(anatomy.heads, self._predicates))
        words = [
            name for name in anatomy.words if name in anatomy.open and name not in {*verbs, *self._adverbs}
        ]
        short = [
            name for name in anatomy.short if name not in self._adverbials and name not in anatomy.marked
        ]
        for chain in anatomy.chains:
            is_after = next(iter(self._links(chain)), (False,))[0]
            # A word that heads another phrase of the user's has a case or a role of its own.
            free = [w for w in words if w not in self._case_marked and not self._agrees_elsewhere(w, chain)]
            yield from (
                (chain, _beside(chain, is_after, word)) for word in (*free, *anatomy.numerals, *short)
            )
            yield from ((chain, _beside(chain, not is_after, word)) for word in anatomy.numerals)
            for hyphen, word in product(self._marks("hyphen"), (*free, *anatomy.numerals)):
                yield chain, _beside(chain, is_after, hyphen, word)
        for name in anatomy.phrases:
            pairs = [r for r in self.rules[name] if len(r) == 2 and any(s in anatomy.chains for s in r)]
            yield from ((name, (first[0], second[1])) for first, second in product(pairs, pairs))

    def ellipsis(self) -> Rules:
        """A chain or a short phrase may lack its head, a marker what it marks, and a clause its subject."""
        anatomy = self.anatomy
        for name in (*anatomy.marked, *anatomy.short):
            edges = (anatomy.outward(right)[0] for right in self.rules[name])
            yield from ((name, (edge,)) for edge in edges if self._is_function_word(edge))
        # What only modifies, or opens a kind of sentence, may stand for a phrase, as "more" and "what" do.
        heads = {head for frames in self._frames.values() for head, _ in frames}
        firsts = [right[0] for name in (*anatomy.short, *anatomy.tops) for right in self.rules[name]]
        for name, word in product(anatomy.phrases, firsts):
            is_nominal = any(s in anatomy.chains for right in self.rules[name] for s in right)
            if is_nominal and name not in self._frames and self._is_function_word(word) and word not in heads:
                yield name, (word,)
        for name in anatomy.phrases:
            for right in self.rules[name]:
                for chain, at in product(anatomy.chains, (0, 1)):
                    if len(right) == 2 and right[at] == chain and self._is_function_word(right[1 - at]):
                        yield name, (right[1 - at],)
                        for _, word in self._links(chain):
                            if (word,) not in self.rules[chain]:
                                yield from ((name, (word,)), (name, _beside(right[1 - at], bool(at), word)))
        for clause, verbal in product(self._clauses, self._frames):
            if any(verbal in right for right in self.rules[clause]):
                yield clause, (verbal,)

    def substitution(self) -> Rules:
        """An unused open class or phrase is tried in the places of those that are used, but not as their
        head."""
        anatomy = self.anatomy
        unused = [name for name in (*anatomy.words, *self.rules) if name not in anatomy.used]
        for new, (name, rights) in product(unused, self.rules.items()):
            if name not in (new, anatomy.start) and (new in anatomy.open or new in self.rules):
                kept = {name, *anatomy.tops, *(() if name in anatomy.unions else anatomy.heads(name))}
                for right in rights:
                    for at, old in enumerate(right):
                        if old not in kept and (
                            old in anatomy.open if new in anatomy.open else old in self.rules
                        ):
                            yield name, (*right[:at], new, *right[at + 1 :])

    def sharing(self) -> Rules:
        """A word that a pattern matches is never guessed, so the pattern is tried in other open classes."""
        written = self.written
        for name, other in permutations(written.open, 2):
            yield from ((other, (pattern,)) for pattern in written.patterns(name))

    def punctuation(self) -> Rules:
        """A quotation mark or a bracket clings to the phrase or the pause beside it."""
        anatomy, openings, closings = self.anatomy, self._marks("opening"), self._marks("closing")
        for mark in self._pauses:
            yield self.pause, (mark,)
            yield from ((self.pause, (mark, other)) for other in (*closings, *openings))
        for name in dict.fromkeys((*self._hosts(anatomy.head_first), *self._clauses, anatomy.start)):
            if name not in anatomy.short:
                yield from ((name, (opening, name)) for opening in openings)
                yield from ((name, (name, closing)) for closing in closings)
        yield from ((chain, (opening, chain)) for chain in anatomy.chains for opening in openings)

    def utterances(self) -> Rules:
        """Any phrase may stand alone, as a heading or an answer does, and any stop or pause may end it."""
        anatomy, utterance, ending = self.anatomy, self._new("_utterance"), self._new("_ending")
        finals = (right[-1] for name in (anatomy.start, *anatomy.tops) for right in self.rules.get(name, ()))
        if marks := (
            *(s for s in finals if anatomy.roles(s)),
            *self._marks("stop"),
            *self._pauses,
        ):  # Only a text with punctuation has headings.
            yield from ((utterance, (name,)) for name in anatomy.phrases)
            yield from ((ending, (mark,)) for mark in marks)
            for right in (utterance,), (utterance, ending), (self.pause, anatomy.start):
                yield anatomy.start, right

    def _adjoin(self, host: str, is_after: bool, *others: Symbol) -> Rules:
        """To the phrase. A clause stays flat: its right sides grow, or those that the user makes grow."""
        rights, beside = self.rules.get(host, []), others if is_after else others[::-1]
        cores = [core for core in rights if len(core) > 1 and host not in core]
        cores = [
            core
            for core in cores
            if any(r != core and (r[: len(core)] if is_after else r[-len(core) :]) == core for r in rights)
        ] or cores
        for core in cores if cores and host in self._clauses else [(host,)]:
            yield host, (*core, *beside) if is_after else (*beside, *core)


def _beside(host: Symbol, is_after: bool, *others: Symbol) -> Right:
    """The host, and the others in order away from it."""
    return (host, *others) if is_after else (*others[::-1], host)
