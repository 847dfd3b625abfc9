"""Text, in every format, as sentences of tokens."""

from lrs.text.prose import sentences_of
from lrs.text.readers import FORMATS, read_sentences
from lrs.text.tokens import tokenize

__all__ = ["FORMATS", "read_sentences", "sentences_of", "tokenize"]
