import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

import sls
from benchmarks.damage import text
from lrs import LrsError, grammar_from_text
from lrs.grammar import spell_rule
from sls.loop.anatomy import Anatomy
from sls.operations.candidates.restatement import restated
from sls.operations.candidates.schemas import Schemas
from sls.settings import Settings
from tests.sls.operations.candidates.test_schemas import mirrored

WORDS = """
n: "owls" | "mice" | "barns"
name: "Tom" | "Ann"
d: "the" | "some"
a: "old" | "grey"
adv: "often" | "soon"
v: "hunt" | "see"
aux: "can" | "will"
p: "in" | "near"
c: "that"
conj: "and"
pp: p np
"""
OPEN = ["n", "name", "a", "adv", "v"]
PLAIN = {
    "start": 's "."',
    "s": "np vp",
    "np": "d _nom | _nom | name",
    "_nom": "n | a _nom",
    "vp": "v | v np | aux vp | vp pp",
}


def written(**changes):
    lines = (f"{name}: {rights}" for name, rights in (PLAIN | changes).items() if rights)
    return grammar_from_text("\n".join(lines) + WORDS, "lark")


def plain(value, name):
    return {" ".join(map(str, right)) for right in restated(Anatomy(value, OPEN)).rules[name]}


def offered(value, open_=OPEN):
    return {spell_rule(*sides) for sides in Schemas(Anatomy(value, open_), []).all()}


def test_a_grammar_in_the_plain_style_is_left_as_it_is():
    anatomy = Anatomy(written(), OPEN)
    assert restated(anatomy).rules == anatomy.rules


def test_a_union_of_like_word_classes_is_a_word_class():
    value = written(_nom="noun | a _nom", noun="n | name", np="d _nom | _nom")
    assert {"_nom -> noun _nom", "np -> np pp"} <= offered(value)
    assert not {"noun -> noun pp", "_nom -> name _nom"} & offered(value)


def test_a_union_of_open_and_closed_classes_is_a_phrase():
    assert "np -> np pp" in offered(written(np="n | d", _nom=""))


def test_a_union_of_word_classes_may_be_empty():
    assert plain(written(np="lead _nom", lead="d | c |"), "np") == {"lead _nom"}


def test_a_union_of_marks_is_a_mark():
    value = written(start="s end", end="period | query", period='"."', query='"?"')
    assert "_ending -> end" in offered(value)


def test_a_hidden_class_of_one_rule_is_spelled_out():
    assert plain(written(vp="v np | aux _rest", _rest="c vp"), "vp") == {"v np", "aux c vp"}


def test_a_mark_at_the_edge_of_an_inner_phrase_is_a_pause():
    assert '_pause -> ","' in offered(written(s="np vp | opener s", opener='adv ","'))


def test_an_open_classs_pattern_is_tried_in_the_other_open_classes():
    found = offered(written(m='"seen" | /[a-z]+ed/', figure="/[0-9]+/"), [*OPEN, "m"])
    assert {rule for rule in found if "/" in rule} == {f"{name} -> /[a-z]+ed/" for name in OPEN}


def test_an_optional_list_of_phrases_is_adjunction():
    assert plain(written(vp="v np? pp*"), "vp") == {"v", "v np", "vp pp"}
    assert plain(mirrored(written(vp="v np? pp*")), "vp") == {"v", "np v", "pp vp"}


def test_a_list_of_choices_before_the_verb_shows_a_head_last_grammar():
    anatomy = Anatomy(written(vp="(np | pp | adv)* v | np c"), OPEN)
    assert set(restated(anatomy).rules["vp"]) >= {("v",), ("np", "vp"), ("pp", "vp"), ("adv", "vp")}
    assert not anatomy.head_first


def test_a_list_of_marked_phrases_may_modify_a_noun_too():
    assert "np -> np _vp_p_plus" in offered(written(vp="v np? (p np)*"))


def test_a_list_that_a_rule_cannot_do_without_is_kept():
    assert plain(written(np="d _nom | _nom | name+"), "np") == {"d _nom", "_nom", "_np_name_plus"}


def test_optional_words_round_a_verb_adjoin_to_its_phrase():
    assert plain(written(vp="aux* v np? adv?"), "vp") == {"v", "v np", "aux vp", "vp adv"}


def test_a_word_that_only_follows_the_bare_verb_stays_its_complement():
    assert plain(written(vp="v | v np | v a"), "vp") == {"v", "v np", "v a"}


def test_a_question_word_is_not_peeled_from_its_question():
    found = plain(written(start='s "." | q "?"', q="aux np vp | c aux np vp"), "q")
    assert found == {"aux np vp", "c aux np vp"}


@pytest.mark.parametrize(("np", "chain"), [("d? a? n", "_n_group"), ("d? a* n+", "_np_n_plus")])
def test_a_flat_noun_phrase_gets_a_chain_that_grows_on_its_adjectives_side(np, chain):
    value = written(np=np + " | name", _nom="")
    assert plain(value, "np") == {f"d {chain}", chain, "name"}
    assert f"{chain} -> name {chain}" in offered(value)
    assert f"{chain} -> {chain} name" not in offered(value)


