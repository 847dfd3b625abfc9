"""The `experiment` section of the settings."""

from sls.settings.section import Section


class ExperimentSettings(Section):
    """How `experiment` works."""
