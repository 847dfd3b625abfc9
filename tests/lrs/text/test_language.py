from pathlib import Path

import click
import pytest

import lrs
from lrs.text.language import language_code, lower_case
from sls.cli import COMMANDS, cli

TURKISH = "İki kuş uçtu .\niki kuş kondu .\nIslak kuş uçtu .\nıslak kuş kondu .\n"
GRAMMAR = 'start: ("iki" | "ıslak") "kuş" ("uçtu" | "kondu") "."\n'


@pytest.mark.parametrize("tag", ["de", "DE", "de-AT", "de_CH", "deu"])
def test_a_language_has_one_code(tag):
    assert language_code(tag) == "de"


def test_a_name_is_no_code(sls):
    outcome = sls("words", "--text", "a.txt", "--language", "german")
    assert outcome.status == 2
    assert "'german' is no language code" in outcome.err


def test_capital_i_goes_by_the_language():
    assert [lower_case(code)("İKI") for code in ("tr", "en", None)] == ["ikı", "iki", "iki"]


def test_sentence_ends_go_by_the_language():
    assert len(lrs.sentences_of("Er kam am 3. Mai zurück. Es regnete.", "deu")) == 2


def test_every_command_that_reads_text_takes_a_language():
    for name in COMMANDS:
        options = {one.name for one in cli.get_command(None, name).params if isinstance(one, click.Option)}
        assert "language" in options or "text" not in options, name


@pytest.mark.parametrize("way", [("--language", "tr"), ("--config", "settings.yaml")])
def test_turkish_words_are_one_type_in_either_case(sls, way):
    Path("t.tok").write_text(TURKISH, "utf-8")
    Path("g.lark").write_text(GRAMMAR, "utf-8")
    Path("settings.yaml").write_text("language: tur\n")
    [found] = sls("words", "--text", "t.tok", "--bits", 1, "--json", *way).records
    types = {word for members in found["members"].values() for word in members}
    assert types == {"iki", "ıslak", "kuş", "uçtu", "kondu", "."}
    given = "--grammar", "g.lark", "--text", "t.tok", "--no-guess", "--json"
    assert [record["parses"] for record in sls("parse", *given, *way).records] == [1, 1, 1, 1]
    assert sls("evaluate", *given, *way).records[0]["coverage"] == 1
    assert sls("evaluate", *given).records[0]["coverage"] == 0.75
