"""Structural tags (McMahon & Smith 1994): word classes from raw text, their uses and their measures."""
