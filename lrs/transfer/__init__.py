"""Transfer among languages through interlingual names (Tosh 1965)."""

from lrs.transfer.language import Language
from lrs.transfer.reader import language_from_text, read_language
from lrs.transfer.translator import Translation, Translator

__all__ = ["Language", "Translation", "Translator", "language_from_text", "read_language"]
