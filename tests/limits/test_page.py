import re
import signal
import time

import pytest

from tests.docs.pages import ROOT
from tests.limits import caps


def test_every_limit_has_a_test_and_every_such_test_a_limit():
    lines = (ROOT / "docs" / "limits.md").read_text("utf-8").splitlines()
    rows = [line[2:] for line in lines if line.startswith("| ") and not line.startswith("| Limit |")]
    code = "".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    claims = {row for marked in re.findall(r'\blimit\(\s*(".*")', code) for row in marked.split('"')[1::2]}
    assert [row for row in rows if not row.startswith(tuple(claims))] == []
    assert [claim for claim in claims if sum(row.startswith(claim) for row in rows) != 1] == []


@pytest.mark.limit
@pytest.mark.skipif(not caps.STATUS.exists(), reason="the caps need Linux")
def test_the_caps_hold():
    with pytest.raises(MemoryError):
        bytearray(2 * caps.BYTES)
    signal.setitimer(signal.ITIMER_PROF, 0.01)
    with pytest.raises(pytest.fail.Exception, match="it took more"):
        began = time.process_time()
        while time.process_time() < began + 1:
            pass
