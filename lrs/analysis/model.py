"""What the kernels of analysis read, and what they count."""

import math
from typing import NamedTuple

import numpy as np

from lrs.analysis.forest import Forest
from lrs.analysis.lattice import Lattice
from lrs.analysis.mixture import Mixture
from lrs.analysis.network import Layout, Network
from lrs.analysis.semiring import Semiring
from lrs.native.arrays import Floats, Indices

NONE = np.empty(0)


class Weights(NamedTuple):
    """Arrays beside the network's pieces, the lattice's entries, and the forest's nodes and edges."""

    ring: Semiring
    pieces: Floats
    closure: Floats
    reach: Indices
    """[symbol]: the columns of its row of the closure outside which all is zero."""
    entries: Floats = NONE
    nodes: Floats = NONE
    edges: Floats = NONE
    prior: Floats = NONE
    """To prune in `VITERBI`: the log₂ frequency of each state."""
    beam: float = math.inf


class Model(NamedTuple):
    """All that a worker needs to analyse any sentence of one corpus."""

    network: Network
    layout: Layout
    lattice: Lattice
    forest: Forest
    weights: Weights
    mixture: Mixture


class Uses(NamedTuple):
    """Expected numbers of uses."""

    pieces: Floats
    entries: Floats
