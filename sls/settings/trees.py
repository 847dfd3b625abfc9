"""The `trees` section of the settings."""

from pydantic import Field

from sls.settings.section import Section


class TreesSettings(Section):
    """How `cycle --trees` works."""

    shapes: bool = True
    """Take rare and unknown words by their spelling."""
    ending_words: int = Field(8, ge=1)
    """How many rare words must share an ending for it to make a shape."""
    rare: int = Field(50, ge=1)
    """A word seen this often or less may also take the tags of its shape."""
    shape_weight: float = Field(0.3, gt=0)
    """How many uses of a rare word its shape is worth."""
    share: float = Field(0.01, ge=0, lt=1)
    discount: float = Field(0.2, gt=0)
    """A subclass gives this share of each count, and up to this much more, to its label's common rules."""
    word_share: float = Field(0.02, ge=0, lt=1)
    word_discount: float = Field(1.0, gt=0)
    """The same for the rules that list words."""
    least_count: float = Field(0.3, ge=0)
    """A subclass has no rule of its own for less than this count (§2 c)."""
    least_row: float = Field(0.1, ge=0)
    """A label has no rule for a pair of subclasses whose count is less than this (§2 c)."""
    passes: int | None = Field(None, ge=1, le=1000)
    """Passes over the trees after a latent split. By default half a million words' worth, from 6 to 24."""
    kept: float = Field(0.5, gt=0, le=1)
    """The largest share of a cycle's latent splits that is put to the guard."""
    subclasses: int | None = Field(None, ge=0)
    """How many subclasses may be learned in all. By default, 1.8 times the square root of the words."""
    grammars: int | None = Field(None, ge=1, le=16)
    """The size of the ensemble that a run ends with. By default 3, or 5 for a large treebank."""
