"""Names for new classes."""


def free_name(name: str, taken: set[str]) -> str:
    """That name or a longer one, which is then taken too."""
    while name in taken:
        name += "_"
    taken.add(name)
    return name
