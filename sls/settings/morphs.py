"""The `morphs` section of the settings."""

from sls.settings.section import Section


class MorphsSettings(Section):
    """How `morphs` works."""
