"""The phrase rules as a network of states, which the chart runs.

A piece is a production without some of its empty parts. A piece A → B is unary. Any other, A → α B, leads
from the prefix α, in a trie that all rules share, to the slot "A, once a B follows". Only prefixes and slots
are tried at every split of a span; the rules themselves, which are many more, are applied once to a span.
"""

from itertools import product
from typing import Any, NamedTuple

import numpy as np

from lrs import limits
from lrs.analysis.productions import Part, Production, Productions
from lrs.analysis.rows import LANES, padded
from lrs.analysis.semiring import Semiring, accumulate, plus, reduce, zero_of
from lrs.errors import LrsError
from lrs.native.arrays import Floats, Indices, Integers, group_offsets, indices, offsets
from lrs.native.compiling import kernel


class Network(NamedTuple):
    """States are numbered: classes, other symbols, prefixes of two symbols or more, and slots."""

    classes: int
    symbols: int
    prefixes: int
    """The number of the first slot. A symbol is its own prefix."""
    parent: Indices
    """For a prefix, what it extends. For a slot, the symbol that it makes."""
    last: Indices
    """For a prefix, its last symbol. For a slot, the symbol that it needs."""
    first_child: Indices
    """The prefixes that extend one prefix have consecutive numbers."""
    first_piece: Indices
    """The pieces that lead from each prefix; then, at `prefixes + A`, the unary pieces of each symbol A."""
    target: Indices
    """For each piece, its slot; or for a unary one, its right side."""
    needs: Indices
    """For each piece, its last symbol."""
    first_use: Indices
    use_prefix: Indices
    use_child: Indices
    """By symbol: the prefixes that it may follow, and what they then become (`prefixes` for any slot)."""
    first_rise: Indices
    rise_piece: Indices
    rise_symbol: Indices
    """By symbol: the unary pieces that take it, and what they make."""
    raised: Indices
    """The symbols that have unary pieces, which are the columns of the closure. Each comes before those that
    it is raised to, unless it is tangled."""
    tangled: Indices
    """For each symbol, 1 if it is on a cycle of unary pieces, or below one."""
    column: Integers
    closure_row: Integers
    """For each symbol, where its row starts in the closure, or -1 if no unary piece raises it."""
    closure_size: int


class Layout(NamedTuple):
    """How each piece spells its rule."""

    rules: int
    weight: Indices
    first_part: Indices
    position: Indices
    empty: Integers
    """For a part that was left out, its node in the forest; otherwise -1."""


def network_of(productions: Productions, empty: dict[Part, int]) -> tuple[Network, Layout]:
    """Compile the phrases. `empty` has the forest's node for each nullable symbol."""
    pieces = _pieces(productions, empty)
    symbols = productions.symbols
    prefixes = _prefixes([kept for _, kept, _ in pieces])
    states = {(symbol,): symbol for symbol in range(symbols)}
    states.update(zip(prefixes, range(symbols, symbols + len(prefixes)), strict=True))
    first_slot = len(states)
    slots = sorted({(production.left, kept[-1]) for production, kept, _ in pieces if len(kept) > 1})
    slot_of = {slot: number for number, slot in enumerate(slots, first_slot)}
    source = indices([states[kept[:-1]] if len(kept) > 1 else first_slot + p.left for p, kept, _ in pieces])
    target = indices([slot_of[p.left, kept[-1]] if len(kept) > 1 else kept[0] for p, kept, _ in pieces])
    order = np.argsort(source, kind="stable")
    source, target, pieces = source[order], target[order], [pieces[index] for index in order.tolist()]
    parent = indices([*range(symbols), *[states[prefix[:-1]] for prefix in prefixes], *[a for a, _ in slots]])
    last = indices([*range(symbols), *[prefix[-1] for prefix in prefixes], *[b for _, b in slots]])
    unary = np.flatnonzero(source >= first_slot).astype(np.uint32)
    unary = unary[np.argsort(target[unary], kind="stable")]
    lefts, rights = source[unary] - np.uint32(first_slot), target[unary]
    closure: Any = _closure_shape(symbols, lefts, rights)
    network = Network(
        productions.classes,
        symbols,
        first_slot,
        parent,
        last,
        group_offsets(parent[symbols:first_slot], first_slot) + np.uint32(symbols),
        group_offsets(source, first_slot + symbols),
        target,
        last[target],
        *_uses(symbols, first_slot, parent, last, source, target),
        group_offsets(rights, symbols),
        unary,
        lefts,
        *closure,
    )
    first_part = offsets([len(production.parts) for production, _, _ in pieces])
    left_out = np.full(first_part[-1], -1)
    for first, (_, _, nodes) in zip(first_part.tolist(), pieces, strict=False) if empty else ():
        left_out[first : first + len(nodes)] = nodes
    weight = indices([production.weight for production, _, _ in pieces])
    position = indices([position for production, _, _ in pieces for position in production.positions])
    return network, Layout(productions.rules, weight, first_part, position, left_out)


