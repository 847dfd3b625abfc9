"""The `bootstrap` section of the settings."""

from typing import Literal

from pydantic import Field

from sls.settings.section import Section


class BootstrapSettings(Section):
    """How `cycle` makes its first grammar when it is given none."""

    classes: Literal["tags", "syntagma"] | None = None
    """By default the text's own tags, and structural `tags` if it has none."""
    morphs: bool = True
    bits: int | None = Field(default=None, ge=1, le=7)
    """The length of the structural tags. By default, the longest whose rules the text can show."""
    branching: Literal["right", "left"] | None = None
    """`left` mirrors every rule, for a language whose phrases end in their heads. By default it is found."""
