"""Semantical classification (§6): the loop of §4, run on the rules that syntactic analysis yields."""
