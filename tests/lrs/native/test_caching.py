import os
import subprocess
import sys

import pytest

from tests.docs.pages import ROOT

KERNEL = """
import sys

from lrs.native.compiling import allocating, bare
from sls_constants import STEP

@{decorator}
def stepped(x):
    return x + STEP

print(stepped(1))
if "numba" in sys.modules and ({decorator} is bare or stepped._dispatcher.stats.cache_misses):
    print("compiled")
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "sls_constants.py").write_text("STEP = 1")
    code = f"import sys; sys.path[:0] = {[str(tmp_path), str(ROOT)]}; import sls_kernel"
    environment = os.environ | {"NUMBA_CACHE_DIR": "", "XDG_CACHE_HOME": str(tmp_path / "user")}

    def run(decorator="bare"):
        if not (tmp_path / "sls_kernel.py").exists():
            (tmp_path / "sls_kernel.py").write_text(KERNEL.format(decorator=decorator))
        return subprocess.check_output([sys.executable, "-B", "-c", code], text=True, env=environment).split()

    return run


@pytest.mark.parametrize("decorator", ["bare", "allocating"])
def test_a_kernel_is_compiled_again_when_a_constant_in_another_file_changes(run, tmp_path, decorator):
    assert [run(decorator), run()] == [["2", "compiled"], ["2"]]
    (tmp_path / "sls_constants.py").write_text("STEP = 2")
    assert run() == ["3", "compiled"]


@pytest.mark.parametrize(
    ("decorator", "kind", "size"),
    [("bare", "kernel", -100), ("allocating", "nbc", 100), ("allocating", "nbi", 0)],
)
def test_a_damaged_cache_is_mended(run, tmp_path, decorator, kind, size):
    run(decorator)
    [file] = tmp_path.rglob(f"*.{kind}")
    file.write_bytes(file.read_bytes()[:size])
    assert [run(), run()] == [["2", "compiled"], ["2"]]


def test_code_goes_to_the_users_cache_if_it_cannot_go_beside_the_source(run, tmp_path):
    (tmp_path / "__pycache__").write_text("in the way")
    assert [run(), run()] == [["2", "compiled"], ["2"]]
    assert list((tmp_path / "user").rglob("*.kernel"))


def test_a_second_parse_does_not_import_numba():
    code = (
        "import sys, lrs; lrs.Parser(lrs.grammar_from_text('start: \"a\"')).parse('a');"
        "print('numba' in sys.modules)"
    )
    runs = [subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT) for _ in range(2)]
    assert runs[1] == "False\n"
