"""The loop over a treebank: read a grammar off its trees, and refine it."""
