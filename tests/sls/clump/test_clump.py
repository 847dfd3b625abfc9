import csv
import re
import shlex
from pathlib import Path

import pytest

import sls as library
from tests.ims.report.sample import AWKWARD

DOCS = Path(__file__).resolve().parents[3] / "docs"
PETS = "cat,fur\ncat,tail\ndog,fur\ndog,tail\ndog,bark\n"
PETS += "oak,bark\noak,leaf\noak,root\nelm,leaf\nelm,root\ngem,facet\n"


@pytest.fixture
def clump(sls):
    Path("pets.csv").write_text(PETS)
    return lambda *arguments: sls("clump", "pets.csv", *arguments)


def members(outcome, kind):
    return [record["members"] for record in outcome.records if record["kind"] == kind]


def test_json_has_every_result(clump):
    outcome = clump("--json")
    for kind in "gr_clump", "component_set", "k_clump", "core":
        assert members(outcome, kind) == [["cat", "dog"], ["oak", "elm"]]
    summary, first = outcome.records[:2]
    assert (summary["unconnected"], summary["starts"]) == (["gem"], 4)
    assert first["cohesion"] == 1 / 8
    assert outcome.records[-1] == {"kind": "correlation", "first": 1, "second": 2, "phi": -1}


def test_control_1965_has_no_chance_and_no_cores(clump):
    outcome = clump("--json", "--control", "1965")
    assert not outcome.records[0]["control"]["chance"]
    assert members(outcome, "gr_clump")
    assert not members(outcome, "core")


def test_an_option_overrides_an_experiment_and_that_the_defaults(clump):
    Path("c.yaml").write_text(
        "measure: cosine\nseed: 3\nexperiments:\n- name: no\n- measure: Tanimoto\n  seed: 4\n"
    )
    records = clump("--json", "--config", "c.yaml", "--seed", 5).records
    controls = [record["control"] for record in records if record["kind"] == "summary"]
    assert [(c["name"], c["measure"], c["seed"]) for c in controls] == [
        ("no", "cosine", 5),
        ("", "tanimoto", 5),
    ]


@pytest.mark.parametrize(
    ("control", "message"),
    [
        ("experiments:\n- name: a\n  mesure: cosine\n", "c.yaml:3: unknown setting experiments.0.mesure"),
        ("measure: euclid\n", "c.yaml:1: measure"),
        ("pairing: dense\nexperiments:\n- random: 2\n", "c.yaml: pairing starts from every pivot"),
        ("pivots: [yak]\n", "'yak' is not among the objects"),
    ],
)
def test_a_faulty_control_file_gets_one_line(clump, control, message):
    Path("c.yaml").write_text(control)
    status, out, err = clump("--config", "c.yaml")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_a_ragged_table_gets_its_row_and_column(sls):
    Path("t.tsv").write_text("w\tp\tq\na\t1\t0\nb\t1\n")
    assert sls("clump", "t.tsv") == (2, "", "sls: t.tsv: row 3, column 3: the row stops short of 3 columns\n")


def test_case_21_through_table_control_terminal_and_csv(sls):
    with Path("t.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([name, f"p{number // 7}"] for number, name in enumerate(AWKWARD))
    Path("c.yaml").write_text("pivots: [no, null, '<b>', '[/a/]', =1+1, $x$, \"'; --\"]\n")
    outcome = sls("clump", "t.csv", "--config", "c.yaml", "--out", "out")
    assert ", ".join(AWKWARD[:7]) in outcome.out
    assert "<b>" not in Path("out/report.html").read_text("utf-8")
    rows = csv.DictReader(Path("out/clumps.csv").read_text("utf-8-sig").splitlines())
    written = [row["member"] for row in rows if row["kind"] == "gr_clump"]
    assert written == ["no", "null", "<b>", "[/a/]", "'=1+1", "$x$", "'; --"]


def test_a_file_is_replaced_only_while_it_is_as_written(clump):
    arguments = "--pairing", "dense", "--out", "out"
    assert clump(*arguments).status == clump(*arguments, "--transpose").status == 0
    before = Path("out/clumps.csv").read_bytes()
    Path("out/report.md").write_text("my notes")
    assert "report.md exists" in clump(*arguments).err
    assert (Path("out/report.md").read_text(), Path("out/clumps.csv").read_bytes()) == ("my notes", before)
    assert clump(*arguments, "--force").status == 0
    assert Path("out/clumps.csv").read_bytes() != before


def test_the_library_names_a_bad_setting():
    with pytest.raises(library.SlsError, match="unknown setting mesure"):
        library.clump([[1]], mesure="cosine")


@pytest.mark.parametrize("page", ["clumps.md", "experiment.md"])
def test_the_examples_in_the_docs(sls, page):
    blocks = re.findall(r"(?:`(\S+)`:\n\n)?```(\w+)\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    scope = {}
    for name, language, text in blocks:
        if name:
            Path(name).write_text(text, "utf-8")
        elif language == "python":
            exec(text, scope)
        elif language == "console":
            command, _, expected = text.partition("\n")
            outcome = sls(*shlex.split(command)[2:])
            assert outcome.status == 0
            assert expected in outcome.out
