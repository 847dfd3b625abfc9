"""Who is let in, and the command that starts the server."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from sls.bench.bundled import BUNDLED
from sls.workbench import server
from sls.workbench.gate import MAX_REQUEST_BYTES
from tests.docs.pages import ROOT
from tests.sls.workbench.served import ROUGH, Client, Refused, served

PLACES = [("/", None), ("/main.js", None), ("/report/1", None), ("/api/grammar/read", "{}"), ("/none", None)]


def test_every_request_needs_the_key(call):
    for path, body in PLACES:
        assert call.request(path, body)[0] == 403
        assert call.request(f"{path}?key=", body)[0] == 403
        assert call.request(f"{path}?key=%C3%A9", body)[0] == 403
        assert call.request(path, body, Cookie=f"sls-{call.port}=old")[0] == 403


def test_the_address_sets_a_cookie_that_stands_for_the_key(call):
    status, page, headers = call.request(f"/?{call.query}")
    cookie, *attributes = headers["set-cookie"].split("; ")
    assert status == 200 and "main.js" in page
    assert {"HttpOnly", "SameSite=Strict"} <= set(attributes)
    assert "default-src 'self'" in headers["content-security-policy"]
    assert call.request("/api/grammar/read", "{}", Cookie=cookie)[0] == 200
    assert call.request("/api/grammar/read", "{}", Cookie=cookie, **{"Sec-Fetch-Site": "same-site"})[0] == 403


def test_a_foreign_host_or_origin_is_refused_even_with_the_key(call):
    path = f"/api/grammar/read?{call.query}"
    for host in ("example.test", f"example.test:{call.port}", "127.0.0.1:1", f"127.0.0.1:{call.port}.test"):
        assert call.request(path, "{}", Host=host)[0] == 403
    for origin in ("null", "http://example.test", "http://127.0.0.1:1", f"https://127.0.0.1:{call.port}"):
        assert call.request(path, "{}", Origin=origin)[0] == 403
    own = f"localhost:{call.port}"
    assert call.request(path, "{}", Host=own, Origin=f"http://{own}")[0] == 200


def test_no_request_names_a_file(call):
    for path in ("/rough.lark", "/../server.py", "/%2e%2e/server.py"):
        assert call.request(f"{path}?{call.query}")[0] == 404
    with pytest.raises(Refused, match="path"):
        call.change("grammar/save", text=ROUGH, path="other.lark")
    assert sorted(path.name for path in Path().iterdir()) == ["notes.txt", "rough.lark"]


def test_a_bad_request_is_named(call):
    path = f"/api/grammar/check?{call.query}"
    for body in ("[1]", "{", '{"text": 1}', "{}", '{"text": "\\ud800"}', '{"text": "", "desk": 1}'):
        assert call.request(path, body)[0] == 400
    assert call.request(path, "", **{"Content-Length": str(MAX_REQUEST_BYTES + 1)})[0] == 413


def test_it_listens_on_loopback_and_takes_another_port_if_the_usual_is_taken(call, monkeypatch):
    monkeypatch.setattr(server, "USUAL_PORT", call.port)
    with server._listener(None) as listener:
        assert listener.getsockname()[0] == "127.0.0.1" and listener.getsockname()[1] != call.port


def test_mistakes_are_named_before_it_starts(call, sls):
    Path("empty.txt").touch()
    for options, cause in (
        (["--port", call.port], "is in use"),
        (["--text", "none.txt"], "No such file"),
        (["--text", "empty.txt"], "the text is empty"),
        (["--text", "-"], "plain files"),
        (["--suite", "none/a.suite"], "no such folder"),
        (["--suite", "rough.lark"], "named twice"),
        (["--store", "notes.txt"], "not a database"),
        (["--store", ":memory:"], "a store that lasts"),
        (["--grammar", "none.lark"], "No such file"),
    ):
        outcome = sls("serve", "--no-browser", "--port", 0, "--grammar", "rough.lark", *options)
        assert (outcome.status, outcome.out) == (2, "") and cause in outcome.err


def test_a_bundled_grammar_is_saved_in_the_current_folder(sls):
    bundled = (BUNDLED / "center.lark").read_text("utf-8")
    with served(BUNDLED / "center.lark") as call:
        call.change("grammar/save", text=bundled + "// Mine.\n")
    assert Path("center.lark").read_text("utf-8").endswith("// Mine.\n")
    assert (BUNDLED / "center.lark").read_text("utf-8") == bundled


def test_the_command_prints_its_address_first_and_ends_on_ctrl_c(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    (tmp_path / "g.lark").write_text(ROUGH)
    command = [sys.executable, "-m", "sls", "serve", "--grammar", "g.lark", "--port", "0", "--no-browser"]

    def hearing():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A test run in the background ignores it.

    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, text=True, preexec_fn=hearing
    ) as process:
        try:
            address = process.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            assert Client(address)("grammar/read")["text"] == ROUGH
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
        finally:
            process.kill()
