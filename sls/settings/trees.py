"""The `trees` section of the settings."""

from sls.settings.section import Section


class TreesSettings(Section):
    """How `trees` works."""