def _pieces(productions: Productions, empty: dict[Part, int]) -> list[tuple[Production, tuple, tuple]]:
    """Each production, the parts that it keeps, and for each part its empty node or -1."""
    pieces: list[tuple[Production, tuple, tuple]] = []
    for phrase in productions.phrases:
        if empty:
            for nodes in product(*[(-1, empty[part]) if part in empty else (-1,) for part in phrase.parts]):
                if kept := tuple(part for part, node in zip(phrase.parts, nodes, strict=True) if node < 0):
                    pieces.append((phrase, kept, nodes))
        else:
            pieces.append((phrase, phrase.parts, ()))
    return pieces


def _prefixes(sides: list[tuple]) -> list[tuple]:
    """The proper prefixes of two symbols or more, breadth first."""
    found: set[tuple] = set()
    for side in sides:
        while len(side) > 2 and (side := side[:-1]) not in found:
            found.add(side)
    return sorted(sorted(found), key=len)


def _uses(
    symbols: int, prefixes: int, parent: Indices, last: Indices, source: Indices, target: Indices
) -> tuple[Indices, Indices, Indices]:
    children = symbols + np.flatnonzero(parent[symbols:prefixes] >= symbols)
    ending = (source >= symbols) & (source < prefixes)
    pairs = np.sort(last[target[ending]].astype(np.int64) * prefixes + source[ending])
    ends_on, ends_after = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], max(prefixes, 1))
    symbol = np.concatenate([last[children], ends_on]).astype(np.uint32)
    order = np.argsort(symbol, kind="stable")
    prefix = np.concatenate([parent[children], ends_after]).astype(np.uint32)
    child = np.concatenate([children, np.full(len(ends_on), prefixes)]).astype(np.uint32)
    return group_offsets(symbol, symbols), prefix[order], child[order]


def _closure_shape(symbols: int, lefts: Indices, rights: Indices) -> tuple[Any, ...]:
    raised, lower = (np.flatnonzero(np.bincount(side, minlength=symbols)) for side in (lefts, rights))
    width = padded(len(raised))
    if len(lower) * width > limits.MAX_UNARY_CLOSURE:
        raise LrsError(
            f"unary rules lead from {len(raised):,} classes to {len(lower):,}, "
            f"and the product of the two is limited to {limits.MAX_UNARY_CLOSURE:,}"
        )
    depth = _depths(symbols, lefts, rights)
    raised = raised[np.argsort(-depth[raised], kind="stable")]
    column, row = np.full(symbols, -1), np.full(symbols, -1)
    column[raised] = np.arange(len(raised))
    row[lower] = np.arange(len(lower)) * width
    return raised.astype(np.uint32), (depth == symbols).astype(np.uint32), column, row, len(lower) * width


def _depths(symbols: int, lefts: Indices, rights: Indices) -> Integers:
    """The longest chain of unary pieces down to each symbol, or `symbols` if there is no longest."""
    depth = np.zeros(symbols, np.int64)
    while len(rights):
        depth[rights] += 1
        deeper = depth[lefts] == depth[rights]
        if deeper.all():
            depth[rights] = symbols
            break
        lefts, rights = lefts[deeper], rights[deeper]
    return depth


@kernel
def close(network: Network, ring: Semiring, pieces: Floats, closure: Floats, reach: Indices) -> None:
    """Fill in U ⊕ U² ⊕ …, the weight of all chains of unary pieces, by Floyd and Warshall's elimination."""
    columns = len(network.raised)
    width = (columns + LANES - 1) & -LANES
    for cell in range(len(closure)):
        closure[cell] = zero_of(ring)
    for column in range(columns):
        state = network.prefixes + network.raised[column]
        for piece in range(network.first_piece[state], network.first_piece[state + 1]):
            cell = network.closure_row[network.target[piece]] + column
            closure[cell] = plus(ring, closure[cell], pieces[piece])
    for column in range(columns):
        through = network.closure_row[network.raised[column]]
        if through < 0:
            continue
        # Only a class that derives nothing has loops that weigh 1 or more.
        loop = closure[through + column]
        if ring.scaled and 0 < loop < 1:
            for cell in range(through, through + columns):
                closure[cell] /= 1 - loop
        reduce(ring, closure, through, through + columns)
        for row in range(0, len(closure), width):
            reduce(ring, closure, row + column, row + column + 1)
            if row != through and closure[row + column] > zero_of(ring):
                accumulate(ring, closure, row, closure, through, closure[row + column], 0, columns)
    reduce(ring, closure, 0, len(closure))
    for symbol in range(network.symbols):
        for column in range(columns if network.closure_row[symbol] >= 0 else 0):
            if closure[network.closure_row[symbol] + column] > zero_of(ring):
                reach[symbol, 0], reach[symbol, 1] = (
                    reach[symbol, 0] if reach[symbol, 1] else column,
                    column + 1,
                )
