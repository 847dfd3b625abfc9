"""Writing a version of a grammar to a file, without replacing anything that could not be got back."""

from __future__ import annotations

from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from lrs.text.writing import write_atomically
from sls.commands.writing import check_outputs
from sls.errors import SlsError

if TYPE_CHECKING:
    from ims.store import Store


def check_out(store: Store, out: Path | None, force: bool, to_be_kept: bytes | None = None) -> str:
    """The output's format. A file is replaced only with `force`, or if the store holds its very bytes."""
    from lrs.formats import format_of

    check_outputs(out or "GRAMMAR.runN.lark")
    if out is None:
        return "lark"
    format = format_of(out)
    if out.is_file() and not force and (old := out.read_bytes()) != to_be_kept and not _holds(store, old):
        raise SlsError(f"{out} exists, and the store has no copy of it; use another --out, or --force")
    return format


def save(store: Store, version: int, content: bytes, name: str, out: Path | None, force: bool) -> Path:
    """Write `out`, or the first free NAME.runN.lark. The store gets its copy first, in case of a kill."""
    from ims.records import File

    def target() -> Path:
        paths = (Path(f"{name}.run{number}.lark") for number in count(1))
        return out or next(path for path in paths if not path.exists() and not path.is_symlink())

    format = check_out(store, out, force, content)
    with store.writing() as writer:
        writer.add_file(version, File(str(target()), format, content))
    with store.writing():  # Under the lock, two runs that end together cannot choose the same name.
        path = target()
        write_atomically(path, content)
    return path


def _holds(store: Store, content: bytes) -> bool:
    if not store.exists():
        return False
    with store.reading() as reader:
        return reader.holds(content)
