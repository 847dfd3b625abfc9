"""The `morphs` section of the settings."""

from typing import Annotated, Literal

from pydantic import Field

from sls.settings.section import Section


class MorphsSettings(Section):
    """How `morphs` works."""

    control: Literal["guarded", "1965"] = "guarded"
    approach: Literal["morph", "morphophonemic"] = "morph"
    cycles: int | None = Field(None, ge=0)
    """The most cycles: 4 by default, and 200 under the 1965 control."""
    sweeps: int = Field(5, ge=0, le=1000)
    """How often each cycle draws every word's analysis afresh."""
    classes: int = Field(12, ge=3, le=60)
    """The most classes of prefixes, stems and suffixes together."""
    digraphs: tuple[Annotated[str, Field(pattern=r"^\S{2,8}$")], ...] = ()
    """Spellings that count as one letter."""
    unspaced: bool = False
    """Run the tokens of each sentence together, and segment that."""
