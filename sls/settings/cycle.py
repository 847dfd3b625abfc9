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
    open: tuple[str, ...] = ()
    closed: tuple[str, ...] = ()
    """Word classes that take new words, and that take none, whatever the text suggests."""
    rules: int | None = Field(None, ge=0)
    """The most phrase rules that the grammar may gain. By default 120, or as many as it had if that is
    more."""
    classes: int = Field(100, ge=0)
    """The most classes that it may gain."""
    k: float | None = Field(None, gt=0, le=1)
    """The K-clumping threshold of generalization. By default, the entropy sets it."""
    tolerance: float = Field(1e-3, gt=0, lt=1)
    """The grammar is stable when a cycle saves less than this share of the description."""
    trials: int = Field(5, ge=1)
    """The most batches that one operation may try in one cycle."""
    steps: int = Field(10, ge=0)
    """The most steps of re-estimation that begin a cycle."""
    sample: int = Field(50_000, ge=100)
    """The most words on which a change is tried. Statistics and weights come from all the text."""
    longest: int = Field(250, ge=1, le=250)
    """A sentence of more tokens is skipped."""

    @property
    def guarded(self) -> bool:
        """Whether changes must pass the guard."""
        return self.control == "guarded"

    def runs(self, operation: str) -> bool:
        """Whether an operation is switched on. Retraction comes with any other."""
        return operation in self.operations or (operation == "retraction" and bool(self.operations))
