from pathlib import Path

import lark
import pytest

from lrs import Parser, Sentence
from lrs.formats import read_grammar
from lrs.grammar import Word
from lrs.text import read_sentences
from lrs.trees.scores import right_branching, unlabelled_score
from lrs.trees.tree import leaves
from sls import SlsError, evaluate, starting_grammar
from sls.loop.slices import slices
from sls.loop.text_bench import shuffled
from sls.settings.reading import read_settings
from tests.planted_text import as_lines, planted

TEXT = [Sentence((*words, ".")) for words in planted(1500)]


def constituents(tree):
    yield " ".join(leaves(tree))
    for child in tree.children:
        if not isinstance(child, str):
            yield from constituents(child)


@pytest.mark.parametrize("classes", ["tags", "syntagma"])
def test_new_sentences_parse_into_chunks_and_nonsense_does_not(classes):
    settings = read_settings(bootstrap={"classes": classes}, syntagma={"parameters": {"deviations": 2}})
    parser = Parser(starting_grammar(TEXT, settings))
    found = set(constituents(parser.parse("the owl hunted near a vole in this barn .").tree))
    assert {"the owl", "a vole", "in this barn", "hunted near a vole in this barn"} <= found
    assert not parser.parse("owl the hunted near a vole .").trees
    assert not parser.parse("the owl hunted near a vole in .").trees


def test_left_branching_mirrors_the_trees():
    mirrored = [Sentence(sentence.tokens[::-1]) for sentence in TEXT]
    parser = Parser(starting_grammar(mirrored, read_settings(bootstrap={"branching": "left"})))
    assert {"owl the", "vole a near hunted"} <= set(
        constituents(parser.parse(Sentence((".", "vole", "a", "near", "hunted", "owl", "the"))).tree)
    )


def test_words_seen_once_stand_for_unknown_ones_and_held_out_text_is_not_read():
    nouns = [a + b + "t" for a in "bcdfgh" for b in "aeiou"]
    text = TEXT + [Sentence(("the", noun, "hunted", "near", "a", "vole", ".")) for noun in nouns]
    held = Sentence(
        next(t for n in range(99) if slices([Sentence(t := ("a", "kite", "kite", str(n)))]).held_out)
    )
    grammar = starting_grammar([*text, held, held], read_settings(bootstrap={"bits": 2}))
    assert not {Word(word) for word in [*nouns, "kite"]} & {rule.right[0] for rule in grammar.rules}
    parser = Parser(grammar, guess=False, fallbacks=True)
    assert parser.parse("the zebra hunted near a vole .").trees
    assert not parser.parse("zebra owl hunted near a vole .").trees


def test_a_text_without_words_or_classes_is_refused():
    with pytest.raises(SlsError, match="no words"):
        starting_grammar([Sentence(("!", "?"))])
    with pytest.raises(SlsError, match="Syntagma found no class"):
        starting_grammar(TEXT[:3], read_settings(bootstrap={"classes": "syntagma"}))


def test_cycle_needs_no_grammar(sls):
    Path("text.tok").write_text(as_lines(planted(200)))
    assert sls("cycle", "--text", "text.tok", "--cycles", 1, "--out", "g.lark").status == 0
    lark.Lark(Path("g.lark").read_text())
    assert all(Parser(read_grammar("g.lark")).parse(words).trees for words in planted(3, seed=9))


def test_real_text_is_covered_and_beats_right_branching(corpora):
    text = list(read_sentences(corpora / "masc/train.mrg"))
    held = slices(text).held_out
    parser = Parser(starting_grammar([Sentence(one.tokens) for one in text]))
    trees = [found.tree if found.trees else None for found in parser.parse_all(held, totals=False)]
    gold = [sentence.tree for sentence in held]
    assert sum(tree is not None for tree in trees) >= 0.9 * len(held)
    baseline = unlabelled_score(gold, [right_branching(s.tokens) for s in held])
    assert unlabelled_score(gold, trees).f1 > baseline.f1 + 15
    assert sum(bool(found.trees) for found in parser.parse_all(shuffled(held, 0), totals=False)) < 0.3 * len(
        held
    )


def test_turkish_beats_left_branching_by_far(corpora):
    text = list(read_sentences(corpora / "ud/tr_imst-ud-train.conllu"))
    parts = slices(text)
    found = evaluate(starting_grammar([one.tokens for one in text]), parts.validation + parts.held_out)
    assert found.trees.unlabelled.f1 > 40 > found.trees.left_branching.f1 + 10
    assert found.score.coverage_without_guesses > 0.6
