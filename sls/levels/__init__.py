"""What each level of description supplies to the cycle."""
