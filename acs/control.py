"""The control section (§2): it selects the measure and the methods of one classification experiment."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from acs.binary import Pairing
from acs.connection import Measure
from acs.k import MAX_K_CLUMPS

MAX_STARTS = 20_000


class Control(BaseModel):
    """One experiment. With none of `pivots`, `random` and `start`, every object is a pivot."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    name: str = ""
    transpose: bool = False
    """Classify the properties."""
    presence: bool = False
    """Read every frequency above zero as 1."""
    normalise: bool = False
    """Take each object's frequencies as shares of its total. Binary classification always does."""
    measure: Measure = "minima"
    chance: bool = True
    """Subtract each pair's chance connection. The 1965 system did not."""
    cores: bool = True
    """Find the cores that the clumps are made of, and pair those. The 1965 system did not."""
    pivots: tuple[str, ...] = ()
    random: int = Field(default=0, ge=0, le=MAX_STARTS)
    """How many random splits to start from."""
    start: tuple[str, ...] = ()
    """The objects inside a given first split."""
    threshold: float = Field(default=1.0, gt=0)
    k_from: Literal["clumps", "connections"] = "clumps"
    """What the threshold applies to: the Tanimoto value of objects' GR-clumps (§8.1), or their connection."""
    cap: int = Field(default=MAX_K_CLUMPS, ge=1)
    """The most K-clumps to look for."""
    pairing: Pairing | None = None
    """Classify both sides of the table as a relation, and pair the clumps."""
    ratio: float = Field(default=1.0, ge=1)
    """How many times denser, or sparser, than chance a pair must be."""
    seed: int = Field(default=1965, ge=0, lt=2**32)

    @field_validator("measure", "k_from", "pairing", mode="before")
    @classmethod
    def _in_any_case(cls, value: object) -> object:
        return value.lower() if isinstance(value, str) else value

    def conflict(self) -> str | None:
        """Why the settings cannot go together, if they cannot."""
        if self.k_from == "clumps" and self.threshold > 1:
            return "the threshold is a Tanimoto value, and cannot be above 1"
        singular = self.pivots or self.random or self.start or (self.threshold, self.k_from) != (1, "clumps")
        if self.pairing and singular:
            return "pairing starts from every pivot, and takes no other starts and no K threshold"
        return None
