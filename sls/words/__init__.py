"""`words`: word classes as structural tags, with their report, scores and files."""
