from pathlib import Path

import pytest

from lrs import LrsError, Parser, grammar_from_text, read_sentences, to_brackets

GOOD = "(S (NP (N cups))\n   (VP (V fall)))\n"


def read(tmp_path, text, **options):
    (tmp_path / "bank.txt").write_text(text, "utf-8")
    return [to_brackets(sentence.tree) for sentence in read_sentences(tmp_path / "bank.txt", **options)]


@pytest.mark.parametrize(
    ("published", "plain"),
    [
        (
            "((S (sn.e-SUJ *0*) (gv (vm comen comer)) (sn (da las el) (nc uvas uva)) (Fpa -Fpa- -Fpa-)))",
            "(TOP (S (gv (vm comen)) (sn (da las) (nc uvas)) (Fpa -LRB-)))",
        ),
        ("(S (NP the thing) (VP was here))", "(S (NP the thing) (VP was here))"),
        (
            "(S (NP-SBJ (*)) (VP (VB (makan)) (NN (nasi goreng))) (Z (!)))",
            "(S (VP (VB makan) (NN nasi-SP-goreng)) (Z !))",
        ),
        (
            "( (S (NP-SBJ it) (VP cost (NP $ 0 *U*) (SBAR 0 (S (NP-SBJ *) (VP ran (NP *T*-2)))))) )",
            "(TOP (S (NP it) (VP cost (NP $ 0) (SBAR (S (VP ran))))))",
        ),
        ("(e (e (n 0) * (n 2)) (op *) (UH *sigh*))", "(e (e (n 0) * (n 2)) (op *) (UH *sigh*))"),
        (
            "/*\nnotes (mine\n*/\n( (CODE <P_2>))\n"
            "( (IP (NP-SBJ *pro*) (CODE x) (VB ran) (CP (C 0) (N it)))\n (ID A,1))",
            "(TOP (IP (VB ran) (CP (N it))))",
        ),
        ("(S (ID x) (CODE y))", "(S (ID x) (CODE y))"),
        (
            "( (IP (N-N hestar-hestur) (VB hlupu-hlaupa) (. .-.)) (ID A.1))",
            "(TOP (IP (N-N hestar) (VB hlupu) (. .)))",
        ),
        (
            "#1 Chove (muito\n(STA+fcl (P+v-fin Chove)\n (ADVL+advp- (H+adv muito))\n (.))",
            "(fcl (v-fin Chove) (advp (adv muito)) (. .))",
        ),
        ("(X (CD 3\\/4) (SYM \\*) (-LRB- -LSB-))", "(X (CD 3/4) (SYM *) (-LRB- [))"),
        ("<S ID=1>\n( (IP (NN##case=nom## a) ($( *LRB*)))\n</S>", "(TOP (IP (NN a) ($-LRB- -LRB-)))"),
        ("(S (A 0=a) (B 1=b))", "(S (A a) (B b))"),
        ("7\t-2.5\t(S (A a) (d) (B b))", "(S (A a) (B b))"),
        ("(S\n(S (A a))\n(S (A b)))", "(S (S (A a)) (S (A b)))"),
        ("(S (A a)\n(B b)\n)", "(S (A a) (B b))"),
        (
            "#4:4.[9] S(agent:NP(Head:Nh:我)|Head:Head:VA:走)#，(COMMACATEGORY)",
            "(TOP (S (NP (Nh 我)) (VA 走)) (COMMACATEGORY ，))",
        ),
    ],
)
def test_a_treebank_is_read_by_its_own_conventions(tmp_path, published, plain):
    assert read(tmp_path, (published + "\n") * 2) == [plain] * 2


@pytest.mark.parametrize(
    "broken",
    [
        "(S (NP (N pot)\n   (VP (V leaks)))\n",
        "(S (NP (N pot)))\n   (VP (V leaks))))\n",
        "(FRAG (N pot)\n",
        "S (N pot))\n",
        "(S (N pot)\n(VP (V leaks)\n",
    ],
)
def test_each_broken_tree_costs_only_itself(tmp_path, broken):
    text, step = (GOOD + broken) * 3 + GOOD, 2 + broken.count("\n")
    with pytest.raises(
        LrsError, match=rf":3: .*Also broken: \S+:{3 + step}, {3 + 2 * step}\. .*--skip-broken"
    ):
        read(tmp_path, text, format="trees")
    faults = []
    assert read(tmp_path, text, format="trees", skip=faults.append) == [" ".join(GOOD.split())] * 4
    assert [fault.line for fault in faults] == [3, 3 + step, 3 + 2 * step]


def test_crossing_branches_are_named(tmp_path):
    with pytest.raises(LrsError, match="crossing branches"):
        read(tmp_path, "(S (VP (V 0=a) (P 2=c)) (N 1=b))")


def test_a_command_names_the_broken_trees_of_all_its_files_and_can_go_on(sls):
    for name in ("a.mrg", "b.mrg"):
        Path(name).write_text(GOOD + "(S (N pot)\n" + GOOD)
    Path("g.lark").write_text('start: "cups" "fall"')
    command = "parse", "--grammar", "g.lark", "--text", "a.mrg", "b.mrg"
    refused, skipped = sls(*command), sls(*command, "--skip-broken")
    assert refused.status == 2 and "a.mrg:3: " in refused.err and "b.mrg:3" in refused.err
    assert (skipped.status, skipped.out.count("cups"), skipped.err.count("Skipped")) == (0, 4, 2)


def test_a_grammar_that_lists_the_escapes_still_takes_their_words():
    grammar = grammar_from_text(r"""start: "``" "-LCB-" "1\\/2" "''" """)
    assert Parser(grammar, guess=False).parse(['"', "{", "1/2", '"']).parses == 1
