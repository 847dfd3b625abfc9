"""Syntactical classification (§4) on raw text."""
