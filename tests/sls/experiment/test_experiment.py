import hashlib
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

import sls as library
from benchmarks.experiment import table
from lrs.text.sentence import Sentence
from sls.experiment.report import FIGURES
from tests.acs import reference
from tests.grammars import OWLS
from tests.sls.experiment.conftest import GRAMMAR


def rework(results):
    """Check each step of §8.1 against the one before it, with nothing but results.json."""
    classes, kept = results["classes"], results["kept"]
    array = np.array([[name in held for name in classes] for held in results["incidence"].values()], float)
    frequency = array.T @ array
    assert frequency.tolist() == results["F"]
    coincides = reference.hollow(frequency).any(axis=1)
    assert kept == [name for name, stays in zip(classes, coincides, strict=True) if stays]
    normalised = (frequency / frequency.diagonal())[coincides][:, coincides]
    assert normalised.tolist() == results["N"]
    connection = np.array(results["connection"])
    assert np.allclose(connection, reference.connections(normalised), rtol=1e-12, atol=0)
    assert results["gr_clumps"] == [[kept[x] for x in clump] for clump in reference.gr_clumps(connection)]
    assert list(results["pivots"]) == kept
    assert set(results["pivots"].values()) - {"empty", "universe"} == set(range(len(results["gr_clumps"])))
    sets = {}
    for name in kept:
        sets.setdefault(tuple(name in clump for clump in results["gr_clumps"]), []).append(name)
    assert results["in_no_clump"] == sets.pop((False,) * len(results["gr_clumps"]), [])
    assert results["k_clumps"] == list(sets.values())
    assert results["figures"]["density"] == (connection > 0).mean()
    assert results["figures"]["maximum_off_diagonal"] == reference.hollow(connection).max()


def test_with_no_arguments_every_step_can_be_worked_again(sls):
    outcome = sls("experiment")
    results = json.loads(Path("experiment/results.json").read_text("utf-8"))
    rework(results)
    assert [file["name"] for file in results["inputs"]["files"]] == ["center.lark", "six-paragraphs.txt"]
    assert len(results["k_clumps"]) > 1 and not results["too_dense"]
    page = Path("experiment/report.md").read_text("utf-8")
    assert re.findall(r"\]\((.*)\.svg\)", page) == list(FIGURES)
    assert "model-labelled" in page and "second reading" not in page
    assert '`NN/PLRL -> N/S _JOIN "s"`' in page and "Stems are filed by paradigm" in page
    assert "no cut to choose" in page
    published = results["homeostat"]["1965"]["cycles"]
    assert f"The run is {published[-1]['ending']}: {published[-1]['reason']}." in page
    assert results["homeostat"]["guarded"]["cycles"]
    assert [run["command"] for run in sls("sql", "select command from runs", "--json").records] == [
        "experiment"
    ]
    assert "NN/PLRL" in sls("report").out
    assert "not the text of 1965" in outcome.err
    for text in (
        outcome.out,
        *(Path(f"experiment/report.{kind}").read_text("utf-8") for kind in ("md", "html")),
    ):
        assert text.index("stand-ins") < text.index("C65-1027") < text.index("3.33283")


def test_the_docs_give_the_figures_on_the_probable_original_text(corpora):
    assert table(corpora) in (Path(__file__).parents[3] / "docs" / "experiment.md").read_text("utf-8")


def test_each_string_has_every_class_in_a_full_parse_or_not(experiment):
    results = experiment()
    rework(results)
    incidence = {string: set(classes) for string, classes in results["incidence"].items()}
    assert incidence["duck"] == {"noun", "verb", "name", "np", "vp"}
    assert incidence["it"] == {"pronoun"}
    assert incidence["well"] == {"adverb"}
    assert incidence["that fish"] == {"np"}
    assert "it the" not in incidence
    assert results["classes"][:3] == ["det", "np", "noun"]
    assert results["found_at"][:3] == [1, 2, 2]
    assert set(results["classes"]) - set(results["kept"]) == {"adverb"}
    assert ["det", "pronoun"] in results["k_clumps"]
    assert results["inputs"]["files"][0]["sha256"] == hashlib.sha256(Path("g.lark").read_bytes()).hexdigest()
    assert "“that” (2); “this” (2)" in Path("experiment/report.md").read_text("utf-8")


def test_strings_may_be_counted_by_occurrence(experiment):
    types, occurrences = experiment(), experiment("--strings", "occurrences")
    rework(occurrences)
    assert (types["F"][0][0], occurrences["F"][0][0]) == (3, 5)


def test_a_string_may_be_kept_in_its_narrowest_classes_only(experiment):
    results = experiment("--classes", "narrowest")
    rework(results)
    assert set(results["incidence"]["duck"]) == {"noun", "verb", "name"}
    assert results["incidence"]["that fish"] == ["np"]


