"""Lexical and syntactic analysis (§2), behind `lrs.Parser` and `lrs.Analyst`.

A grammar becomes `productions`. Those below the token are solved once for each word type, in a `forest`, and
give the `lattice`. Those above it become a `network`, which fills the `chart` in one `semiring` or another.
"""
