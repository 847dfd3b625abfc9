"""Semantic analysis and synthesis (§6), over syntactic derivations.

A semantic grammar is an ordinary grammar whose words name syntactic rules. Its sentences are syntactic trees:
each rule is followed by what is applied at its places, in the order of their superscripts.
"""
