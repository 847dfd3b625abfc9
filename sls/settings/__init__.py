"""All settings: one section for each job."""

from typing import Annotated

from pydantic import AfterValidator, Field

from lrs.text.language import language_code
from sls.settings.bootstrap import BootstrapSettings
from sls.settings.cycle import CycleSettings
from sls.settings.experiment import ExperimentSettings
from sls.settings.morphs import MorphsSettings
from sls.settings.parse import ParseSettings
from sls.settings.section import Section
from sls.settings.semes import SemesSettings
from sls.settings.syntagma import SyntagmaSettings
from sls.settings.trees import TreesSettings
from sls.settings.words import WordsSettings


class Settings(Section):
    """What a `--config` file holds."""

    seed: int = Field(1965, ge=0, lt=2**32)
    workers: int | None = Field(None, ge=1, le=1024)
    """How many cores to use; all, by default. No result depends on it."""
    language: Annotated[str, AfterValidator(language_code)] | None = None
    """The language of the text, for its sentence ends and letter case. English, by default."""
    cycle: CycleSettings = CycleSettings()
    trees: TreesSettings = TreesSettings()
    parse: ParseSettings = ParseSettings()
    experiment: ExperimentSettings = ExperimentSettings()
    words: WordsSettings = WordsSettings()
    syntagma: SyntagmaSettings = SyntagmaSettings()
    bootstrap: BootstrapSettings = BootstrapSettings()
    morphs: MorphsSettings = MorphsSettings()
    semes: SemesSettings = SemesSettings()
