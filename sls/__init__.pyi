from .errors import SlsError as SlsError
from .jobs.syntagma import syntagma as syntagma
from .jobs.syntagma import syntagma_grammar as syntagma_grammar
from .jobs.syntagma_report import record_syntagma as record_syntagma
from .jobs.word_scores import score_classes as score_classes
from .jobs.words import word_perplexities as word_perplexities
from .jobs.words import words as words
from .jobs.words_report import record_words as record_words
