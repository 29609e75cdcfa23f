"""Plain HTTP: the page's files, and a game's record."""

import re
from functools import cache
from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Response

from yahtzee_tui.net.door import Door
from yahtzee_tui.net.farewells import Farewell, Reason
from yahtzee_tui.net.history import as_kept
from yahtzee_tui.net.links import NEW
from yahtzee_tui.storage.formats import record_format

_PAGE = Path(__file__).with_name("page")
_TABLE = re.compile(r"/t/(?P<code>[^/]+)(?P<rest>/|/record\.json)?")
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_ALWAYS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",  # the link is the key to the table
    "Cache-Control": "no-store",
    "Connection": "close",
}
_STATUSES = {
    Reason.GUESSING: HTTPStatus.TOO_MANY_REQUESTS,
    Reason.BUSY: HTTPStatus.SERVICE_UNAVAILABLE,
}


def code_in(target: str) -> str | None:
    """The code in a request for a table's link."""
    table = _TABLE.fullmatch(_path(target))
    return table["code"].lower() if table and not table["rest"] else None


def respond(target: str, door: Door, address: str) -> Response:
    """Redirections are relative, so that a proxy may put all this under a path."""
    path = _path(target)
    if path == "/":
        return _response(HTTPStatus.SEE_OTHER, b"", {"Location": f"t/{NEW}"})
    if path in _files():
        return _file(path)
    table = _TABLE.fullmatch(path)
    if table is None or not table["code"].isalnum():
        return plain(HTTPStatus.NOT_FOUND)
    code = table["code"].lower()
    if table["rest"] == "/":
        return _response(HTTPStatus.SEE_OTHER, b"", {"Location": f"../{code}"})
    try:
        record = None if code == NEW else door.find(code, address).record
    except Farewell as farewell:
        status = _STATUSES.get(farewell.reason, HTTPStatus.NOT_FOUND)
        # The page will ask again, and say what is wrong in its reader's language.
        return plain(status) if table["rest"] else _file("/static/index.html", status)
    if not table["rest"]:
        return _file("/static/index.html")
    if record is None:
        return plain(HTTPStatus.NOT_FOUND)
    name = f"yahtzee-{record.played:%Y-%m-%d-%H%M}.json"
    headers = {
        "Content-Type": "application/json",
        "Content-Disposition": f'attachment; filename="{name}"',
    }
    return _response(
        HTTPStatus.OK, f"{record_format.exported(as_kept(record))}\n".encode(), headers
    )


def plain(status: HTTPStatus) -> Response:
    return _response(status, f"{status.phrase}\n".encode(), {"Content-Type": "text/plain"})


def _path(target: str) -> str:
    return target.partition("?")[0] if target.isascii() else ""


@cache
def _files() -> dict[str, bytes]:
    """All that can be asked for. No request's path ever reaches the file system."""
    files = (path for path in _PAGE.iterdir() if path.suffix in _TYPES)
    return {f"/static/{path.name}": path.read_bytes() for path in files}


def _file(path: str, status: HTTPStatus = HTTPStatus.OK) -> Response:
    return _response(status, _files()[path], {"Content-Type": _TYPES[Path(path).suffix]})


def _response(status: HTTPStatus, body: bytes, headers: dict[str, str]) -> Response:
    all_headers = Headers({**_ALWAYS, **headers, "Content-Length": str(len(body))})
    return Response(status, status.phrase, all_headers, body)
