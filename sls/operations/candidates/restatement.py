"""The user's rules, said again in the one style that schemas read.

Linguists write the same grammar in many ways: with `pp*` for adjuncts, with every auxiliary and adjective
spelled out, or with the stop inside the clause. Only the schemas see the restatement.
"""

from collections.abc import Iterator
from itertools import chain, groupby

from lrs.grammar import Symbol
from sls.loop.anatomy import Anatomy, Right

Rules = dict[str, list[Right]]


def restated(anatomy: Anatomy) -> Anatomy:
    """The same constructions. Some need a helper class, which the grammar lacks."""
    while unions := [name for name in anatomy.short if _is_word_union(anatomy, name)]:
        anatomy = anatomy.with_word(unions[0])
    for step in _expanded, _lifted, _unlisted, _peeled, _gathered, _parted:
        anatomy = anatomy.with_rules(step(anatomy))
    return anatomy


def _is_word_union(anatomy: Anatomy, name: str) -> bool:
    """`noun: singular | plural` is a word class. `np: noun | pronoun`, part open and part closed, is not."""
    rights = anatomy.rules[name]
    is_alike = len({right[0] in anatomy.open for right in rights}) == 1
    return name != anatomy.start and len(rights) > 1 and is_alike and all(len(r) == 1 for r in rights)


def _expanded(anatomy: Anatomy) -> Rules:
    """`vp: aux _rest`, with `_rest: not vp` alone, is `vp: aux not vp`."""
    rules = dict(anatomy.rules)
    for name in (entry.name for entry in anatomy.grammar.classes if entry.inline):
        if len(rules.get(name, ())) == 1 and name not in (anatomy.start, *rules[name][0]):
            [own] = rules.pop(name)
            rules = {
                left: [tuple(chain.from_iterable(own if s == name else (s,) for s in r)) for r in rights]
                for left, rights in rules.items()
            }
    return rules


def _places(rights: list[Right]) -> Iterator[tuple[Right, int, bool]]:
    """Each position in a class's right sides, and whether the class has the same rule without it."""
    known = set(rights)
    return (
        (right, at, right[:at] + right[at + 1 :] in known) for right in rights for at in range(len(right))
    )


def _lifted(anatomy: Anatomy) -> Rules:
    """`start: sentence+`, with `sentence: s "."`, is `start: s "."`."""
    rules, lists, start = dict(anatomy.rules), anatomy.lists, anatomy.start
    while start in rules and len(first := rules[start][0]) == 1 and first[0] in rules:
        name = str(first[0])
        own = lists.get(name, rules[name])
        users = [left for left, rights in rules.items() for right in rights if name in right and left != name]
        is_wrapper = name in lists or any(anatomy.roles(right[-1]) for right in own)
        if users != [start] or not is_wrapper or any(name in right for right in own):
            break
        del rules[name]
        rules[start] = [*own, *rules[start][1:]]
    return rules


def _unlisted(anatomy: Anatomy) -> Rules:
    """`np: a* n pp*` is `np: n | a n | np pp`. A list of several symbols is a phrase of them."""
    seen = {
        (right[at], is_optional)
        for name, rights in anatomy.rules.items()
        for right, at, is_optional in _places(rights)
        if right[at] != name
    }
    lists = {n: items for n, items in anatomy.lists.items() if (n, True) in seen and (n, False) not in seen}
    single = {n: [r[0] for r in items] for n, items in lists.items() if all(len(r) == 1 for r in items)}

    def plain(name: str, right: Right) -> Iterator[Right]:
        """Each item is tried in its list's place, while the other lists have their first."""
        choices = [single.get(symbol, [symbol]) for symbol in right]
        first = tuple(own[0] for own in choices)
        for items in ((*first[:at], s, *first[at + 1 :]) for at, own in enumerate(choices) for s in own):
            if right[-1] in lists and not all(map(anatomy.is_word, choices[-1])):
                yield name, items[-1]
            elif right[0] in lists and not all(map(anatomy.is_word, choices[0])):
                yield items[0], name
            else:
                yield items

    return {
        name: lists.get(name) or [items for right in rights for items in plain(name, right)]
        for name, rights in anatomy.rules.items()
        if name not in single
    }


def _peeled(anatomy: Anatomy) -> Rules:
    """`vp: v np | aux v np | v np adv` is `vp: v np | aux vp | vp adv`."""
    rules = dict(anatomy.rules)
    for name in anatomy.phrases:
        rights, found = dict.fromkeys(map(anatomy.outward, rules[name])), list[Right]()
        verbs = anatomy.governors(name)
        adverbs = {r[-1] for r in rights if len(r) > 2 and r[-1] in anatomy.open and r[:-1] in rights}
        for right in rights if verbs else ():
            at = next((at for at, symbol in enumerate(right) if symbol in verbs), 0)
            if at and right[at:] in rights and all(map(anatomy.is_word, right[:at])):
                found += [(word, name) for word in right[:at]]
            else:
                found.append((name, right[-1]) if right[1:] and right[-1] in adverbs else right)
        rules[name] = list(map(anatomy.outward, found)) or rules[name]
    return rules


def _gathered(anatomy: Anatomy) -> Rules:
    """`np: d n | d a n` is `np: d _n_group`, with `_n_group: n | a _n_group`.

    A list of the noun serves as that chain, if there is one.
    """
    rules, lists = dict(anatomy.rules), anatomy.lists
    for name in (name for name in anatomy.phrases if not anatomy.governors(name)):
        links: dict[Symbol, list[tuple[bool, Symbol]]] = {}
        for right, at, is_optional in _places(rules[name]):
            for beside in (at + 1, at - 1) if is_optional and right[at] in anatomy.open else ():
                if 0 <= beside < len(right):
                    links.setdefault(right[beside], []).append((at > beside, right[at]))
        for head, own in links.items():
            word, *more = chain.from_iterable(lists.get(head, [(head,)]))
            if word in anatomy.open and not more:
                group = str(head) if head in lists else anatomy.helper(f"_{word}_group".lower())
                rules[group] = [(word,), *((group, s) if is_after else (s, group) for is_after, s in own)]
                rules[name] = [_chained(right, group, head, {s for _, s in own}) for right in rules[name]]
    return rules


def _chained(right: Right, group: str, head: Symbol, links: set[Symbol]) -> Right:
    runs = (tuple(run) for _, run in groupby(right, lambda symbol: symbol == head or symbol in links))
    return tuple(symbol for run in runs for symbol in ((group,) if head in run else run))


def _parted(anatomy: Anatomy) -> Rules:
    """`start: np vp "."` is `start: clause "."`, with `clause: np vp`, unless a class below is a clause."""
    rules, start, clause = dict(anatomy.rules), anatomy.start, anatomy.helper("clause")
    wholes, bare = list[Right](), list[Right]()
    for right in rules.pop(start, ()):
        end = -1 if right[1:] and anatomy.roles(right[-1]) else len(right)
        is_clause = set(anatomy.tops).isdisjoint(right)
        wholes.append((clause, *right[end:]) if is_clause else right)
        bare += [right[:end]] * is_clause
    if not any(len(rules.keys() & {*right}) > 1 for right in bare) or any(
        anatomy.is_closed_by_phrase(name, edge) for name in anatomy.wholes for edge in (0, -1)
    ):
        return anatomy.rules
    return {
        name: [tuple(clause if symbol == start else symbol for symbol in right) for right in rights]
        for name, rights in (rules | {clause: bare}).items()
    } | {start: wholes}
