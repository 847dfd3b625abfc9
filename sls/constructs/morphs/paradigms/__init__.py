"""Inflection classes, their slots, and the grammar and tables that state them."""
