"""Spreading a few listed words' classes to the rest of a vocabulary, by distribution and spelling (§4.2)."""
