import acs
from benchmarks.damage import language
from lrs.requests import apply
from sls.operations.published import as_published
from sls.operations.published.generation import generated
from sls.operations.published.merging import generalized, identified
from sls.operations.published.specialization import specialized
from tests.grammars import grammar

CASES = grammar("s -> subject v object 1\nsubject -> we .5 | they .5\nobject -> us .5 | them .5\nv -> see 1")
NO_CASES = grammar("s -> np v np 1\nnp -> we 1 | they 1 | us 1 | them 1\nv -> see 1")


def changed(found, proposals):
    return apply(found.grammar, [request for proposal in proposals for request in proposal.change])


def concatenations(proposal):
    at = proposal.clump.index("⌢")
    return [(first, second) for first in proposal.clump[:at] for second in proposal.clump[at + 1 :]]


def test_published_identification_merges_whole_component_sets(evidence):
    found = evidence(language("svo"))
    names, _, clumps = found.classification.coincident
    sets = [tuple(names[at] for at in members) for members in acs.component_sets(clumps) if len(members) > 1]
    assert sets
    assert [proposal.clump for proposal in identified(found)] == sets
    left = changed(found, identified(found))
    assert len(left.classes) == len(found.grammar.classes) - sum(len(members) - 1 for members in sets)


def test_a_lower_k_generalizes_further_under_a_new_predicate(evidence):
    found = evidence(language("v2"))
    exact, loose = ({proposal.clump for proposal in generalized(found, k)} for k in (1.0, 0.3))
    assert all(any(set(small) <= set(large) for large in loose) for small in exact)
    assert loose != exact
    proposal = next(p for p in generalized(found, 0.3) if "start" not in p.clump)
    [union] = [entry for entry in changed(found, [proposal]).classes if entry.name not in found.uses]
    assert set(union.origins) == set(proposal.clump)


def test_published_specialization_gives_a_clump_of_places_its_clump_of_rules(evidence):
    found = evidence(NO_CASES, CASES)
    split = changed(found, [specialized(found, "np")])
    [sentence] = split.rules_of["s"]
    words = {rule.right[0].text for rule in split.rules_of["np_4"]}
    assert (sentence.right, words) in [
        (("np_4", "v", "np"), {"we", "they"}),
        (("np", "v", "np_4"), {"us", "them"}),
    ]
    assert len(split.rules_of["np"]) == 4
    assert specialized(evidence(NO_CASES), "np") is None


def test_a_class_that_may_not_change_does_not_stop_specialization(evidence):
    words = (
        "\nv -> see 1 | know 1\nnp -> we 1 | us 1\nsee_ -> see 1\nknow_ -> know 1\nwe_ -> we 1\nus_ -> us 1"
    )
    broad, true = grammar("s -> np v np v np 1" + words), grammar("s -> we_ see_ us_ know_ us_ 1" + words)
    for frozen, split in (set(), [{"v"}, {"np"}]), ({"v"}, [{"np"}]):
        found = evidence(broad, true)
        found.frozen = frozen
        assert [edit.touches for edit in dict(as_published(found, 1.0))["specialization"](found)] == split


def test_published_generation_adds_the_three_kinds_of_rule(evidence):
    found = evidence(language("svo"))
    proposal = generated(found, list(found.uses))[0]
    grown = changed(found, [proposal])
    first, second, whole = (entry.name for entry in grown.classes if entry.learned)
    assert [rule.right for rule in grown.rules_of[whole]] == [(first, second)]
    members = [rule.right[0] for name in (first, second) for rule in grown.rules_of[name]]
    assert members == [name for name in proposal.clump if name != "⌢"]


def test_no_concatenation_is_generated_twice(evidence):
    found = evidence(language("svo"))
    first = generated(found, list(found.uses))
    again = evidence(changed(found, first), found.grammar)
    pairs = [
        pair for proposal in first + generated(again, list(again.uses)) for pair in concatenations(proposal)
    ]
    assert len(first) > 1 and len(pairs) == len(set(pairs))


def test_the_published_plan_generates_only_among_classes_that_it_did_not_specialize(evidence):
    true = grammar("s -> d subject v object 1\nsubject -> we 1\nobject -> us 1\nv -> see 1\nd -> so 1")
    broad = grammar("s -> d np v np .5 | d v w .5\nnp -> we 1 | us 1\nv -> see 1\nd -> so 1\nw -> it 1")
    found = evidence(broad, true)
    steps = dict(as_published(found, 1.0))
    assert list(steps) == ["specialization", "generation", "identification"]
    assert list(dict(as_published(found, 0.8)))[-1] == "generalization"
    assert [proposal.touches for proposal in steps["specialization"](found)] == [{"np"}]
    assert any("np" in proposal.clump for proposal in generated(found, list(found.uses)))
    assert not any("np" in proposal.clump for proposal in steps["generation"](found))
