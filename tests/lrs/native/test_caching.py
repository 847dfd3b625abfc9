import subprocess
import sys

import pytest

from tests.docs.pages import ROOT

KERNEL = """
from lrs.native.compiling import bare
from sls_constants import STEP

@bare
def stepped(x):
    return x + STEP

print(stepped(1), sum(stepped.stats.cache_hits.values()))
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "sls_kernel.py").write_text(KERNEL)
    (tmp_path / "sls_constants.py").write_text("STEP = 1")
    code = f"import sys; sys.path[:0] = {[str(tmp_path), str(ROOT)]}; import sls_kernel"
    return lambda: subprocess.check_output([sys.executable, "-B", "-c", code], text=True).split()


def test_a_kernel_is_compiled_again_when_a_constant_in_another_file_changes(run, tmp_path):
    assert [run(), run()] == [["2", "0"], ["2", "1"]]
    (tmp_path / "sls_constants.py").write_text("STEP = 2")
    assert run() == ["3", "0"]


@pytest.mark.parametrize(("kind", "size"), [("nbc", 100), ("nbi", 0)])
def test_a_damaged_cache_is_mended(run, tmp_path, kind, size):
    run()
    [file] = tmp_path.rglob(f"*.{kind}")
    file.write_bytes(file.read_bytes()[:size])
    assert [run(), run()] == [["2", "0"], ["2", "1"]]
