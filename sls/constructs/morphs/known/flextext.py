"""Interlinear text as FieldWorks Language Explorer exports it: `.flextext`."""

import copy
from collections.abc import Iterable, Mapping
from functools import partial
from xml.etree.ElementTree import Element, ParseError, SubElement, fromstring, indent, tostring

from lrs.text.sentence import Sentence
from lrs.trees.scores import is_punctuation
from sls.constructs.morphs.knowledge import Analysis
from sls.constructs.morphs.known.interlinear import BOUNDARIES, Interlinear, bare
from sls.errors import SlsError

_GUESSES = "guess", "guessByStatisticalAnalysis"
"""The status of an analysis that nobody has approved."""


def read_flextext(text: str, name: str) -> Interlinear:
    """Each phrase is a sentence, and its number stands for a line."""
    try:
        document = fromstring(text.lstrip())
    except ParseError as error:
        raise SlsError(f"{name}: this is not well-formed XML ({error})") from None
    return _interlinear(document)


def flextext_of(sentences: Iterable[Sentence], language: str | None = None) -> Interlinear:
    """Plain text as one paragraph."""
    document = phrases = Element("document", version="2")
    for tag in ("interlinear-text", "paragraphs", "paragraph", "phrases"):
        phrases = SubElement(phrases, tag)
    for sentence in sentences:
        words = SubElement(SubElement(phrases, "phrase"), "words")
        for token in sentence.tokens:
            kind = "punct" if is_punctuation(token) else "txt"
            SubElement(SubElement(words, "word"), "item", type=kind, lang=language or "und").text = token
    return _interlinear(document)


def _interlinear(document: Element) -> Interlinear:
    sentences, known = [], []
    for number, phrase in enumerate(document.iter("words"), 1):
        words = [word for word in phrase.findall("word") if _item(word, "txt")]
        sentences += [Sentence(tuple(_item(word, "txt") for word in words), number)] if words else []
        for word in words:
            analysis = word.find("morphemes")
            if analysis is not None and analysis.get("analysisStatus") not in _GUESSES:
                morphs = analysis.findall("morph")
                forms = tuple(_item(morph, "txt").strip(BOUNDARIES + "*") for morph in morphs)
                if forms and all(forms):
                    known.append(Analysis(_item(word, "txt"), forms, tuple(_item(m, "gls") for m in morphs)))
    return Interlinear(sentences, known, partial(_filled, document), is_xml=True)


def _item(element: Element, kind: str) -> str:
    return " ".join(element.findtext(f"item[@type='{kind}']", "").split())


def _filled(original: Element, analyses: Mapping[str, Analysis]) -> str:
    document = copy.deepcopy(original)
    gloss = document.find(".//morph/item[@type='gls']")
    gloss_language = "en" if gloss is None else gloss.get("lang", "en")
    for word in document.findall(".//words/word"):
        written = word.find("item[@type='txt']")
        if written is None or not _item(word, "txt") or word.find("morphemes/morph") is not None:
            continue
        for empty in word.findall("morphemes"):
            word.remove(empty)
        morphemes = Element("morphemes", analysisStatus=_GUESSES[0])
        word.insert(list(word).index(written) + 1, morphemes)
        for form, meaning, role in bare(analyses[_item(word, "txt")]):
            morph = SubElement(morphemes, "morph", {"type": role} if role else {})
            marked = {"prefix": f"{form}-", "suffix": f"-{form}"}.get(role, form)
            SubElement(morph, "item", type="txt", lang=written.get("lang", "und")).text = marked
            if meaning:
                SubElement(morph, "item", type="gls", lang=gloss_language).text = meaning
    indent(document)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(document, "unicode")}\n'
