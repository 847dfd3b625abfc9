import json
from pathlib import Path

import pytest

from sls.constructs.morphs.files import read_lexicon, read_predictions, read_segmentation
from sls.errors import SlsError


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffcats\tcat s\r\n\r\nwalked\twalk ed\t100\r\n",
        '"cats"\t"cat s"\n"walked"\t"walk ed"\n',
        '"cats","cat s"\n"walked","walk ed"\n',
        "cats;cat s;1\nwalked;walk ed;2\n",
        "word,morphs\ncats, cat s\nwalked, walk ed\n",
        "My list\t\n\t\nWord\tSegmentation\ncats\tcat s\nwalked\twalk ed\n",
        "cat s\nwalk ed\n",
    ],
)
def test_a_segmentation_is_read_however_it_was_saved(tmp_path, text):
    (tmp_path / "m.tsv").write_bytes(text.encode())
    assert read_segmentation(tmp_path / "m.tsv") == [("cat", "s"), ("walk", "ed")]


def test_quotes_and_commas_can_be_letters(tmp_path):
    (tmp_path / "m.tsv").write_text('"so"\t" so "\nNew York\tNew York\n')
    assert read_predictions(tmp_path / "m.tsv") == {'"so"': ('"', "so", '"'), "New York": ("New", "York")}
    (tmp_path / "m.tsv").write_text("ha , ha\nso it is\nyes\n")
    assert read_segmentation(tmp_path / "m.tsv")[0] == ("ha", ",", "ha")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cat s\tcats\n", ":1: expected .* in that order"),
        ("cat s,cats\n", ":1: expected .* in that order"),
        ("My list\ncats\tcat s\n", ":1: expected .* 'My list'"),
        ("studies\tstudy s\ncats\tcat s\n", ":1: expected"),
        ("cats\tcat s\ncats\tcat s\ncats\tca ts\n", ":3: 'cats' is already cut as 'cat s'"),
        ("word\tmorphs\n", "lists no words"),
    ],
)
def test_a_doubtful_segmentation_is_refused_at_its_line(tmp_path, text, cause):
    (tmp_path / "m.tsv").write_text(text)
    with pytest.raises(SlsError, match=cause):
        read_predictions(tmp_path / "m.tsv")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"words": {"": []}}, "do not agree"),
        ({"version": "1"}, "not a lexicon"),
        ({"version": 3}, "later release"),
    ],
)
def test_a_damaged_lexicon_is_told_from_a_newer_one(sls, change, cause):
    Path("words.tok").write_text("cats dogs")
    sls("morphs", "--text", "words.tok", "--save", "m.json")
    Path("m.json").write_text(json.dumps(json.loads(Path("m.json").read_text()) | change))
    with pytest.raises(SlsError, match=cause):
        read_lexicon("m.json")
