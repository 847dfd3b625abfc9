"""Weighted Lark grammars: reading them, and writing them back patched."""
