"""Who may ask: a browser on this machine that was given the key, on behalf of no other page."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

ADDRESS = "127.0.0.1"
MAX_REQUEST_BYTES = 64_000_000
_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


class Gate:
    """Every request passes here, those for the page's own scripts too."""

    def __init__(self, app: ASGIApp, port: int, key: str) -> None:
        self._app, self._key = app, key
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in (ADDRESS, "localhost")}
        self._cookie = f"sls-{port}"  # A cookie has no port, and two workbenches must not share one.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        if refusal := self._refusal(request):
            return await PlainTextResponse(*refusal, _HEADERS)(scope, receive, send)

        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if "key" in request.query_params:
                    headers.append(
                        "set-cookie", f"{self._cookie}={self._key}; HttpOnly; SameSite=Strict; Path=/"
                    )
            await send(message)

        await self._app(scope, receive, send_marked)

    def _refusal(self, request: HTTPConnection) -> tuple[str, int] | None:
        headers, shown = request.headers, request.query_params.get("key")
        if (host := headers.get("host")) not in self._hosts:
            return f"The workbench answers only at {ADDRESS}.", 403
        # Another port of this machine is the same site, so its pages would be sent the cookie.
        is_foreign = shown is None and headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if is_foreign or headers.get("origin", f"http://{host}") != f"http://{host}":
            return "The workbench answers no other page.", 403
        given = request.cookies.get(self._cookie, "") if shown is None else shown
        if not secrets.compare_digest(given.encode(errors="replace"), self._key.encode()):
            return "The key is missing or out of date. Open the address that `sls serve` printed.", 403
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
            return f"A request states its length, which is at most {MAX_REQUEST_BYTES:,} bytes.", 413
        return None
