"""The ways to read one token: as it is written, in another case, and by the grammar's fallbacks."""

from lrs.analysis.lexicon import Lexicon
from lrs.analysis.words import LITERALS_ONLY, WordAnalysis
from lrs.text.language import lower_case
from lrs.trees.brackets import treebank_spellings

DOUBT = 2.0**-10
"""What a fallback weighs beside a listing, for a word that the loop has listed."""

Layer = tuple[int, float, bool]
"""A string of the forest that a token may be read as, what the grammar's own distribution charges for doubt,
and whether a first try withholds it. Each symbol goes by the first layer that has it."""


class Layering:
    """Grows the forest of a text's `words`."""

    def __init__(self, lexicon: Lexicon, language: str | None, falls_back: bool) -> None:
        self.words, self._lexicon = WordAnalysis(lexicon), lexicon
        self._lower, self._falls_back = lower_case(language), falls_back
        self.unlisted: set[tuple[str, bool]] = set()
        """The forms that only a guess or a fallback pattern can take."""

    def layers(self, text: str, initial: bool, is_run: bool = False) -> list[Layer]:
        """As written; then in lower case, if it begins the sentence or is not known; then by fallbacks.

        The lower case of a first word that the grammar lists with its capital is withheld.
        """
        word, lexicon = self.words.word, self._lexicon
        priority, lowered = LITERALS_ONLY if is_run else 0, self._lower(text)
        known = word(text, priority)
        found = [(known, 1.0, False)] if known else []
        if known and not is_run and lexicon.found_words and lexicon.was_found(text):
            found += self._by_fallbacks([text], DOUBT)
        if known and text == lowered:
            return found
        variants = [] if text == lowered else list(dict.fromkeys([lowered[0] + text[1:], lowered]))
        if variants and (initial or not known):
            is_listed = bool(known and word(text, LITERALS_ONLY))
            found += self._any_of(variants, priority if initial else LITERALS_ONLY, withheld=is_listed)
        if known or is_run:
            return found
        if not found:
            if not text.isalnum() and (found := self._any_of(treebank_spellings(text), LITERALS_ONLY)):
                return found  # Treebanks write a bracket as -LRB-.
            self.unlisted.add((text, initial))
        spellings = [text, lowered] if initial and variants and not found else [text]
        # A capital says nothing at the start of a sentence, so a learned lexicon's word comes first.
        if len(spellings) > 1 and lexicon.found_words:
            found += self._by_fallbacks([lowered], 1.0)
        found += self._by_fallbacks(spellings, DOUBT if found and initial and lexicon.found_words else 1.0)
        if variants and found and lexicon.found_words and lexicon.was_found(lowered):
            found += self._by_fallbacks([lowered], DOUBT)
        for level in [0, *lexicon.fallbacks * self._falls_back] if variants and not found else ():
            found = found or self._any_of([lowered], level)
        return found

    def _any_of(
        self, spellings: list[str], priority: float, doubt: float = 1.0, withheld: bool = False
    ) -> list[Layer]:
        word = self.words.word
        return [(string, doubt, withheld) for text in spellings if (string := word(text, priority))]

    def _by_fallbacks(self, spellings: list[str], doubt: float) -> list[Layer]:
        """By the highest that take any of the spellings."""
        for level in self._lexicon.levels(spellings) if self._falls_back else ():
            if found := self._any_of(spellings, level, doubt):
                return found
        return []
