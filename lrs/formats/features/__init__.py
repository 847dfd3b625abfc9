"""NLTK's feature grammars (.fcfg), expanded into classes whose names carry the features."""
