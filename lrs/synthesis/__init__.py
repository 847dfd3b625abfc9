"""Synthesis: sentences from the same rules and probabilities that analysis uses (§2 b)."""

from lrs.synthesis.sentences import Synthesis
from lrs.synthesis.synthesizer import Synthesizer

__all__ = ["Synthesis", "Synthesizer"]
