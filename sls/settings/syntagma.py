"""The `syntagma` section of the settings."""

from typing import Annotated, Literal

from pydantic import Field

from sls.settings.section import Section

PerCent = Annotated[float, Field(ge=0, le=100)]
MAX_RUNS = 1000


class RunningParameters(Section):
    """Day's Parameters 1 to 8, in order, and his levels of information. One that is unset stays as it was."""

    deviations: float | None = Field(default=None, ge=0)
    occurrences: int | None = Field(default=None, ge=1, le=10**9)
    shared: int | None = Field(default=None, ge=1, le=10**9)
    overlap: PerCent | None = None
    class_share: PerCent | None = None
    word_share: PerCent | None = None
    structure_share: PerCent | None = None
    context_share: float | None = Field(default=None, ge=0, le=1)
    log_level: int | None = Field(default=None, ge=0, le=4)
    display_level: int | None = Field(default=None, ge=1, le=2)


class SyntagmaSettings(Section):
    """How `syntagma` works."""

    control: Literal["fitted", "2018"] = "fitted"
    """On a text over twice the length of Day's, `fitted` chooses Parameters 1 and 2 if neither is set."""
    runs: int = Field(default=3, ge=0, le=MAX_RUNS)
    """How many times Phase 2 is run."""
    parameters: RunningParameters = RunningParameters()
    changes: dict[Annotated[int, Field(ge=1, le=MAX_RUNS)], RunningParameters] = Field(default_factory=dict)
    """New values from a run of Phase 2 onwards, counting from 1."""
    keep_case: bool = False
    opening: str | None = None
    closing: str | None = None
    sentence_ends: str | None = None
    class_names: tuple[str, ...] = ()
