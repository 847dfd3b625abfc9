"""Syntagma (Day 2018): word classes, and structures of classes, from significant collocations."""
