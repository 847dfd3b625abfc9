"""A lexicon from text: the classes of unlisted words, their stems, and patterns for those yet to be seen."""
