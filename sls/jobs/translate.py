"""Translation among the bundled languages and the user's own."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from lrs.transfer import Language, Translator, read_language
from sls.errors import SlsError
from sls.files import BUNDLED

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from lrs.transfer import Translation

_CODES = {"en": "english", "de": "german", "es": "spanish"}


def bundled_languages() -> list[str]:
    """Their names."""
    return sorted(path.stem for path in (BUNDLED / "languages").glob("*.transfer"))


def language(name: str, encoding: str | None = None) -> Language:
    """The language of a `.transfer` file, or the bundled one of that name or two-letter code."""
    if Path(name).suffix.lower() == ".transfer":
        return read_language(name, encoding)
    full = _CODES.get(name.lower(), name.lower())
    if full not in bundled_languages():
        raise SlsError(f"unknown language {name}: name a .transfer file, or {', '.join(bundled_languages())}")
    return _bundled(full)


@cache
def _bundled(name: str) -> Language:
    return read_language(BUNDLED / "languages" / f"{name}.transfer")


def translate(
    sentences: Iterable[str | Sequence[str]],
    source: Language | str,
    target: Language | str,
    best: int = 1,
    method: str = "rule",
) -> Iterator[list[Translation]]:
    """The best translations of each sentence, given as a string or tokens. A lone string is prose."""
    translator = Translator(*(language(side) if isinstance(side, str) else side for side in (source, target)))
    if isinstance(sentences, str):
        from lrs.text import sentences_of

        sentences = [sentence.tokens for sentence in sentences_of(sentences)]
    return (translator.translate(sentence, best, method) for sentence in sentences)
