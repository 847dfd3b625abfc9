"""Grammars whose classes are subclasses of a treebank's labels: counting on given trees, and fast parsing."""
