"""Syntagma (Day 2018): word classes, and structures of classes, from significant collocations.

"The source" is Day's published one: Form1.cs in github.com/sillsdev/syntagma. Where the code follows it
and not his notes, a docstring names its method.
"""
