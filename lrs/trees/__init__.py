"""Trees: the value, brackets, drawing and scores."""