def test_a_grammar_too_dense_to_clump_is_told_at_the_top_with_its_unary_rules(experiment):
    assert not experiment()["too_dense"]
    Path("g.lark").write_text(GRAMMAR + "any: word\nword: np | vp | det | pronoun | adverb | start\n")
    results = experiment()
    assert not results["gr_clumps"]
    assert list(results["too_dense"]["rules"])[:2] == ["any -> word", "word -> np"]
    experiment("--classes", "narrowest", "--out", "narrowest")
    narrowest = json.loads(Path("narrowest/results.json").read_text("utf-8"))
    assert results["too_dense"]["without"] == narrowest["figures"]["density"]
    page = Path("experiment/report.md").read_text("utf-8")
    assert page.index("too dense to clump") < page.index("any -> word") < page.index("## ")
    assert {path.stem for path in Path("experiment").glob("*.svg")} == {"graph-1", "connections"}


@pytest.mark.parametrize(
    ("sizes", "dense"),
    [((14, 2), False), ((15, 2), True), ((15, 15), False), ((15,) + (2,) * 7, False), ((3,), True)],
)
def test_classes_are_too_dense_only_if_most_are_connected_and_stay_undivided(sizes, dense):
    blocks = {f"s{block}": [f"c{block}.{n}" for n in range(size)] for block, size in enumerate(sizes)}
    assert bool(library.experiment(table=blocks).density) == dense


def test_the_homeostat_runs_on_request_and_as_cycle_runs_it(experiment, sls):
    assert experiment()["homeostat"] is None
    runs = experiment("--homeostat")["homeostat"]
    for control in "1965", "guarded":
        _, *records = sls(
            "cycle", "--grammar", "g.lark", "--text", "t.tok", "--control", control, "--json"
        ).records
        ours = runs[control]["cycles"]
        assert [(c["entropy"], c["ending"]) for c in ours] == [(r["entropy"], r["ending"]) for r in records]
        made = [[change["key"] for change in record["changes"] if change["kept"]] for record in records]
        assert [[change["key"] for change in cycle["changes"]] for cycle in ours] == made
        assert runs[control]["rules"] == records[-1]["rules"]


def test_another_text_gets_the_broad_grammar(sls):
    Path("t.txt").write_text("Owls hunt.")
    [results] = sls("experiment", "--text", "t.txt", "--json").records
    assert (results["inputs"]["files"][0]["name"], results["homeostat"]) == ("english.lark", None)


def test_the_data_pass_through_the_store(experiment):
    results = experiment()
    with closing(sqlite3.connect("ims.sqlite")) as store:
        counts = {row[:2]: row[2] for row in store.execute("select first, second, count from coincidence")}
        query = "select members from clumps where kind = 'k' and relation = 'coincidence' order by clump"
        assert [members.split(", ") for (members,) in store.execute(query)] == results["k_clumps"]
    assert counts["noun", "verb"] == 3


def test_a_table_may_stand_for_the_grammar_and_the_text(experiment, sls):
    parsed = experiment()
    rows = (f"{string},{name}\n" for string, classes in parsed["incidence"].items() for name in classes)
    Path("t.csv").write_text("string,class\n" + "".join(rows))
    [given] = sls("experiment", "--table", "t.csv", "--json").records
    for key in "classes", "incidence", "connection", "gr_clumps", "k_clumps":
        assert given[key] == parsed[key]


def test_the_files_are_the_same_every_time(experiment):
    experiment()
    experiment("--out", "again", "--workers", 1, "--store", "other.sqlite")
    first, again = ({p.name: p.read_bytes() for p in Path(f).iterdir()} for f in ("experiment", "again"))
    assert first == again
    assert {"report.html", "report.md", "graph-1.svg", "graph-2.svg", "graph-3.svg"} <= set(first)


def test_classes_that_never_coincide_are_a_result():
    result = library.experiment(OWLS, [Sentence(("owls", "hunt", "voles")), Sentence(("in",) * 999)])
    assert result.data.skipped == 1
    assert (result.results()["classes"], result.results()["kept"]) == (["np", "v"], [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--grammar", "g.lark"], "--text is needed"),
        (["--grammar", "g.lark", "--table", "t.csv"], "one or the other"),
        (["--grammar", "g.lark", "--text", "other.tok"], "recognises no string"),
        (["--table", "t.csv", "--classes", "narrowest"], "only a grammar"),
        (["--table", "t.csv", "--homeostat"], "needs a grammar and a text"),
        (["--grammar", "g.lark", "--trees", "center.mrg"], "one or the other"),
        (["--trees", "center.mrg", "--start", "S"], "no diagram has the class S"),
        (["--trees", "other.tok"], "outside any tree"),
        (["--trees", "absent.mrg"], "absent.mrg"),
        (["--table", "t.csv", "--threshold", 2], "experiment.threshold"),
        (["--table", "t.csv", "--out", "."], "report.md exists"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_nothing(experiment, sls, arguments, cause):
    for name, text in {"other.tok": "voles", "t.csv": "a,noun\na,verb", "report.md": "mine"}.items():
        Path(name).write_text(text)
    before = set(Path().iterdir())
    outcome = sls("experiment", *arguments)
    assert (outcome.status, set(Path().iterdir())) == (2, before)
    assert cause in outcome.err.splitlines()[-1]
