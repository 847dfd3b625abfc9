"""What a first grammar is made from: the words of a text, their morphs, and the way its phrases branch."""
