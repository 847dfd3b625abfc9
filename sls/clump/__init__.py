"""`clump`: ACS alone on any table, with its report."""
