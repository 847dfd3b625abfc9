"""Which changes a veto forbids."""

import re
from collections.abc import Callable, Iterable

_WILDCARD = re.compile(r'"(?:[^"\\]|\\.)*"|/(?:[^/\\]|\\.)+/|(\*)')
"""A star is a wildcard, unless it is inside a word or a pattern."""


def vetoing(vetoes: Iterable[str]) -> Callable[[str], bool]:
    """Tells whether a key is forbidden: by name, or by a pattern in which * stands for any text."""
    spaced = [squeezed(veto) for veto in vetoes]
    forbidden = set().union(*map(_subjects, spaced))
    patterns = [parts for veto in spaced if len(parts := fixed_parts(veto)) > 1]
    return lambda key: (
        bool(spaced)
        and (not forbidden.isdisjoint(_subjects(key)) or any(_matches(parts, key) for parts in patterns))
    )


def squeezed(key: str) -> str:
    """A key or a rule with single spaces, and one on each side of its arrow."""
    return " ".join(key.replace("→", "->", 1).replace("->", " -> ", 1).split())


def fixed_parts(veto: str) -> list[str]:
    """The text around its wildcards."""
    stars = [found.start() for found in _WILDCARD.finditer(veto) if found[1]]
    return [veto[low + 1 : high] for low, high in zip([-1, *stars], [*stars, len(veto)], strict=True)]


def _matches(parts: list[str], key: str) -> bool:
    first, *middle, last = parts
    at = len(first) if key.startswith(first) else -1
    for part in middle:
        at = found + len(part) if at >= 0 and (found := key.find(part, at)) >= 0 else -1
    return 0 <= at <= len(key) - len(last) and key.endswith(last)


def _subjects(key: str) -> set[str]:
    """What a veto on this key forbids. A class has many splits, and vetoing one must not let in its twin."""
    match key.split():
        case ["split", name, "at", *_]:
            return {f"split {name}"}
        case ["halve", *names]:
            return {f"split {name}" for name in names}
        case ["merge", *names]:
            return {" ".join(["merge", *sorted(names)])}
        case words:
            return {" ".join(words)}
