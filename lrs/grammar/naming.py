"""Names for new classes."""

import re
import unicodedata


def free_name(name: str, taken: set[str]) -> str:
    """That name or a longer one, which is then taken too."""
    while name in taken:
        name += "_"
    taken.add(name)
    return name


def name_part(text: str) -> str:
    """A word, a mark or another class's name, as a part of a name."""
    spelled = text if any(map(str.isalnum, text)) else unicodedata.name(text[:1] or " ", "")
    return "_".join(re.findall(r"[^\W_]+", spelled.lower()))
