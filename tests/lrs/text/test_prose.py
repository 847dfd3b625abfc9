import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrs import sentences_of, tokenize


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I can't, won't and cannot.", "I ca n't , wo n't and can not ."),
        ("John’s dogs’ bowls shouldn’t’ve", "John 's dogs ' bowls should n't 've"),
        ("do n't split John 's tokens again .", "do n't split John 's tokens again ."),
        ("Mr. Li paid $1,000.50 (5%) at 3:30--really!", "Mr. Li paid $ 1,000.50 ( 5 % ) at 3:30 -- really !"),
        ('He said, "a well-known AT&T owl."', 'He said , " a well-known AT&T owl . "'),
        ("'Good day' said O'Neill in the U.S.", "' Good day ' said O'Neill in the U.S. ."),
        (
            "See https://example.org/a?b=1, or me@example.org...",
            "See https://example.org/a?b=1 , or me@example.org ...",
        ),
        ("k'ab' q'an 'olelo l'homme Ankara'da", "k'ab' q'an 'olelo l'homme Ankara'da"),
        ("¿Qué? «да» हिन्दी। می\u200cروم 👩\u200d🔬", "¿ Qué ? « да » हिन्दी । می\u200cروم 👩\u200d🔬"),
        ("=====*** a*b", "===== *** a * b"),
        ("soft\u00adhyphen no\u00a0break", "softhyphen no break"),
    ],
)
def test_tokens(text, tokens):
    assert tokenize(text) == tuple(tokens.split())


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_case_16_marks_stay_on_their_words(form):
    assert tokenize(unicodedata.normalize(form, "ɔ́kɔ̀, q'an é.")) == ("ɔ́kɔ̀", ",", "q'an", "\u00e9", ".")


@given(st.text("ab A1'\"-,!?()/@é\n"))
def test_no_character_is_lost_or_added(text):
    assert "".join(token for sentence in sentences_of(text) for token in sentence.tokens) == "".join(
        text.split()
    )


def test_sentences_know_their_lines_across_wrapping_and_inside_speech():
    text = 'A title\n\nDr. Li came, e.g.\nby bus. "Is it?"\nhe said. "It is. Go\nhome." Then\r\nhe left.'
    assert [(sentence.line, " ".join(sentence.tokens)) for sentence in sentences_of(text)] == [
        (1, "A title"),
        (3, "Dr. Li came , e.g. by bus ."),
        (4, '" Is it ? " he said .'),
        (5, '" It is .'),
        (5, 'Go home . "'),
        (6, "Then he left ."),
    ]


@pytest.mark.parametrize("count", [2, 5000])
def test_lines_with_no_stop_among_them_are_a_sentence_each(count):
    sentences = sentences_of("owls hunt 3.5 mice\n" * count + "\nThis is what\nthey said:")
    assert [sentence.line for sentence in sentences] == [*range(1, count + 1), count + 2]


@pytest.mark.parametrize("width", [1, 30, 72])
def test_wrapping_changes_no_sentence(width):
    text = (
        'Mr. J. Li saw 3.5 owls, i.e. many (one. Two.) at 5 p.m. today. "Why?" he asked. Yahoo! No. 5 won. '
        * 300
    )
    wrapped = textwrap.fill(text, width, break_long_words=False)
    assert [each.tokens for each in sentences_of(wrapped)] == [each.tokens for each in sentences_of(text)]


def written(text, language=None):
    return [" ".join(sentence.tokens) for sentence in sentences_of(text, language)]


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        (None, ["Call me.", "Jo was ill.", "Al said no.", "Émile likes art.", "I did too."]),
        (None, ["See no. 5 and fig. B2 in Smith vs. Jones.", "Mr. Li agreed."]),
        (None, ["Buy: 1. tea, 2. milk and 12. eggs.", "It cost 15.", "We paid in 1990.", "then we left."]),
        (None, ["1. Boil the water.", "2. Pour it."]),
        ("de", ["Ihr 3. Kind kam am 12. Juni.", "Sie war 31.", "Dann zog sie um."]),
        ("tr", ["Dedem 2. Dünya Savaşı'nı gördü.", "Sonra döndü."]),
        (None, ["Նա քնեց։", "Ես կարդացի։"]),
        (None, ["وہ آیا۔", "میں گیا۔"]),
        ("el", ["Πού είσαι;", "Εδώ είμαι."]),
    ],
)
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_where_sentences_end(language, sentences, gap):
    assert written(gap.join(sentences), language) == [" ".join(tokenize(one)) for one in sentences]


@pytest.mark.parametrize(
    "lines",
    [
        ["tea cools", "Dr. Li pours it", "cups break"],
        ["the tea cools", "does it cool?", "the cup breaks", "it broke"][::-1],
        [
            "It rained.",
            "We left.",
            "Nobody came to the door of the old mill.",
            "Dear Jo,",
            "Thanks",
            "ok then.",
        ],
        ["The Mill", "It had rained on the old mill for a week when the miller came home at last."],
        ["Bring these:", "- a tent for two", "- Some rope", "- a map."],
    ],
)
def test_a_line_that_was_not_wrapped_ends_its_sentence(lines):
    assert [sentence.line for sentence in sentences_of("\n".join(lines))] == [*range(1, len(lines) + 1)]


@pytest.mark.parametrize("ending", ["", ".", '."'])
def test_a_wrapped_paragraph_is_one_sentence_with_or_without_its_stop(ending):
    text = "It rained.\nWe left.\nThey came.\nAll slept.\n\n" + textwrap.fill(
        "and so Jo Li went on " * 12, 60
    )
    assert len(sentences_of(text + ending)) == 5


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_single_quotation_mark_may_close_in_a_later_sentence(gap):
    assert written(f"He said 'stop.{gap}Look up.'") == ["He said ' stop .", "Look up . '"]
    assert written(f"And 'tis late.{gap}Say 'no.'") == ["And 'tis late .", "Say ' no . '"]


def test_raw_lines_of_web_text_stay_apart(corpora):
    conllu = (corpora / "ud" / "en_ewt-ud-dev.conllu").read_text("utf-8")
    lines = [line[9:] for line in conllu.splitlines() if line.startswith("# text = ")]
    sentences = sentences_of("\n".join(lines))
    assert len({sentence.line for sentence in sentences}) > 0.99 * len(lines) > 0.98 * len(sentences)
