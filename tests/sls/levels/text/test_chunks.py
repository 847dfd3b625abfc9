import numpy as np
import pytest

from benchmarks.damage import language, text
from lrs import Analyst, Corpus, Parser, Sentence
from lrs.text.corpus import as_sentences
from sls.levels.text import chunks
from sls.levels.text.chunks import Chunks


@pytest.mark.parametrize("words", [1, 150, 10**6])
@pytest.mark.limit("Words that a run analyses")
def test_chunks_add_up_to_the_whole(words, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_WORDS", words)
    grammar = language("svo")
    drawn = [each.tokens for each in as_sentences(text(grammar, 120, seed=1))]
    drawn += [("zorp", *tokens[1:]) for tokens in drawn[:9]]
    # Equal sentences share their draws only within a chunk, so these are all different.
    sentences = list(map(Sentence, dict.fromkeys(drawn)))
    analyst, parser = Analyst(1), Parser(grammar, longest=9)
    whole = analyst.statistics(parser, Corpus(sentences), 3)
    assert whole.score.skipped
    assert whole.unlisted

    chunked = Chunks(sentences)
    summed = chunked.statistics(analyst, parser, 3)
    assert summed.score == chunked.score(analyst, parser) == pytest.approx(whole.score)
    assert summed.rule_counts == pytest.approx(whole.rule_counts)
    for key, uses in whole.unlisted.items():
        assert summed.unlisted.get(key, 0) == pytest.approx(uses, abs=1e-4)
    for name in ("coincidence", "concatenation", "application"):
        for ours, theirs in zip(getattr(summed, name), getattr(whole, name), strict=True):
            np.testing.assert_allclose(ours, theirs)


def test_no_text_has_an_empty_score():
    assert not any(Chunks([]).score(Analyst(1), Parser(language("svo"))))
