"""Translation among the bundled languages and the user's own."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

from lrs.semantic.fragments import substitution
from lrs.text.corpus import as_sentences
from lrs.text.sentence import Input, Sentence
from lrs.transfer import Language, Translation, Translator, read_language
from lrs.trees.tree import Tree, leaves
from sls.bench.bundled import BUNDLED
from sls.errors import SlsError

MOST_SUBSTITUTIONS = 200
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


def code_of(name: str) -> str | None:
    """The ISO code of a bundled language, by either of its names."""
    return next((code for code, full in _CODES.items() if name.lower() in (code, full)), None)


@cache
def _bundled(name: str) -> Language:
    return read_language(BUNDLED / "languages" / f"{name}.transfer")


def translate(
    sentences: Iterable[Input],
    source: Language | str,
    target: Language | str,
    best: int = 1,
    method: str = "rule",
    sememes: Iterable[Sequence[Tree]] = (),
) -> Iterator[list[Translation]]:
    """The best translations of each sentence, given as a string or tokens. A lone string is prose.

    Where a sentence cannot be transferred in full, a seme in it may give way to another of its sememe (§6 b).
    """
    translator = Translator(*(language(side) if isinstance(side, str) else side for side in (source, target)))
    variants = substitution(sememes) if sememes else None

    def translated(sentence: Sentence) -> list[Translation]:
        found = translator.translate(sentence, best, method)
        if not variants or (found and found[0].complete):
            return found
        tokens = translator.source.orthography.read(sentence.tokens)
        tree = translator.source.parser.parse(tokens, totals=False).tree
        for variant in islice(variants(tree) if tree else (), MOST_SUBSTITUTIONS):
            if (other := translator.translate(leaves(variant), best, method)) and other[0].complete:
                return other
        return found

    return map(translated, as_sentences(sentences, code_of(source) if isinstance(source, str) else None))
