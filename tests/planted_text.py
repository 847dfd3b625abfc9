"""A text whose word classes are known."""

import random

CLASSES = {
    "det": ["the", "a", "this", "every"],
    "noun": ["owl", "mouse", "barn", "field", "vole", "hedge", "farmer", "stream"],
    "verb": ["hunted", "waited", "rested", "stayed", "turned", "passed"],
    "prep": ["in", "near", "under", "beside", "behind"],
}
CLASS_OF = {word: name for name, words in CLASSES.items() for word in words}


def planted(sentences=400, seed=1):
    """Sentences of the form det noun verb, and then prep det noun once or twice."""
    choose = random.Random(seed)
    text = []
    for _ in range(sentences):
        names = ["det", "noun", "verb", *["prep", "det", "noun"] * choose.randint(1, 2)]
        text.append([choose.choice(CLASSES[name]) for name in names])
    return text


def as_lines(text):
    return "".join(" ".join(sentence) + "\n" for sentence in text)


def partition(classes):
    """The sets of words that share a class."""
    return {frozenset(word for word in classes if classes[word] == name) for name in classes.values()}
