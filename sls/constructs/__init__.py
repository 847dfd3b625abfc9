"""Constructs that grow and shrink: morphs under concatenation (§3), and semes under application (§5)."""
