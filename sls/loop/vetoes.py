"""Which changes a veto forbids."""

import re
from collections.abc import Callable, Collection, Iterable

from sls.errors import SlsError

_NAMING = "add", "drop", "merge", "split", "halve", "show", "hide"
VERBS = *_NAMING, "list", "class", "pattern", "factor", "join"
"""What the keys of `cycle` begin with."""
_QUOTED = re.compile(r'"(?:[^"\\]|\\.)*"|/(?:[^/\\]|\\.)+/')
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


def check_vetoes(vetoes: Iterable[str], classes: Collection[str], proposed: Collection[str] = ()) -> None:
    """Refuse one that could match no key, since it would forbid nothing, silently.

    A veto that matches a key that was `proposed` is sound, whatever it names. With no `classes`, any will do.
    """
    for veto in map(squeezed, vetoes):
        if any(map(vetoing([veto]), proposed)):
            continue
        verb, *words = veto.split() or [""]
        if not any(
            name.startswith(verb.partition("*")[0]) if "*" in verb else verb == name for name in VERBS
        ):
            raise SlsError(
                f"the veto `{veto}` can match nothing: a key begins with one of {', '.join(VERBS)}"
            )
        has_wildcard = len(fixed_parts(veto)) > 1
        if not has_wildcard and (not words or (verb == "add" and words[1:2] != ["->"])):
            raise SlsError(
                f"the veto `{veto}` can match nothing: a key is like `add np -> np pp` or `add np -> *`"
            )
        named = _QUOTED.sub('"', veto).split()[1:] if verb in _NAMING else []
        for name in (word.strip("[]") for word in named):
            is_name = name not in ("->", "at", "_JOIN") and not {"*", '"'} & set(name)
            if classes and is_name and name not in classes:
                raise SlsError(f"the veto `{veto}` can match nothing: the grammar has no class {name}")
