from lrs.requests import AddRule, apply
from sls.operations import factoring, retraction
from tests.grammars import OWLS, grammar
from tests.sls.operations.scenes import choice, scene, series
from tests.sls.operations.test_operations import learned


def test_a_learned_rule_is_idle_if_it_has_only_a_sliver_of_a_use():
    padded = apply(OWLS, [AddRule("s", ("np", "v", "np"), 0.001), AddRule("vp", ("v",), 0.01)])
    found = scene(padded, ["owls hunt mice"] * 10 + ["owls hunt"] * 2).evidence
    assert [edit.key for edit in retraction.idle(found)] == ["drop s -> np v np"]


def test_a_derivable_rule_goes_unless_a_long_text_leans_on_it():
    padded = apply(OWLS, [AddRule("s", ("np", "v", "np"), 0.5)])
    assert retraction.redundant(scene(padded, ["owls hunt mice"] * 200).evidence)
    assert not retraction.redundant(scene(padded, ["owls hunt mice"] * 200, scale=1000.0).evidence)


def test_only_so_many_factorings_are_proposed_at_once():
    names = series("x", 30)
    lines = [f"{x} -> " + choice(f"{x}_word {x}_word {x}_word {last}" for last in "nvdpa") for x in names]
    words = [f"{x}_word -> a_{x} 1" for x in names] + [
        "n -> owls 1",
        "v -> hunt 1",
        "d -> the 1",
        "p -> in 1",
        "a -> old 1",
    ]
    found = scene(learned(grammar("\n".join(lines + words))), ["a_x0 a_x0 a_x0 owls"]).evidence
    assert 0 < len(factoring.factorings(found)) < 20
