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
    shape_weight: float = Field(1.5, gt=0)
    """How many uses of a rare word its shape is worth."""
    share: float = Field(0.03, ge=0, lt=1)
    discount: float = Field(0.2, gt=0)
    """A subclass gives this share of each count, and up to this much more, to its label's common rules."""
    word_share: float = Field(0.05, ge=0, lt=1)
    word_discount: float = Field(1.0, gt=0)
    """The same for the rules that list words."""
    least_count: float = Field(0.1, ge=0)
    """A subclass has no rule of its own for less than this count (§2 c)."""
    passes: int = Field(6, ge=1, le=1000)
    """Passes over the trees after a latent split."""
    least_gain: float = 20.0
    most: float = 0.5
    noise: float = 0.8
    rate: float = 8
    batches: int = 16
    after: int = 2
    imaginary: float = 0.5
    head: str = "right"
    row: float = 0.05
    subclasses: int | None = Field(None, ge=0)
