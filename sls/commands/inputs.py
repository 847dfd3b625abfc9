"""The grammar, the text and the store that a command is given."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lrs.errors import LrsError
from lrs.grammar import Grammar
from lrs.native.bulk import in_bulk
from lrs.text.decoding import own_encoding
from lrs.text.sentence import Sentence
from lrs.trees.faults import Fault, sound
from sls.bench.bundled import BUNDLED
from sls.commands.output import say
from sls.errors import SlsError

if TYPE_CHECKING:
    from ims.store import Store
    from sls.settings import Settings

DEFAULT_GRAMMAR = "english.lark"
CENTER_GRAMMAR = "center.lark"
DEFAULT_TEXTS = {DEFAULT_GRAMMAR: "sample.txt", CENTER_GRAMMAR: "six-paragraphs.txt"}


class _BundledText(str):
    """The path of a text that the user did not name, and that their --format and --encoding are not about."""


def load_settings(given: dict[str, Any], **sections: dict[str, Any]) -> Settings:
    """Those of --config, under --seed, --workers, --language and the command's own options."""
    from sls.settings.reading import read_settings

    shared = {name: given.get(name) for name in ("seed", "workers", "language")}
    return read_settings(given["config"], **shared, **sections)


def is_bundled(name: str) -> bool:
    """Whether the name means a bundled file: it is bare, and the current folder has no such file."""
    return Path(name).name == name and not Path(name).exists() and (BUNDLED / name).is_file()


def grammar_path(name: str) -> Path:
    """The file that the name means."""
    return BUNDLED / name if is_bundled(name) else Path(name)


def find_grammar(name: str | None, encoding: str | None = None) -> tuple[Path, str | None]:
    """The grammar's path and encoding. Where a bundled grammar has the name, it says which one is meant."""
    if not name:
        raise SlsError(
            f"--grammar is needed: a .lark, .pcfg, .cfg or .fcfg file, or the bundled {DEFAULT_GRAMMAR}"
        )
    if is_bundled(name):
        say(f"Using the bundled {name}.")
        return BUNDLED / name, None
    if Path(name).name == name and (BUNDLED / name).is_file():
        say(f"Using {name} from the current folder, not the bundled one.")
    return Path(name), own_encoding(name, encoding)


def load_grammar(name: str | None, start: str | None = None, encoding: str | None = None) -> Grammar:
    """The grammar in the file of that name, else the bundled one. The reader's notices go to stderr."""
    from lrs.formats import read_grammar

    path, encoding = find_grammar(name, encoding)
    grammar = read_grammar(path, start, encoding)
    for notice in grammar.notices:
        say(notice)
    return grammar


def text_paths(paths: Sequence[str], grammar: str | None, default: str | None = None) -> Sequence[str]:
    """The text that was named. Only a bundled grammar has a default: its own, or else the command's."""
    if paths:
        return paths
    if grammar not in DEFAULT_TEXTS or not is_bundled(grammar):
        raise SlsError(
            f"--text is needed: only the bundled {' and '.join(DEFAULT_TEXTS)} have a default text"
        )
    name = default or DEFAULT_TEXTS[grammar]
    say(f"Using the bundled text, {name}" + (", which is not the text of 1965." if default else "."))
    return [_BundledText(BUNDLED / name)]


def phonetic_format(paths: Sequence[str]) -> str | None:
    """Phonemes come an utterance to a line: the prose reader would take some symbols for punctuation."""
    from lrs.text.readers import text_format

    return "tok" if all(text_format(path) == "prose" for path in paths) else None


def tree_format(path: str, encoding: str | None = None) -> str:
    """That of a treebank: columns if its name or its lines show them, and otherwise brackets."""
    from lrs.text.readers import text_format

    with suppress(LrsError):  # Whatever is wrong, the reader of trees will say.
        if (found := text_format(path, encoding)) in ("conllu", "conll"):
            return found
    return "trees"


def broken_handler() -> Callable[[Fault], None] | None:
    """What is told of each broken sentence, if the running command has --skip-broken."""
    context = click.get_current_context(silent=True)
    return (lambda fault: say(f"Skipped {fault}.")) if context and context.meta.get("skip_broken") else None


def stream_text(
    paths: Sequence[str], format: str | None = None, encoding: str | None = None, language: str | None = None
) -> Iterator[Sentence]:
    """The sentences of the files in turn, read as they are needed. A file with none is a mistake."""
    from lrs.text.decoding import file_name
    from lrs.text.readers import sentences_and_faults

    if not paths:
        raise SlsError("--text is needed: one file or more, or - for stdin")
    for path in paths:
        if path != "-" and not Path(path).exists():
            raise SlsError(f"{path}: No such file or directory")

    def read() -> Iterator[Sentence | Fault]:
        for path in paths:
            is_ours = isinstance(path, _BundledText)
            items = sentences_and_faults(path, *(() if is_ours else (format, encoding, language)))
            first = next(items, None)
            if first is None:
                raise SlsError(f"{file_name(path)}: the text is empty")
            yield first
            yield from items

    sentences = sound(read(), broken_handler())
    if (first := next(sentences, None)) is None:
        raise SlsError(f"{file_name(paths[0])}: no sentence of the text can be read")
    yield first
    yield from sentences


def load_text(
    paths: Sequence[str], format: str | None = None, encoding: str | None = None, language: str | None = None
) -> list[Sentence]:
    """All the sentences of the files, in order."""
    with in_bulk():
        return list(stream_text(paths, format, encoding, language))


def open_store(location: str) -> Store:
    """Refuses at once what is not a store, creates nothing yet, and says when it waits for another writer."""
    from ims.store import Store

    return Store(location, notify=say)
