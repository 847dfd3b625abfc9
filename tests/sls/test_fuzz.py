"""Every reader, on damaged files: it reads one, or refuses it by name with its package's error."""

import gzip
import os
import random

import pytest

import acs
import lrs
from sls import SlsError, read_known, read_suite
from sls.constructs.morphs.files import read_predictions
from sls.constructs.semes.files import read_sememes
from sls.experiment.diagrams import read_diagrams
from sls.settings.clump import read_controls
from sls.settings.reading import read_settings
from sls.syntagma.files import read_class_names, read_parameters
from sls.words.files import read_classes
from tests.grammars import OWLS
from tests.lrs.formats.samples import NLTK
from tests.lrs.formats.test_features import QUESTIONS
from tests.lrs.formats.test_fuzz import TEXTS, damaged
from tests.lrs.formats.test_lark_means_lark import Drawn
from tests.lrs.transfer.test_transfer import HEAD_LAST, HEAD_LAST_NAMES
from tests.sls.constructs.morphs.test_known_words import FLEX, TOOLBOX

SEEDS = range(int(os.environ.get("SLS_SEEDS", 60)))


def text(path):
    for sentence in lrs.read_sentences(path):
        assert sentence.line and sentence.tokens and all(sentence.tokens)
        assert sentence.tags is None or len(sentence.tags) == len(sentence.tokens)


def grammar(path):
    read = lrs.read_grammar(path)
    assert len(lrs.grammar_from_text(lrs.grammar_to_text(read)).rules) == len(read.rules)


def table(path):
    read = acs.read_table(path)
    assert read.values.shape == (len(read.objects), len(read.properties))


SAMPLES = {
    "prose.txt": (TEXTS["prose"], text),
    "unnamed-trees.txt": (TEXTS["trees"], text),
    "unnamed-tags.txt": ("[ The/DT tea/NN ]\ncools/VBZ ./.\n\n[ It/PRP ]\nis/VBZ 1\\/2/CD ./.\n", text),
    "t.conllu": (TEXTS["conllu"], text),
    "2003.conll": ("-DOCSTART- -X- O\n\nThe DT B-NP\ntea NN I-NP\n# # O\n\nIt PRP B-NP\n", text),
    "malt.conll": ("The\tDT\t2\tdet\ntea\tNN\t0\troot\n\nIt\tPRP\t0\troot\n", text),
    "plus.conllup": ("# global.columns = ID FORM UPOS HEAD\n1\tThe\tDET\t2\n2\ttea\tNOUN\t0\n", text),
    "lemmas.mrg": ("(S (sn (da Los el) (nc gatos gato))\n (v duermen dormir))\n(S (nc casas casa))\n", text),
    "leaves.mrg": ("(S (NP (DT (the)) (NN (tea))) (VP (V (cools))))\n", text),
    "numbered.mrg": ("(S (NP (DT 0=the) (NN 1=tea)) (V 2=cools))\n", text),
    "old.psd": ("( (IP (NP-SBJ *pro*) (VB fer-fara) (N heim-heim) (CODE <P_1>) (Q a-a))\n (ID A,1))\n", text),
    "sinica.mrg": ("#1:1.[1] S(theme:NP(Head:Nab:茶)|Head:VH11:涼)#。(PERIODCATEGORY)\n", text),
    "g.lark": (Drawn(3).text, grammar),
    "g.cfg": (NLTK + "\nS -> 'cook\\'s'\n", grammar),
    "g.fcfg": (QUESTIONS + "X[A=(1)[L=[a, 2]], B->(1), C={a, b}, D='x y'] -> 'x'\n", grammar),
    "wide.csv": ('Counts\n\nword;a;b;Total\n"owl";1,5;0;1,5\ncat;x;2;3\nTotal;2,5;2;4,5\n', table),
    "long.tsv": ('word\ttag\tcount\n"\tp\t5\nowl\tn\t3\nowl\tv\t1\n', table),
    "l.transfer": ('%grammar "syntax.lark"\n%spell "a" "b"\n' + HEAD_LAST_NAMES, lrs.read_language),
    "s.yaml": ("seed: 1\ncycle:\n  protect: [np, 2]\n  k: 0.5\nparse:\n  beam: ~\n", read_settings),
    "control.yaml": ("measure: cosine\nexperiments:\n- name: a\n  pivots: [m]\n- random: 3\n", read_controls),
    "paths.tsv": ('word\tclass\nowl\t01\ncat\t01\n"\t1\n', read_classes),
    "morphs.tsv": ("word\tmorphs\ncups\tcup s\n2 000\t2 000\n", read_predictions),
    "toolbox.txt": (TOOLBOX, read_known),
    "t.flextext": (FLEX, read_known),
    "sememes.tsv": ("1\t(vp (v look) (pp (p at) (np)))\t3\n1\t(vp (v see%20it) (np))\n", read_sememes),
    "parameters.txt": ("Title\n" + "a = 3\n" * 2 + "50%\n" + "1 # one\n" * 5, read_parameters),
    "names.txt": ("Noun\nVerb phrase\nSome other name\n", read_class_names),
    "suite.tok": ("# a\nowls hunt (np mice)\n* owls owls\n", lambda path: read_suite(path, OWLS)),
    "diagrams.mrg": ("(S (NP (N owl) (E s)) (V hunt))\n(S (V hunt))\n", read_diagrams),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_read_or_named(name, tmp_path):
    (sample, read), path = SAMPLES[name], tmp_path / name
    (tmp_path / "syntax.lark").write_text(HEAD_LAST)
    path.write_text(sample, "utf-8")
    read(path)
    for seed in SEEDS:
        chance = random.Random(seed)
        content = damaged(sample, chance).encode()
        if seed % 5 == 0:  # Cut short, even inside a character; or with a stray byte.
            at = chance.randrange(len(content) + 1)
            content = content[:at] + chance.choice([b"", chance.randbytes(1) + content[at:]])
        path.write_bytes(content)
        try:
            read(path)
        except (lrs.LrsError, acs.AcsError, SlsError) as error:
            assert tmp_path.name in str(error), content


def test_a_damaged_archive_is_named(tmp_path):
    packed = gzip.compress(TEXTS["prose"].encode() * 20, mtime=0)
    for at in range(10, len(packed), 3):
        for content in (packed[:at], packed[:at] + bytes([packed[at] ^ 1]) + packed[at + 1 :]):
            (tmp_path / "t.txt.gz").write_bytes(content)
            with pytest.raises(lrs.LrsError, match=r"t\.txt\.gz"):
                text(tmp_path / "t.txt.gz")


def test_a_no_break_space_may_follow_a_marker(tmp_path):
    (tmp_path / "t.txt").write_text(TOOLBOX.replace(" ", "\u00a0"), "utf-8")
    assert read_known(tmp_path / "t.txt").known[0].morphs == ("kedi", "ler")
