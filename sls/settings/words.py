"""The `words` section of the settings."""

from sls.settings.section import Section


class WordsSettings(Section):
    """How `words` works."""
