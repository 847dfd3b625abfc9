import math
from pathlib import Path

import numpy as np
import pytest

import sls as library
from benchmarks.planted_semantics import planted_selection
from lrs import Parser, to_brackets
from lrs.semantic.applications import ESCAPE
from lrs.semantic.fragments import fragment_of, spelled, substitution
from lrs.trees.tree import Tree, leaves
from sls.bench.translate import language, translate
from sls.constructs.semes.kernels import OPEN
from sls.settings import Settings

LANGUAGE = planted_selection(1, 1500, layered=True)
SENTENCES = [s for s in LANGUAGE.sentences if LANGUAGE.classes[s.tokens[-1]] in ("n1", "n3")]


def semes(**own):
    return library.semes(SENTENCES, Settings.model_validate({"semes": own}))


def test_a_trees_bits_are_the_sum_over_its_derivations():
    inventory = semes().inventory
    tagmemes, applications = inventory.tagmemes, inventory.tagmemes.bank.applications
    rule, end, roots = applications.nodes

    def probability(node):
        total, child = ESCAPE * 2 ** -applications.spelled_bits[rule[node]], node + 1
        while child < end[node]:
            total, child = total * probability(child), end[child]
        for number, weight in inventory.probabilities.items():
            at = node
            for unit in tagmemes.semes[number]:
                if unit not in (OPEN, rule[at]):
                    break
                weight, at = (weight * probability(at), end[at]) if unit == OPEN else (weight, at + 1)
            else:
                total += (1 - ESCAPE) * weight
        return total

    expected = -sum(math.log2(probability(root)) for root in roots[:10])
    assert inventory.analysed(np.arange(10))[0] == pytest.approx(expected, abs=1e-3)


def test_semes_of_tagmemes_save_bits_and_steps():
    found = semes()
    assert found.held_out.bits < found.plain.bits and found.held_out.steps < found.plain.steps
    assert found.sememes and all(len({seme.fragment.label for seme in one}) == 1 for one in found.sememes)
    assert Parser(found.grammar(), guess=False).parse(SENTENCES[0].tokens).trees


def test_semes_of_semotagmemes_generalise_over_words():
    def tree(number):
        noun, verb = [("abc", "xyz"), ("def", "uvw")][number % 2]
        words = Tree("n", (noun[number // 2 % 3],)), Tree("v", (verb[number // 6 % 3],))
        return Tree("s", (*words, Tree("end", (str(number),)), *"!" * (number % 2)))

    sentences = [LANGUAGE.sentences[0]._replace(tokens=leaves(t), tree=t) for t in map(tree, range(600))]
    found = library.semes(sentences, Settings.model_validate({"semes": {"hypothesis": 2}}))
    classes = {"".join(sorted(seme.fragment.children[0] for seme in one)) for one in found.semotagmemes}
    assert classes == {"abc", "def", "uvw", "xyz"}
    assert found.held_out.bits < found.plain.bits - 0.8


def test_the_1965_control_follows_entropy():
    entropies = [step.entropy for step in semes(control="1965", cycles=4).steps]
    assert entropies == sorted(entropies) and entropies[-1] > entropies[0]


def test_a_seme_gives_way_to_another_of_its_sememe():
    odd = Tree("a b", ("(%", Tree("NP", ())))
    assert fragment_of(spelled(odd)) == odd
    variants = substitution(
        [[fragment_of("(vp (v look) (pp (p at) (np)))"), fragment_of("(vp (v see) (np))")]]
    )
    tree = fragment_of("(s (np we) (vp (v look) (pp (p at) (np owls))))")
    assert [" ".join(leaves(variant)) for variant in variants(tree)] == ["we see owls"]


def test_translation_substitutes_a_sememe_where_transfer_fails():
    english = language("english")
    known = next(iter(library.generate(english.grammar, 1, most_probable=True, min_words=3)))
    good = english.parser.parse(known.tokens).tree
    tokens = [*known.tokens[:1], "zorp", *known.tokens[2:]]
    sememes = [[english.parser.parse(tokens).tree, good]]
    assert not next(translate([tokens], english, "german"))[0].complete
    assert next(translate([tokens], english, "german", sememes=sememes))[0].complete


def test_the_command_writes_and_records(sls):
    Path("t.mrg").write_text("\n".join(to_brackets(sentence.tree) for sentence in SENTENCES))
    [figures] = sls("semes", "--trees", "t.mrg", "--out", "sememes.tsv", "--json").records
    assert figures["bits"] < figures["plain_bits"] and "Sememes" in sls("report").out
    assert sls("translate", "--from", "en", "--to", "de", "--sememes", "sememes.tsv", "hello").status == 0
    Path("one.mrg").write_text("(S a)")
    for options in ([], ["--hypothesis", 2], ["--control", 1965]):
        assert sls("semes", "--trees", "one.mrg", *options).status == 0
    assert "--grammar" in sls("semes", "--text", "t.mrg", "--format", "tok").err
