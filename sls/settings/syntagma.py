"""The `syntagma` section of the settings."""

from sls.settings.section import Section


class SyntagmaSettings(Section):
    """How `syntagma` works."""
