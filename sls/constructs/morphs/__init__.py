"""Morphological classification (§3): constructs of letters or phonemes under concatenation."""
