"""A test that is marked `limit` fails if it takes much memory or processor time."""

import re
import signal
from pathlib import Path

import pytest

BYTES, SECONDS = 3 * 2**30, 120
"""There is room in these for compiling the kernels."""
STATUS = Path("/proc/self/status")


@pytest.fixture(autouse=True)
def capped(request):
    if not request.node.get_closest_marker("limit") or not STATUS.exists():
        yield
        return
    import resource

    used = 1024 * int(re.search(r"VmData:\s*(\d+)", STATUS.read_text())[1])
    before = resource.getrlimit(resource.RLIMIT_DATA)
    handler = signal.signal(signal.SIGPROF, lambda *_: pytest.fail(f"it took more than {SECONDS} s"))
    resource.setrlimit(resource.RLIMIT_DATA, (used + BYTES, before[1]))
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    yield
    signal.setitimer(signal.ITIMER_PROF, 0)
    signal.signal(signal.SIGPROF, handler)
    resource.setrlimit(resource.RLIMIT_DATA, before)
