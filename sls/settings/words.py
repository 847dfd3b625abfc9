"""The `words` section of the settings."""

from typing import Literal

from pydantic import Field

from sls.settings.section import Section


class WordsSettings(Section):
    """How `words` works."""

    bits: int = Field(default=6, ge=1, le=16)
    control: Literal["exchange", "1994"] = "exchange"
    unit: Literal["words", "letters", "phonemes"] = "words"
    keep_case: bool = False
    punctuation: bool | None = None
    """Whether tokens with no letter or digit are kept. By default, in all but the 1994 search."""
    prefixes: float = Field(default=1.0, gt=0, le=100)
    """The weight of the first bits. More makes short prefixes better classes, and whole paths worse."""
    spelling: float = Field(default=1.0, ge=0, le=100)
    """The weight of the term over spelling. The 1994 search, letters and phonemes have none."""
    effort: int = Field(default=2, ge=1, le=100)
    """How many times the classes are divided and merged back."""
    core: int = Field(default=569, ge=1, le=20_000)
    """How many of the most frequent words the 1994 search moves. The rest are placed one at a time."""
