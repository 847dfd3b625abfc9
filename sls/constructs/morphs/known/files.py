"""The files that hold known words: lists of cuts, and interlinear text."""

import re
from collections.abc import Sequence
from pathlib import Path

from lrs.text.decoding import extension, open_text, own_encoding
from lrs.text.sentence import Sentence
from sls.constructs.morphs.files import read_cuts
from sls.constructs.morphs.knowledge import Analysis
from sls.constructs.morphs.known.flextext import flextext_of, read_flextext
from sls.constructs.morphs.known.interlinear import Interlinear
from sls.constructs.morphs.known.toolbox import is_toolbox, read_toolbox, toolbox_of
from sls.errors import SlsError

FLEXTEXT = ".flextext"


def read_interlinear(path: str | Path, encoding: str | None = None) -> Interlinear | None:
    """A file with Toolbox's markers, FLEx's XML or Morfessor's annotations. None if it is anything else."""
    if not Path(path).is_file():
        return None
    text = open_text(path, own_encoding(path, encoding))
    if extension(path) == FLEXTEXT or "<interlinear-text" in text.head[:2000]:
        return read_flextext("".join(text.lines), text.name)
    if is_toolbox(text.head):
        return read_toolbox(list(text.lines))
    first = [_annotation(line) for line in text.head.split("\n") if _is_entry(line)]
    if not (all(first) and any(one and len(one.morphs) > 1 for one in first)):
        return None
    sentences, known = [], []
    for number, line in enumerate(text.lines, 1):
        if _is_entry(line):
            if not (analysis := _annotation(line)):
                raise SlsError(
                    f"{path}:{number}: expected a word and its morphs, and found {line.strip()[:40]!r}"
                )
            sentences.append(Sentence((analysis.word,), number))
            known.append(analysis)
    return toolbox_of(sentences)._replace(sentences=sentences, known=known)


def read_known(path: str | Path, encoding: str | None = None) -> Interlinear:
    """Any of those, or lines of `word TAB morphs`."""
    found = read_interlinear(path, encoding)
    if not found:
        cuts = read_cuts(path, encoding)
        sentences = [Sentence((word,), number) for number, word, _ in cuts]
        found = toolbox_of(sentences)._replace(known=[Analysis(*cut[1:]) for cut in cuts])
    if not found.known:
        raise SlsError(f"{path}: no word of it is cut into morphs; give plain text as --text")
    return found


def interlinear_of(sentences: Sequence[Sentence], path: str | Path, language: str | None) -> Interlinear:
    """Plain text, in the format that a file of this name has."""
    return flextext_of(sentences, language) if extension(path) == FLEXTEXT else toolbox_of(sentences)


def _is_entry(line: str) -> bool:
    return bool(line.strip()) and not line.startswith("#")


def _annotation(line: str) -> Analysis | None:
    """`word morph morph`, with any other analyses after commas. The first is taken."""
    word, *morphs = re.split(r"(?<=\S),\s", line)[0].split()
    are_cells = '"\t"' in line  # A spreadsheet's quotation marks are no part of the word.
    return Analysis(word, tuple(morphs)) if "".join(morphs) == word and not are_cells else None
