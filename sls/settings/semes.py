"""The `semes` section of the settings."""

from sls.settings.section import Section


class SemesSettings(Section):
    """How `semes` works."""
