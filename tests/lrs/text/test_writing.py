import os
import signal
import subprocess
import sys

import pytest

from lrs.text import writing as files
from lrs.text.writing import write_atomically

KILLED = """
import os, pathlib, signal, sys
from lrs.text.writing import write_atomically
os.fsync = lambda file: os.kill(os.getpid(), signal.SIGKILL)
write_atomically(pathlib.Path(sys.argv[1]), "new")
"""


@pytest.fixture(params=["nameless", "hidden"])
def folder(request, tmp_path, monkeypatch):
    if request.param == "hidden":
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    return tmp_path


def contents(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_a_new_file_is_like_any_other(folder):
    name = "n" * 255
    write_atomically(folder / name, "new")
    (folder / "plain").write_text("plain")
    assert contents(folder) == {name: "new", "plain": "plain"}
    assert (folder / name).stat().st_mode == (folder / "plain").stat().st_mode


def test_a_file_that_is_replaced_keeps_its_mode_and_its_symbolic_links(folder):
    (folder / "g").write_text("old")
    (folder / "g").chmod(0o600)
    (folder / "link").symlink_to("g")
    write_atomically(folder / "link", b"new")
    assert contents(folder) == {"g": "new", "link": "new"}
    assert (folder / "g").stat().st_mode & 0o777 == 0o600


def test_a_full_disk_leaves_the_old_file_alone(folder, monkeypatch):
    def full(file):
        raise OSError(28, "No space left on device")

    (folder / "g").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*/g'"):
        write_atomically(folder / "g", "new")
    assert contents(folder) == {"g": "old"}


@pytest.mark.parametrize("name", ["g", "another"])
def test_a_kill_leaves_no_part_of_a_file(tmp_path, name):
    if not (nameless := files._nameless_file(tmp_path)):
        pytest.skip("this system has no nameless files")
    nameless.close()
    (tmp_path / "g").write_text("old")
    assert subprocess.run([sys.executable, "-c", KILLED, tmp_path / name]).returncode == -signal.SIGKILL
    assert contents(tmp_path) == {"g": "old"}
