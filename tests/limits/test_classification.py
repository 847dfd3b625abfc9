"""Classification, the store and the learners just past each limit."""

import random
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse

import acs
import sls as library
from ims import Change, Group, Step, Store
from lrs import grammar_of
from lrs.grammar import Word
from lrs.text.sentence import Sentence
from lrs.trees.tree import Tree, leaves
from sls.constructs.builder import identity_classes
from sls.constructs.morphs import morphemes
from sls.constructs.semes import inventory, units
from sls.levels.text import level
from sls.settings import Settings
from tests.grammars import grammar
from tests.treebanks import planted_treebank

limit = pytest.mark.limit


@limit("Objects in one classification")
def test_too_many_objects_or_properties():
    with pytest.raises(acs.AcsError, match="at most 20,000 objects, and there are 20,001"):
        library.clump(sparse.eye_array(20_001))
    for options in ({"transpose": True}, {"pairing": "dense"}):
        with pytest.raises(acs.AcsError, match="20,001"):
            library.clump(np.ones((3, 20_001)), **options)


@limit("K-clumps")
@pytest.mark.parametrize(("triples", "cause"), [(20, "100,000 K-clumps"), (500, "1,000,000 pairs")])
def test_too_many_k_clumps(triples, cause):
    with pytest.raises(acs.AcsError, match=f"more than {cause} .*raise it"):
        acs.threshold_clumps(1 - np.kron(np.eye(triples), np.ones((3, 3))), 1)


@limit("Pairs from binary")
def test_the_most_telling_pairs_are_kept():
    table, alone = np.random.default_rng(0).random((200, 200)), np.eye(200, dtype=bool)
    kept, every = acs.paired(table, alone, alone), acs.paired(table, alone, alone, most=10**6)
    assert len(every) > 10_000 and kept == every[:10_000]


@limit("Random starts")
@pytest.mark.parametrize(
    ("text", "cause"),
    [("random: 20001", "random"), ("experiments:\n" + "- name: a\n" * 1001, "experiments")],
    ids=["starts", "experiments"],
)
def test_too_much_work_for_a_control_file(sls, text, cause):
    Path("c.yaml").write_text(text)
    outcome = sls("clump", "t.csv", "--config", "c.yaml")
    assert outcome.status == 2 and f"c.yaml:1: {cause}: " in outcome.err


