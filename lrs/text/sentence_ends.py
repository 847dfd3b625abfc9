"""Where sentences end. sentencex decides, on a copy of the text that hides what is known to mislead it."""

import re

_QUOTE = re.compile(r"""["“”„«»‹›「」『』`‘]|(?<!\w)['’]|['’](?!\w)""")
_CLOSERS = re.compile(r"""["“”«»‹›」』'’]*(?:\s[»›](?!\w))?""")
_NEXT = re.compile(r"\s*(\S?)")
_PLAIN_WORD = re.compile(
    r"(?<![\w.])(?:arc|ark|art|con|fed|fig|ill|ken|me|miss|[Nn]o|ok|OK|ore|pa|ref|rep|sec|(?<=[a-z] )I)"
    r"(?=\.\s+(?:[^\W\d_a-z][^\W\dA-Z]|[AI] ))"
)
"""English words that sentencex lists as abbreviations, where a capitalised word follows them."""
_NUMBER = re.compile(r"(?<![\w.,:/$€£-])(?:\d{1,3}|[IVX]{1,5})\.$")
_ORDINAL_BEFORE_NAME = frozenset(["tr", "hu"])
"""Many languages write 2nd as `2.`, which a small letter follows. In these, a name often does."""
_GERMAN_OPENER = re.compile(
    r"\s*(?:D(?:er|ie|as|en|em|ann|anach|och|a|ort|ies\w*|u)|E(?:r|s|in\w{0,2})|Sie|Ich|Wir|Ihr\w{0,2}|Sein\w{0,2}"
    r"|Man|Aber|Und|Auch|Als|Wenn|So|I[nm]|A[nm]|Auf|Bei|Mit|Nach|Seit|Vo[nr]|Zu[mr]?|Für|Was|Wie|Wer)\b"
)
"""German nouns have capitals, so only such a word shows that the number ended its sentence."""


def sentence_starts(passage: str, language: str | None) -> list[int]:
    """Where each sentence starts. The splitter would keep a whole speech as one, so it is shown no quotes."""
    from sentencex import get_sentence_boundaries

    shown = _PLAIN_WORD.sub(lambda word: "z" * len(word[0]), _QUOTE.sub(" ", passage).replace("\n", " "))
    starts = [0]
    for found in get_sentence_boundaries(language or "en", shown)[:-1]:
        stop = found["start_index"] + len(found["text"].rstrip())
        closers = _CLOSERS.match(passage, stop)
        assert closers
        following = _NEXT.match(passage, closers.end())
        assert following
        goes_on = following[1] in ",;:" or (closers[0] and following[1].islower())
        if not closers[0] and (number := _NUMBER.search(passage, max(stop - 6, 0), stop)):
            goes_on = goes_on or _is_ordinal(passage, starts[-1], number, following, language)
        if not goes_on and closers.end() > starts[-1]:
            starts.append(closers.end())
    return starts


def ends_sentence(passage: str, language: str | None, following: str = "then") -> bool:
    """Whether its last sentence would be over if that word came next: by default, whatever may come."""
    if len(passage) < 2 or passage[-2].isalnum():
        return False
    ending = passage[-60:]
    return sentence_starts(ending + following, language)[-1] >= len(ending) - 1


def _is_ordinal(
    passage: str, start: int, number: re.Match[str], following: re.Match[str], language: str | None
) -> bool:
    """Or the number of an item in a list."""
    before = passage[max(start, number.start() - 3) : number.start()]
    if following[1].islower() or not before.strip() or before.rstrip().endswith(":"):
        return True
    if language in ("de", "lb"):
        return not _GERMAN_OPENER.match(passage, number.end())
    return language in _ORDINAL_BEFORE_NAME
