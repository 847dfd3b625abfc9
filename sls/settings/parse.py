"""The `parse` section of the settings."""

from sls.settings.section import Section


class ParseSettings(Section):
    """How `parse` works."""
