"""Word classes against the tags of a text."""

from collections.abc import Iterable, Iterator, Mapping

from acs.tags.scores import ClassScores, class_scores
from lrs.text.language import lower_case
from lrs.text.sentence import Sentence
from sls.errors import SlsError


def score_classes(classes: Mapping[str, str], sentences: Iterable[Sentence]) -> ClassScores:
    """Score each word's class, or path, per token. A word with none as it stands is taken in lower case."""

    def tagged() -> Iterator[tuple[str, str]]:
        for sentence in sentences:
            if sentence.tags is None:
                raise SlsError(
                    f"line {sentence.line} has no tags: scores need .tagged or .conllu text, or trees"
                )
            for token, tag in zip(sentence.tokens, sentence.tags, strict=True):
                yield token if token in classes else lower_case(sentence.language)(token), tag

    return class_scores(classes, tagged())
