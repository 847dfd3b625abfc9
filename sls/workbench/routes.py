"""The addresses: the page's files, a report, and `POST /api/SCREEN/CALL` with its fields in JSON."""

import inspect
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, ValidationError, validate_call
from pydantic_core import from_json, to_json
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ims.report import to_html
from sls.runs.report import report
from sls.workbench.desk import Desk
from sls.workbench.jobs import MISTAKES, cause_of
from sls.workbench.screens import corpus, grammar, review, sentence, store, suite

_REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"
_drawing = threading.Lock()  # Matplotlib's settings are global.


def application(desk: Desk) -> Starlette:
    """Each public function of a screen is a call."""

    def show_report(request: Request) -> Response:
        try:
            with _drawing, desk.project.open_store() as opened:
                page = to_html(report(opened, request.path_params["run"]))
        except MISTAKES as error:
            return PlainTextResponse(cause_of(error), 400, {"content-security-policy": _REPORT_POLICY})
        return HTMLResponse(page, headers={"content-security-policy": _REPORT_POLICY})

    calls = [
        _route(f"/api/{screen.__name__.rpartition('.')[2]}/{name}", function, desk)
        for screen in (grammar, sentence, suite, corpus, review, store)
        for name, function in inspect.getmembers(screen, inspect.isfunction)
        if function.__module__ == screen.__name__ and not name.startswith("_")
    ]
    files = StaticFiles(directory=Path(__file__).parent / "page", html=True)
    return Starlette(routes=[*calls, Route("/report/{run:int}", show_report), Mount("/", files)])


def _route(path: str, function: Callable[..., Any], desk: Desk) -> Route:
    checked = validate_call(config=ConfigDict(arbitrary_types_allowed=True))(function)

    def answer(body: bytes) -> tuple[Any, int]:
        try:
            fields = from_json(body or b"{}")
        except ValueError:
            fields = None
        if not isinstance(fields, dict):
            return {"error": "a request is one JSON object, in valid Unicode"}, 400
        try:
            return checked(**{"desk": desk, **fields}), 200
        except ValidationError as error:
            first = error.errors()[0]
            return {"error": f"{'.'.join(map(str, first['loc']))}: {first['msg']}"}, 400
        except MISTAKES as error:
            return {"error": cause_of(error)}, 400

    async def endpoint(request: Request) -> Response:
        result, status = await run_in_threadpool(answer, await request.body())
        return Response(to_json(result, inf_nan_mode="null"), status, media_type="application/json")

    return Route(path, endpoint, methods=["POST"])
