"""The `parse` section of the settings."""

from pydantic import Field

from lrs.limits import MAX_SENTENCE_TOKENS
from sls.settings.section import Section


class ParseSettings(Section):
    """How `parse` works."""

    best: int = Field(1, ge=1)
    """How many trees to give for each sentence."""
    guess: bool = True
    """An unknown word may be of any class that has words."""
    longest: int = Field(MAX_SENTENCE_TOKENS, ge=1, le=5000)
    """A sentence of more tokens is skipped."""
    beam: float | None = Field(None, gt=0)
    """Prune what is this many bits less likely than the best over its span (§2 c)."""
    exact: bool = False
    """Do not prune even a large refined treebank grammar."""
    posteriors: bool = False
    """Choose the tree whose brackets are surest, not the most probable derivation."""
    morphs: bool = False
    """Show the stems and endings inside words."""
