from pathlib import Path

import pytest


def test_generate_gives_the_probabilities_that_parse_gives(sls):
    made = sls("generate", "--grammar", "english.lark", "-n", 30, "--max-words", 15, "--json")
    assert "listed words only" in made.err
    Path("made.tok").write_text(
        "".join(" ".join(record["tokens"]) + "\n" for record in made.records), "utf-8"
    )
    parsed = sls("parse", "--grammar", "english.lark", "--text", "made.tok", "--json").records
    assert [record["log2_prob"] for record in made.records] == [record["log2_prob"] for record in parsed]
    assert all(record["log2_prob"] >= record["tree_log2_prob"] - 1e-9 for record in made.records)


def test_generate_is_seeded(sls):
    Path("g.lark").write_text('start: word+\nword: "a" | /[0-9]+/\n')
    first, again, other = (
        sls("generate", "--grammar", "g.lark", *seed).out for seed in ([], [], ["--seed", 1])
    )
    assert first == again != other
    assert len(first.splitlines()) == 10


def test_generate_lists_a_class_and_says_when_it_runs_out(sls):
    Path("g.pcfg").write_text("s -> n 'hoot' [1]\nn -> 'owls' [0.3] | 'trains' [0.7]\n")
    outcome = sls("generate", "--grammar", "g.pcfg", "--start", "n", "--most-probable", "--trees")
    assert outcome.out == "(n trains)\n(n owls)\n"
    assert "Found 2 only" in outcome.err


def test_translate_gives_a_record_for_each_sentence(sls):
    Path("in.txt").write_text("Sie sieht sie.\n\nDer Hund sieht die Wühlmaus.\n", "utf-8")
    outcome = sls("translate", "--from", "de", "--to", "english", "--text", "in.txt", "--best", 2, "--json")
    first, second = outcome.records
    assert [found["text"] for found in first["translations"]] == ["She sees her.", "She sees them."]
    assert (second["line"], second["translations"][0]["untransferred"]) == (3, ["Wühlmaus"])
    assert "1 of 2 could not be transferred" in outcome.err


def test_a_new_language_needs_no_change_to_the_others(sls):
    Path("tiny.transfer").write_text(
        'STATEMENT: start(clause ".")\nCLAUSE: clause(verb^2 name^1 gap^3 gap^4)\n'
        'SLEEP: "cysga"\nPETER: "Pedr"\nNONE: gap()\n'
    )
    Path("tiny.lark").write_text(
        'start: clause "."\nclause: verb name gap gap\ngap:\nverb: "cysga"\nname: "Pedr"\n'
    )
    assert (
        sls("translate", "--from", "german", "--to", "tiny.transfer", "Peter schläft.").out == "Cysga Pedr.\n"
    )
    assert (
        sls("translate", "--from", "tiny.transfer", "--to", "spanish", "Cysga Pedr.").out == "Peter duerme.\n"
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("translate --from klingon --to de x", "unknown language klingon"),
        ("translate --from en --to de", "give either"),
        ("translate --from none.transfer --to de x", "none.transfer: No such file"),
        ("generate", "--grammar is needed"),
        ("generate --grammar english.lark --min-words 9 --max-words 3", "at least 9 words"),
    ],
)
def test_mistakes_are_named(sls, arguments, cause):
    outcome = sls(*arguments.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err.splitlines()[-1]
