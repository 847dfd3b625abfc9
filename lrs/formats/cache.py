"""Grammars that have been read before, as JSON in the user's cache folder. Losing it costs only time."""

import hashlib
import json
import os
from contextlib import suppress
from functools import cache
from itertools import repeat
from pathlib import Path

from lrs.decoding import read_text
from lrs.errors import LrsError
from lrs.grammar import JOIN, Class, Grammar, Pattern, Rule, Source, Symbol, Word

_KEPT_FILES = 32


def cached(source: Source) -> Grammar | None:
    """The grammar that this very text came to, if the files that it imports have not changed since."""
    try:
        stored = json.loads(_path(source).read_bytes())
        for file, digest in stored["imports"].items():
            if _digest(read_text(Path(source.name).parent / file)) != digest:
                return None
        symbols = [_decoded(symbol) for symbol in stored["symbols"]]
        rights = [tuple([symbols[index] for index in right]) for right in stored["rights"]]
        classes = tuple(Class(*entry[:2], tuple(entry[2]), *entry[3:]) for entry in stored["classes"])  # type: ignore[call-arg]
        lefts, right_indices, shares, lines, superscripts, aliases = stored["rules"]
        fields = zip(
            range(1, len(lefts) + 1),
            map([entry.name for entry in classes].__getitem__, lefts),
            map(rights.__getitem__, right_indices),
            *(shares, shares, lines, map(tuple, superscripts), aliases),
            strict=True,
        )
        rules = tuple(map(tuple.__new__, repeat(Rule), fields))
        return Grammar(
            stored["start"], classes, rules, len(rules), len(classes), source, tuple(stored["notices"])
        )
    except (OSError, LrsError, ValueError, LookupError, TypeError, RuntimeError):
        return None


def remember(grammar: Grammar, source: Source, imports: dict[str, str]) -> None:
    """Keep a grammar that has just been read, and drop the oldest."""
    _, lefts, rights, shares, _, lines, superscripts, aliases = zip(*grammar.rules, strict=True)
    right_index = {right: index for index, right in enumerate(dict.fromkeys(rights))}
    symbols: dict[Symbol, int] = {}
    stored = {
        "imports": {file: _digest(text) for file, text in imports.items()},
        "start": grammar.start,
        "notices": grammar.notices,
        "classes": grammar.classes,
        "rights": [[symbols.setdefault(symbol, len(symbols)) for symbol in right] for right in right_index],
        "symbols": [None if symbol is JOIN else symbol for symbol in symbols],
        "rules": [
            list(map(grammar.class_index.__getitem__, lefts)),
            list(map(right_index.__getitem__, rights)),
            *(shares, lines, superscripts, aliases),
        ],
    }
    with suppress(OSError, RuntimeError):
        path = _path(source)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_text(json.dumps(stored, separators=(",", ":"), check_circular=False))
        draft.replace(path)
        for old in sorted(path.parent.iterdir(), key=os.path.getmtime)[:-_KEPT_FILES]:
            old.unlink()


def _decoded(symbol: str | list | None) -> Symbol:
    if isinstance(symbol, list):
        return Word(*symbol) if isinstance(symbol[1], bool) else Pattern(*symbol)
    return JOIN if symbol is None else symbol


def _path(source: Source) -> Path:
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sls1965" / "grammars"
    return folder / f"{_digest(_reader_version(), source.format, source.name, source.text)}.json"


@cache
def _reader_version() -> str:
    """Changes whenever the code that reads grammars does, ours or Lark's."""
    from importlib.util import find_spec

    here, lark = Path(__file__).parent, find_spec("lark")
    files = [*sorted(here.glob("*.py")), here.parent / "grammar.py", here.parent / "limits.py"]
    files += [Path(lark.origin)] if lark and lark.origin else []
    return _digest(*(file.read_text("utf-8") for file in files))


def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="surrogatepass")).hexdigest()
