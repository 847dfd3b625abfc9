"""What the linguist already has: words that are cut, the conventions that they show, and interlinear text."""
