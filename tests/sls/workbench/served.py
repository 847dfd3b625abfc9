"""A workbench on copies of the tutorial's files."""

import http.client
import json
import shutil
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from sls.bench.bundled import BUNDLED
from sls.settings import Settings
from sls.workbench.server import serve

ROUGH = (BUNDLED / "tutorial" / "rough.lark").read_text("utf-8")
AMBIGUOUS = ROUGH.replace("np: det noun", "np: det noun | np pp").replace("vp: verb\n", "vp: verb | vp pp\n")
TWO_WAYS = "the cat sees the owl in the barn ."


class Refused(Exception):
    pass


class Client:
    def __init__(self, address):
        self.address, parts = address, urlsplit(address)
        self.port, self.query = parts.port, parts.query

    def request(self, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)
        try:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode(), response.headers
        finally:
            connection.close()

    def __call__(self, name, **fields):
        status, body, _ = self.request(f"/api/{name}?{self.query}", json.dumps(fields))
        if status == 400:
            raise Refused(json.loads(body)["error"])
        assert status == 200, body
        return json.loads(body)

    def change(self, name, **fields):
        return self(name, digest=self("grammar/read")["digest"], **fields)

    def finished(self):
        while (job := self("grammar/state")["job"])["state"] == "running":
            time.sleep(0.1)
        return job


@contextmanager
def served(grammar="rough.lark", text="notes.txt", **options):
    for name in ("rough.lark", "notes.txt"):
        if not Path(name).exists():
            shutil.copyfile(BUNDLED / "tutorial" / name, name)
    with serve(grammar, text, Settings(workers=1), port=0, **options) as address:
        yield Client(address)
