"""The `semes` section of the settings."""

from typing import Literal

from pydantic import Field

from sls.settings.section import Section


class SemesSettings(Section):
    """How `semes` works."""

    control: Literal["guarded", "1965"] = "guarded"
    hypothesis: int = Field(1, ge=1, le=2)
    """1: semes are composed of tagmemes. 2: they are composed of semotagmemes."""
    cycles: int = Field(40, ge=0)
    """The most cycles."""
