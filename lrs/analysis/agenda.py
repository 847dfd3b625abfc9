"""What the items of one span lead to, listed on `Chart.agenda` for the inside and the outside pass."""

from lrs.analysis.chart import Chart
from lrs.analysis.network import Network
from lrs.analysis.rows import LANES
from lrs.native.arrays import Indices, signed
from lrs.native.compiling import step
from lrs.native.vectors import raw, store_run

LOW = 0xFFFFFFFF
"""The bits of an entry that hold its piece or prefix."""


@step
def enlist(chart: Chart, offsets: Indices, first: int, last: int) -> int:
    """List on the agenda what each item leads to, and return how many.

    Writing a whole block for every item, and then one flat loop, is much faster than a short loop for each
    item, whose end the processor cannot foresee.
    """
    count = 0
    for item in range(first, last):
        state = raw(chart.state)[item]
        low, high = signed(raw(offsets)[state]), signed(raw(offsets)[state + 1])
        work, done = low + (item - first << 32), LANES
        store_run(chart.agenda, count, work)
        while done < high - low:
            store_run(chart.agenda, count + done, work + done)
            done += LANES
        count += high - low
    return count


@step
def enlist_children(network: Network, chart: Chart, first: int, last: int, end: int) -> int:
    """List the longer prefixes that the items can become, and go on from."""
    agenda, ends, kept = raw(chart.agenda), raw(chart.ends[end]), 0
    for index in range(enlist(chart, network.first_child, first, last)):
        agenda[kept] = work = agenda[index]
        kept += ends[raw(network.last)[work & LOW]] & raw(chart.viable)[work & LOW] != 0
    return kept


@step
def enlist_pieces(network: Network, chart: Chart, first: int, last: int, end: int) -> int:
    """List the pieces of the items whose last symbol begins where they end."""
    agenda, ends, kept = raw(chart.agenda), raw(chart.ends[end]), 0
    for index in range(enlist(chart, network.first_piece, first, last)):
        agenda[kept] = work = agenda[index]
        kept += ends[raw(network.needs)[work & LOW]] != 0
    return kept
