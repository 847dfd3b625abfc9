"""All that the workbench was started with. It touches no other file."""

from collections.abc import Iterator
from typing import NamedTuple

from ims.records import File
from ims.store import Store
from lrs.formats import format_of
from lrs.grammar import Grammar, Source
from lrs.text.decoding import own_encoding
from lrs.text.readers import read_sentences
from lrs.text.sentence import Sentence
from sls.settings import Settings
from sls.suites.reading import Item, items_of
from sls.workbench.documents import Document


class Project(NamedTuple):
    """A job's process gets a copy."""

    grammar: Document
    suite: Document
    corrections: Document
    texts: tuple[str, ...]
    store: str
    settings: Settings
    start: str | None = None
    text_format: str | None = None
    encoding: str | None = None

    def open_store(self) -> Store:
        """A store belongs to one thread."""
        return Store(self.store)

    def source(self, text: str) -> Source:
        """A text in the grammar's place."""
        return Source(text, format_of(self.grammar.path, to_read=True), str(self.grammar.path))

    def file(self, content: bytes) -> File:
        """The same, as the store keeps it."""
        _, format, name = self.source("")
        return File(name, format, content)

    def sentences(self) -> dict[str, Iterator[Sentence]]:
        """Each text, as its file is now."""
        how = self.text_format, self.encoding, self.settings.language
        return {path: read_sentences(path, *how) for path in self.texts}

    def corrected(self) -> list[Sentence]:
        """The sentences whose trees the user has chosen."""
        if not self.corrections.text().strip():
            return []
        path = self.corrections.path
        return list(read_sentences(path, "trees", own_encoding(path, self.encoding), self.settings.language))

    def items(self, grammar: Grammar, text: str | None = None) -> list[Item]:
        """Those of the suite, or of a text in its place. There may be none yet."""
        lines = (self.suite.text() if text is None else text).split("\n")
        if all(line.strip()[:1] in "#" for line in lines):
            return []
        return items_of(enumerate(lines, 1), grammar, str(self.suite.path))
