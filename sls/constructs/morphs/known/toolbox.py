r"""Interlinear text with Toolbox's markers: `\t` or `\tx`, `\m` or `\mb`, and `\g`, `\ge` or `\gl`."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from lrs.text.sentence import Sentence
from sls.constructs.morphs.knowledge import Analysis
from sls.constructs.morphs.known.interlinear import BOUNDARIES, Interlinear, bare

UNKNOWN = "***"
"""Toolbox's own mark for a gloss that it lacks."""
_TIERS = ("t", "tx", "txt"), ("m", "mb", "mr"), ("g", "ge", "gl")
_TEXT, _MORPHS, _GLOSSES = range(3)
_FIELD = re.compile(r"\\(\S+)[^\S\r\n]?(.*)")
_BOUNDARY = re.compile(rf"[{BOUNDARIES}\s]+")
_APOSTROPHES = "'’"

Bundle = dict[int, tuple[int, str, str]]
"""The tiers of one line of text: for each, its index in the file, its marker and its content."""


def is_toolbox(head: str) -> bool:
    """Whether some line has the marker of text."""
    return bool(re.search(rf"^\\(?:{'|'.join(_TIERS[_TEXT])})[^\S\r\n]", head, re.MULTILINE))


def read_toolbox(lines: Sequence[str]) -> Interlinear:
    """Morphs may be joined by hyphens, as in the Leipzig rules, or stand in Toolbox's columns."""
    bundles = _bundles(lines)
    sentences, known, unaligned = [], list[Analysis](), []
    for bundle in bundles:
        at, _, text = bundle[_TEXT]
        sentences.append(Sentence(tuple(filter(None, map(_word, text.split()))), at + 1))
        if _content(bundle, _MORPHS):
            found = _analyses(bundle)
            known += found or ()
            unaligned += [at + 1] * (found is None)
    filled = partial(_filled, lines, bundles)
    return Interlinear([one for one in sentences if one.tokens], known, filled, tuple(unaligned))


def toolbox_of(sentences: Iterable[Sentence]) -> Interlinear:
    """Plain text as a record for each sentence."""
    return read_toolbox([line for one in sentences for line in (f"\\t {' '.join(one.tokens)}\n", "\n")])


def _bundles(lines: Sequence[str]) -> list[Bundle]:
    tiers, found = {marker: tier for tier, markers in enumerate(_TIERS) for marker in markers}, list[Bundle]()
    last = None
    for at, line in enumerate(lines):
        if field := _FIELD.match(line.rstrip()):
            last = tiers.get(field[1])
            found += [{}] if last == _TEXT else []
            if last is not None and found and last not in found[-1]:
                found[-1][last] = at, field[1], field[2]
            else:
                last = None
        elif last is not None and line.strip():  # A field goes on until the next marker.
            _, marker, content = found[-1][last]
            found[-1][last] = at, marker, f"{content} {line.strip()}"
    return found


def _content(bundle: Bundle, tier: int) -> str:
    return bundle[tier][2].rstrip() if tier in bundle else ""


def _word(token: str) -> str:
    """Without the punctuation around it. An apostrophe is a letter in many spellings."""
    marks = "".join(c for c in token if unicodedata.category(c)[0] == "P" and c not in _APOSTROPHES)
    return token.strip(marks) if any(map(str.isalnum, token)) else ""


def _analyses(bundle: Bundle) -> list[Analysis] | None:
    text = _content(bundle, _TEXT)
    words = list(filter(None, map(_word, text.split())))
    morphs, glosses = (_under(text, _content(bundle, tier)) for tier in (_MORPHS, _GLOSSES))
    if morphs is None:
        return None
    found = []
    for word, cut, glossed in zip(words, morphs, glosses or [""] * len(words), strict=True):
        pieces, meanings = (tuple(filter(None, _BOUNDARY.split(one))) for one in (_word(cut), glossed))
        meanings = tuple(gloss if gloss.strip("*?") else "" for gloss in meanings)
        if pieces and not cut.startswith("*"):  # Toolbox stars a word that it could not parse.
            found.append(Analysis(word, pieces, meanings if len(meanings) == len(pieces) else ()))
    return found


def _under(text: str, tier: str) -> list[str] | None:
    """What a tier has for each word of the text: by counting, or else by columns of letters or of bytes."""
    words = [token for token in text.split() if _word(token)]
    joined = re.sub(rf"(?<=\S)\s+(?=[{BOUNDARIES}]\S)|(?<=\S[{BOUNDARIES}])\s+", "", tier).split()
    for items in (joined, tier.split()):
        if len(items) == len(text.split()):
            return [item for item, token in zip(items, text.split(), strict=True) if _word(token)]
        if len(kept := [item for item in items if _word(item) or item == UNKNOWN]) == len(words):
            return kept
    for encoding, width in (("utf-32-le", 4), ("utf-8", 1)):
        above, below = (
            {len(line[: m.start()].encode(encoding)) // width: m[0] for m in re.finditer(r"\S+", line)}
            for line in (text, tier)
        )
        if {0, *(start for start in above if _word(above[start]))} <= above.keys() & below.keys():
            starts, columns = list(above), [""] * len(above)
            for start, item in below.items():
                columns[bisect_right(starts, start) - 1] += f" {item}"
            return [one.strip() for one, token in zip(columns, above.values(), strict=True) if _word(token)]
    return None


def _filled(lines: Sequence[str], bundles: Sequence[Bundle], analyses: Mapping[str, Analysis]) -> str:
    written = list(lines)
    end = "\r\n" if lines[0].endswith("\r\n") else "\n"
    usual = {tier: marker for bundle in bundles[::-1] for tier, (_, marker, _) in bundle.items()}
    for bundle in bundles:
        if _content(bundle, _MORPHS) or not _content(bundle, _TEXT):
            continue
        at, marker, text = bundle[_TEXT]
        words = [(token, bare(analyses[word]) if (word := _word(token)) else []) for token in text.split()]
        tiers = {
            _MORPHS: ["-".join(morph[0] for morph in morphs) or token for token, morphs in words],
            _GLOSSES: [
                "-".join(_BOUNDARY.sub(".", morph[1]) or UNKNOWN for morph in morphs) or token
                for token, morphs in words
            ],
        }
        for tier, items in tiers.items():
            line = f"\\{usual.get(tier, _TIERS[tier][len(marker) > 1])} {' '.join(items)}{end}"
            if tier not in bundle:
                written[at] += line if written[at].endswith(("\n", "\r")) else end + line
            elif not _content(bundle, tier):
                written[at := bundle[tier][0]] = line
    return "".join(written)
