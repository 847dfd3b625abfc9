"""The grammar files of a run. None is replaced unless it could be got back."""

from __future__ import annotations

from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ims.records import Run
from lrs.grammar import Grammar
from lrs.text.writing import write_atomically
from sls.commands import inputs
from sls.commands.output import say
from sls.commands.writing import check_outputs
from sls.errors import SlsError

if TYPE_CHECKING:
    from ims.store import Store


class GrammarFile(NamedTuple):
    """The grammar that was named."""

    path: Path
    content: bytes
    grammar: Grammar | None
    """None if the run that is resumed has read or written these very bytes."""


def grammar_file(
    store: Store, resumed: Run | None, name: str, start: str | None, encoding: str | None
) -> GrammarFile:
    """The file is not read again if it is a version of the run."""
    path = inputs.grammar_path(name)
    if resumed and not start and path.is_file():
        with store.reading() as reader:
            if version := reader.version_in(resumed.number, content := path.read_bytes()):
                say(f"{name} is version {version} of run {resumed.number}, which goes on from its last.")
                return GrammarFile(path, content, None)
    content = path.read_bytes() if path.is_file() else b""
    return GrammarFile(path, content, inputs.load_grammar(name, start, encoding))


def text_label(path: str) -> str:
    """A bundled text goes by its name alone, wherever the package is installed."""
    from sls.bench.bundled import BUNDLED

    return Path(path).name if Path(path).parent == BUNDLED else path


def keep_source(store: Store, file: GrammarFile | None, version: int | None) -> None:
    """Keep the bytes that a version was read from."""
    from ims.records import File
    from lrs.formats import format_of

    if file and file.content and version:
        with store.writing() as writer:
            writer.add_file(
                version, File(text_label(str(file.path)), format_of(file.path, to_read=True), file.content)
            )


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