@pytest.mark.parametrize("start", ['np vp "."', "np vp"])
def test_a_start_class_that_is_a_clause_gives_a_class_for_clauses(start):
    found = offered(written(start=start, s="", mark='","'))
    assert {"clause -> np vp", "vp -> v clause", "clause -> pp np vp", "_utterance -> clause"} <= found
    assert "vp -> v start" not in found


@pytest.mark.parametrize("start", ["sentence", "sentence+"])
def test_a_sentence_class_that_holds_the_stop_gives_one_too(start):
    found = offered(written(start=start, sentence='np vp "."', s=""))
    assert {"clause -> np vp", "vp -> v clause"} <= found and "vp -> v sentence" not in found


def test_a_clause_is_known_though_agreement_gives_it_several_predicates():
    found = offered(written(s="np vp | np other | np modal", other="adv np", modal="aux v np"))
    assert {"s -> pp np vp", "s -> pp np other", "vp -> v s"} <= found


def test_a_clause_that_may_lack_its_subject_still_takes_what_is_fronted():
    assert "s -> adv np vp" in offered(written(s="np vp | vp", vp=PLAIN["vp"] + " | vp adv"))


def test_a_start_class_that_joins_clauses_is_no_clause():
    value = written(start='s "." | sub "," s "."', sub="c s")
    assert "clause" not in restated(Anatomy(value, OPEN)).rules
    assert "vp -> vp sub" in offered(value)


@pytest.mark.parametrize(("between", "joiner"), [("conj", "conj"), ('","? "or"', '"or"')])
def test_what_joins_clauses_may_join_other_phrases(between, joiner):
    assert {f"_and -> {joiner}", "np -> np _and np"} <= offered(written(s=f"np vp | s {between} s"))


@pytest.mark.parametrize(
    "changes",
    [
        {"np": PLAIN["np"] + " | d _nom pp | a np"},
        {"_nom": PLAIN["_nom"] + " | _nom pp"},
        {"_nom": "n | ap _nom | _nom pp", "ap": "a", "np": PLAIN["np"] + ' | np "of" _nom'},
    ],
    ids=["in the noun phrase", "in the nominal", "in X-bar style"],
)
def test_a_noun_with_a_prepositional_phrase_is_not_taken_for_a_verb(changes):
    found = offered(written(**changes))
    assert "_nom -> name _nom" in found
    assert not {"np -> d s", "_nom -> n np", "vp -> a vp", "name_phrase -> name np"} & found


def test_a_word_that_may_be_a_subject_heads_no_reduced_clause():
    assert "name_phrase -> name np" not in offered(written(vp=PLAIN["vp"] + " | v name"))


def test_an_adjective_keeps_to_the_nouns_that_it_agrees_with():
    more = {"obj": "m | b m", "m": '"owlsi"', "b": '"oldi"', "vp": "v | v obj"}
    found = offered(written(**more), [*OPEN, "m", "b"])
    assert {"_m_group -> b _m_group", "_m_group -> name _m_group"} <= found
    assert not {"_m_group -> a _m_group", "_nom -> b _nom"} & found


def test_a_noun_that_modifies_one_chain_may_modify_another():
    more = {"obj": "_acc", "_acc": "m | n _acc", "m": '"owlsi"', "vp": "v | v obj"}
    assert "_nom -> n _nom" in offered(written(**more), [*OPEN, "m"])


def test_a_stop_that_no_rule_has_may_end_a_sentence_but_is_no_pause():
    found = offered(written(start="s", stop='"." | "?"', mark='";"'))
    assert {"_ending -> stop", "_pause -> mark"} <= found and "_pause -> stop" not in found


def test_a_grammar_with_no_class_for_clauses_learns_to_embed_one():
    true = written(s="np vp | pp np vp | s conj s", np="d _nom | name | np pp", vp="v | v np | v s | vp adv")
    loop = Settings(workers=1, cycle={"operations": ["generation"]})
    learned = sls.cycle(written(start='np vp "."', s=""), text(true, 400, seed=1), loop)
    assert learned.history.stages[-1].entry.figures["coverage"] == 1
    assert ("v", "clause") in {rule.right for rule in learned.grammar.rules_of["vp"]}


PHRASES = ["start", "x", "y", "_z"]
SYMBOLS = st.builds(
    "".join,
    st.tuples(st.sampled_from([*PHRASES, *OPEN, "d", '","']), st.sampled_from(["", "", "", "?", "*", "+"])),
)
RIGHTS = st.lists(
    st.lists(SYMBOLS, min_size=1, max_size=3).map(" ".join), min_size=1, max_size=3, unique=True
)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.tuples(*[RIGHTS] * len(PHRASES)))
def test_any_grammar_gets_schemas_that_give_no_word_class_a_rule(rights):
    own = {name: " | ".join(each) for name, each in zip(PHRASES, rights, strict=True)}
    try:
        anatomy = Anatomy(written(**own), OPEN)
    except LrsError:
        reject()
    found = Schemas(anatomy, []).all()
    assert all(right and left not in [*OPEN, "d"] for left, right in found)
