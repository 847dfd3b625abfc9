"""Suites of grammatical and ungrammatical items, which a grammar must get right."""
