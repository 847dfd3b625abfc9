"""Semological classification (§5): constructs of rules under application."""
