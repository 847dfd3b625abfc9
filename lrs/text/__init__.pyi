from .prose import sentences_of as sentences_of
from .readers import FORMATS as FORMATS
from .readers import read_sentences as read_sentences
from .tokens import tokenize as tokenize