@limit("Objects drawn")
@pytest.mark.parametrize(("objects", "drawn"), [(20, True), (602, False)])
def test_a_large_matrix_is_not_drawn(objects, drawn):
    found = library.clump(np.kron(np.eye(2), np.ones((objects // 2, 2))))
    assert ("Connections, ordered by clump" in repr(library.clump_report([found], "t"))) == drawn


@limit("Entries in `experiment`")
def test_an_incidence_array_that_is_too_large():
    sides = [("t", [Word("a"), "t"], 1), ("t", [Word("a")], 1), *((f"c{n}", ["t"], 1) for n in range(500))]
    with pytest.raises(library.SlsError, match="at most 10,000,000 entries, and the first 200 words"):
        library.experiment(grammar_of(sides), [["a"] * 200])


@limit("Terms and operators")
@pytest.mark.parametrize(
    ("query", "cause"), [("a " * 501, "500"), ("(" * 21 + "a" + ")" * 21, "20")], ids=range(2)
)
def test_a_query_that_is_too_large(sls, query, cause):
    with Store("ims.sqlite") as store:
        store.record("words", "lexical", [Step()])
    outcome = sls("find", query)
    assert outcome.status == 2 and f"at most {cause}" in outcome.err


@limit("Clumps of one kind", "Refused changes")
def test_a_report_shows_the_largest_clumps_and_the_best_refusals(sls):
    groups = [Group("r", "k", [f"m{n}x{k}" for k in range(n + 1)]) for n in range(101)]
    changes = [Change("generation", f"key{n}.", f"change{n}.", False, n, "no") for n in range(101)]
    with Store("ims.sqlite") as store:
        store.record("words", "lexical", [Step(groups=groups, changes=changes)])
    assert sls("report", "--out", "r").status == 0
    text = Path("r/report.md").read_text("utf-8")
    assert "m100x19" in text and "m100x20" not in text and "m1x0" in text and "m0x0" not in text
    assert "change1." in text and "change0." not in text and "The less promising ones" in text


@limit("Words from which a run")
def test_a_first_grammar_is_made_from_a_sample(monkeypatch):
    sizes = []

    def first(text, settings):
        sizes.append(sum(len(sentence.tokens) for sentence in text))
        raise library.SlsError("enough")

    monkeypatch.setattr("sls.levels.text.bootstrap.starting_grammar", first)
    text = [Sentence((str(n), *"a" * 49)) for n in range(60_000)]
    with pytest.raises(library.SlsError, match="enough"):
        level.TextLevel([text], Settings()).starting_grammar()
    assert sizes == [pytest.approx(2_000_000, rel=0.01)]


@limit("Tokens in a sentence that the loop")
def test_the_loop_counts_the_sentences_that_it_skips():
    text = [["a"] * size for size in (*range(1, 40), 251, 100_000)]
    settings = Settings(cycle={"cycles": 0})
    [record] = library.cycle(grammar("s -> a s .5 | a .5"), text, settings, dev=text).history.records()
    assert record["held_out_skipped"] == 2


@limit("Classes on the right side")
def test_no_long_rule_is_generated_at_once():
    rules = grammar("s -> x 1\nx -> w 1\n" + "\n".join(f"c{n} -> w{n} 1" for n in range(6)))
    text = [[f"w{n}" for n in range(6)], ["w"]] * 30
    learned = library.cycle(rules, text, Settings(cycle={"cycles": 1, "operations": ["generation"]}))
    assert max(len(rule.right) for rule in learned.grammar.rules) <= 4


@limit("Subclasses learned")
def test_a_treebank_gets_only_so_many_subclasses():
    learned = library.cycle(trees=planted_treebank(300), settings=Settings(trees={"subclasses": 3}))
    labels = [entry.label for entry in learned.grammar.classes if entry.label]
    assert 0 < len(labels) - len(set(labels)) <= 3 and learned.history.records()[-1]["stable"]


@limit("A word or unspaced line", "One morph")
def test_a_long_word_is_cut_and_a_vast_one_refused():
    with pytest.raises(library.SlsError, match="at most 100,000 characters"):
        library.morphs(["a" * 100_001])
    word = "abcdefghijklmnopqrstuvwxyz"
    assert max(map(len, library.morphs([word] * 50).segmentation[word])) <= 24


@limit("Affixes compared")
def test_rarer_affixes_are_morphemes_of_their_own(monkeypatch):
    chance = random.Random(0)
    stems = {"".join(chance.choice("ptkmnl") + v for _ in range(3)): v for v in "ae" * 150}
    text = [word for stem, v in stems.items() for word in (stem, f"{stem}l{v}r", f"{stem}d{v}n")]

    def joined():
        return [
            each
            for each in library.morphs(text).morphemes
            if each.role != "stem" and len(each.allomorphs) > 1
        ]

    assert morphemes.MOST_AFFIXES == 400 and joined()
    monkeypatch.setattr(morphemes, "MOST_AFFIXES", 1)
    assert not joined()


@limit("One seme")
def test_a_seme_grows_no_further(monkeypatch):
    def chain(number):
        tree = Tree("x", (f"w{number}",))
        for depth in reversed(range(70)):
            tree = Tree(f"n{depth}", ("ab"[number % 2], tree))
        return Sentence(leaves(tree), tree=tree)

    def largest():
        return max(seme.tagmemes for seme in library.semes(list(map(chain, range(40)))).semes)

    assert 8 < largest() <= inventory.LARGEST == 60
    monkeypatch.setattr(inventory, "LARGEST", 8)
    assert largest() <= 8


@limit("Semes or rules classified")
def test_only_the_commonest_objects_are_classified():
    table = sparse.csr_array(np.tile(np.eye(2), (150, 1)) * np.arange(300, 0, -1)[:, None])
    assert {row for rows in identity_classes(table, units.MOST_OBJECTS) for row in rows} == set(range(250))


@limit("Bits in a structural tag", "Bits that exchange")
def test_deeper_bits_only_divide_classes_and_too_many_are_refused():
    chance = random.Random(0)
    stream = acs.stream_of([[f"w{chance.randrange(1500)}" for _ in range(20)] for _ in range(300)])
    ten, twelve = (acs.structural_tags(stream, bits, effort=1).paths for bits in (10, 12))
    assert twelve != ten and all(path.startswith(ten[word]) for word, path in twelve.items())
    with pytest.raises(acs.AcsError, match="from 1 to 16 bits"):
        acs.structural_tags(stream, 17)
