"""NLTK's grammar formats."""
