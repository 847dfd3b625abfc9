"""The `experiment` section of the settings."""

from typing import Literal

from pydantic import Field

from sls.settings.section import Section


class ExperimentSettings(Section):
    """How `experiment` works. The defaults are §8 as published."""

    strings: Literal["types", "occurrences"] = "types"
    """Whether a string that recurs is counted once or each time. The paper does not say."""
    classes: Literal["all", "narrowest"] = "all"
    """Whether a string is also in the classes that rules like C → A put above its own."""
    threshold: float = Field(default=1.0, gt=0, le=1)
    """The K-clumping parameter."""
    orders: int = Field(default=30, ge=0, le=1000)
    """In how many random scan orders to repeat Phase 2, to show how much the order matters."""
    homeostat: bool = False
    """Whether to run §7's homeostat too, beside the guarded loop. The command does on the bundled grammar."""
