"""`serve`: the workbench, for as long as its context lasts."""

import errno
import mimetypes
import secrets
import socket
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import uvicorn

from lrs.formats.files import read_source
from lrs.text.decoding import own_encoding
from sls.bench.bundled import BUNDLED
from sls.errors import SlsError
from sls.settings import Settings
from sls.workbench.desk import Desk
from sls.workbench.documents import Document
from sls.workbench.gate import ADDRESS, Gate
from sls.workbench.project import Project
from sls.workbench.routes import application

USUAL_PORT = 1965
"""A browser keeps an unsaved edit by port, so the same one is taken whenever it is free."""


@contextmanager
def serve(
    grammar: str | Path,
    text: Sequence[str | Path] | str | Path = (),
    settings: Settings | None = None,
    *,
    suite: str | Path | None = None,
    brackets: str | Path | None = None,
    store: str | Path = "ims.sqlite",
    start: str | None = None,
    text_format: str | None = None,
    encoding: str | None = None,
    port: int | None = None,
) -> Iterator[str]:
    """Gives the page's address, with its key. It takes paths, as the page saves to them.

    A bundled grammar is saved in the current folder. The suite is by default GRAMMAR.suite, and the file of
    corrections GRAMMAR.brackets.mrg.
    """
    if not isinstance(grammar, str | Path):
        raise SlsError(f"expected the path of a grammar, and got {type(grammar).__name__}")
    path = Path(grammar)
    is_bundled = path.parent == BUNDLED and path.is_absolute()
    edited = Document(Path(path.name), None, path) if is_bundled else Document(path, encoding)
    project = Project(
        edited,
        Document(Path(suite or edited.path.with_suffix(".suite")), encoding),
        Document(Path(brackets or edited.path.with_suffix(".brackets.mrg")), encoding),
        tuple(map(str, [text] if isinstance(text, str | Path) else text)),
        str(store),
        settings or Settings(),
        start,
        text_format,
        encoding,
    )
    _check(project)
    mimetypes.add_type("text/javascript", ".js")  # Windows may say otherwise, and no module would load.
    desk, key = Desk(project), secrets.token_urlsafe(24)
    with _listener(port) as listener:
        port = listener.getsockname()[1]
        app = Gate(application(desk), port, key)
        config = uvicorn.Config(
            app, log_config=None, lifespan="off", ws="none", proxy_headers=False, timeout_graceful_shutdown=2
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://{ADDRESS}:{port}/?key={key}"
        finally:
            server.should_exit = True
            thread.join()
            if desk.job:
                desk.job.cancel()


def _check(project: Project) -> None:
    """All must be readable. The grammar may be broken: the page is where it is mended."""
    documents = project.grammar, project.suite, project.corrections
    for path in (*(document.source for document in documents), *map(Path, project.texts)):
        if str(path) == "-" or (path.exists() and not path.is_file()):
            raise SlsError(f"{path}: the workbench takes plain files, which it reads again when they change")
    read_source(project.grammar.source, own_encoding(project.grammar.source, project.grammar.encoding))
    for document in documents:
        if not document.path.parent.is_dir():
            raise SlsError(f"{document.path}: no such folder")
        if [other.path.resolve() for other in documents].count(document.path.resolve()) > 1:
            raise SlsError(f"{document.path} is named twice; the grammar, suite and brackets are three files")
        document.text()
    for path_of_text, sentences in project.sentences().items():
        if not next(sentences, None):
            raise SlsError(f"{path_of_text}: the text is empty")
    with project.open_store() as store:
        if store.name == ":memory:":
            raise SlsError("the workbench needs a store that lasts")


def _listener(port: int | None) -> socket.socket:
    try:
        return socket.create_server((ADDRESS, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return socket.create_server((ADDRESS, 0))
        cause = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise SlsError(f"port {port} {cause}; name another, or leave --port out") from None
