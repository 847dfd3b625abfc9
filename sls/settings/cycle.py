"""The `cycle` section of the settings."""

from typing import Literal

from pydantic import Field

from sls.settings.section import Section

Operation = Literal["identification", "generalization", "generation", "specialization", "words", "latent"]


class CycleSettings(Section):
    """How the loop works."""

    control: Literal["guarded", "1965"] = "guarded"
    cycles: int | None = Field(None, ge=0)
    """How many cycles to run. By default, until the grammar is stable."""
    operations: tuple[Operation, ...] = (
        "identification",
        "generalization",
        "generation",
        "specialization",
        "words",
        "latent",
    )
    """With none, the loop only adapts the probabilities."""
    protect: tuple[str, ...] = ()
    """Classes (by name) and rules (by number, or as `np -> det noun`) that no request may change."""
    veto: tuple[str, ...] = ()
    """The keys of changes that are never to be made."""
