"""Where generation's candidate rules come from, and how they compete."""
