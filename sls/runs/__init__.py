"""A run of the loop as the store keeps it: its text, its versions, and where it stands."""
