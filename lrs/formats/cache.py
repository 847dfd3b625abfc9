"""Grammars that have been read before, kept in the user's cache folder. Losing it costs only time.

A file is a checksum, a line of JSON, and the rules as arrays of numbers.
"""

import hashlib
import json
import os
import sys
import zlib
from array import array
from collections import defaultdict
from contextlib import suppress
from functools import cache
from itertools import accumulate, chain, count, repeat
from operator import itemgetter
from pathlib import Path

from lrs.errors import LrsError
from lrs.grammar import JOIN, Class, Grammar, Pattern, Rule, Source, Symbol, Word
from lrs.grammar.value import LarkHabits
from lrs.text.decoding import read_text
from lrs.text.writing import write_atomically

_KEPT_FILES = 32


def cached(source: Source) -> Grammar | None:
    """The grammar that this very text came to, if the files that it imports have not changed since."""
    try:
        checksum, header, body = _path(source).read_bytes().split(b"\n", 2)
        if int(checksum) != zlib.crc32(body, zlib.crc32(header)):
            return None
        stored = json.loads(header)
        for file, digest in stored["imports"].items():
            if _digest(read_text(Path(source.name).parent / file)) != digest:
                return None
    except (OSError, LrsError, ValueError, RuntimeError):
        return None
    classes = tuple(
        Class._make(tuple(at) if type(at) is list else at for at in entry) for entry in stored["classes"]
    )
    symbols = [entry.name for entry in classes] + [_decoded(symbol) for symbol in stored["terminals"]]
    size = stored["size"]
    shares, numbers = array("d", body[: 8 * size]).tolist(), array("i", body[8 * size :]).tolist()
    lefts, lines, ends = (numbers[column * size : (column + 1) * size] for column in range(3))
    run = tuple(map(symbols.__getitem__, numbers[3 * size :]))
    rights = map(run.__getitem__, map(slice, [0, *ends], ends))
    columns = (
        count(1),
        map(symbols.__getitem__, lefts),
        rights,
        shares,
        shares,
        lines,
        repeat(()),
        repeat(None),
    )
    rules = list(map(tuple.__new__, repeat(Rule), zip(*columns, strict=False)))
    for number, superscripts, alias in stored["marked"]:
        rules[number - 1] = rules[number - 1]._replace(superscripts=tuple(superscripts), alias=alias)
    fields = stored["habits"]
    habits = fields and LarkHabits._make([*map(tuple, fields[:3]), *map(frozenset, fields[3:])])
    return Grammar(
        stored["start"], classes, tuple(rules), size, len(classes), source, tuple(stored["notices"]), habits
    )


def remember(grammar: Grammar, source: Source, imports: dict[str, str]) -> None:
    """Keep a grammar that has just been read, and drop the oldest."""
    lefts, rights, shares, lines = (list(map(itemgetter(field), grammar.rules)) for field in (1, 2, 3, 5))
    index: dict[Symbol, int] = defaultdict(count(len(grammar.classes)).__next__, grammar.class_index.items())
    numbers = [*map(index.__getitem__, lefts), *lines, *accumulate(map(len, rights))]
    numbers += map(index.__getitem__, chain.from_iterable(rights))
    stored = {
        "imports": {file: _digest(text) for file, text in imports.items()},
        "start": grammar.start,
        "notices": grammar.notices,
        "habits": grammar.habits and list(map(list, grammar.habits)),
        "classes": grammar.classes,
        "terminals": [None if symbol is JOIN else symbol for symbol in list(index)[len(grammar.classes) :]],
        "size": len(grammar.rules),
        "marked": [(rule.number, *rule[6:]) for rule in grammar.rules if rule.superscripts or rule.alias],
    }
    header, body = json.dumps(stored).encode(), array("d", shares).tobytes() + array("i", numbers).tobytes()
    with suppress(OSError, RuntimeError):
        path = _path(source)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, b"%d\n%b\n%b" % (zlib.crc32(body, zlib.crc32(header)), header, body))
        for old in sorted(path.parent.iterdir(), key=os.path.getmtime)[:-_KEPT_FILES]:
            old.unlink()


def _decoded(terminal: list | None) -> Symbol:
    if terminal is None:
        return JOIN
    return Word._make(terminal) if len(terminal) == len(Word._fields) else Pattern._make(terminal)


def _path(source: Source) -> Path:
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "sls1965" / "grammars"
    return folder / _digest(_reader_version(), sys.byteorder, *source)


@cache
def _reader_version() -> str:
    """Changes whenever the code that reads grammars does, ours or Lark's."""
    from importlib.util import find_spec

    here, lark = Path(__file__).parent, find_spec("lark")
    files = [*sorted(here.rglob("*.py")), here.parent / "grammar" / "value.py", here.parent / "limits.py"]
    files += [Path(lark.origin)] if lark and lark.origin else []
    return _digest(*(file.read_text("utf-8") for file in files))


def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="surrogatepass")).hexdigest()
