from benchmarks.damage import language
from lrs.requests import apply
from sls.operations import generalization, identification
from sls.operations.published import plan as published


def changed(found, proposals):
    return apply(found.grammar, [request for proposal in proposals for request in proposal.change])


def test_published_identification_merges_whole_component_sets(evidence):
    found = evidence(language("svo"))
    sets = [members for members in identification.component_sets(found) if len(members) > 1]
    assert sets
    assert [proposal.clump for proposal in published.identified(found)] == sets
    left = changed(found, published.identified(found))
    assert len(left.classes) == len(found.grammar.classes) - sum(len(members) - 1 for members in sets)


def test_a_lower_k_generalizes_further_under_a_new_predicate(evidence):
    found = evidence(language("v2"))
    exact, loose = (generalization.k_clumps(found, k) for k in (1.0, 0.3))
    assert all(any(set(small) <= set(large) for large in loose) for small in exact)
    assert set(loose) != set(exact)
    proposal = next(p for p in published.generalized(found, 0.3) if "start" not in p.clump)
    [union] = [entry for entry in changed(found, [proposal]).classes if entry.name not in found.uses]
    assert set(union.origins) == set(proposal.clump)


def test_published_generation_adds_the_three_kinds_of_rule(evidence):
    found = evidence(language("svo"))
    proposal = published.generated(found, list(found.uses))[0]
    grown = changed(found, [proposal])
    first, second, whole = (entry.name for entry in grown.classes if entry.learned)
    assert [rule.right for rule in grown.rules_of[whole]] == [(first, second)]
    members = [rule.right[0] for name in (first, second) for rule in grown.rules_of[name]]
    assert members == [name for name in proposal.clump if name != "⌢"]


def test_the_published_plan_generates_only_among_classes_that_it_did_not_specialize(evidence):
    found = evidence(language("svo"))
    steps = dict(published.as_published(found, 1.0))
    assert list(steps) == ["specialization", "generation", "identification"]
    assert list(dict(published.as_published(found, 0.8)))[-1] == "generalization"
    specialized = {name for proposal in steps["specialization"](found) for name in proposal.touches}
    joined = {name for proposal in steps["generation"](found) for name in proposal.clump}
    assert joined
    assert specialized.isdisjoint(joined)
