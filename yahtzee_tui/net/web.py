"""Plain HTTP: the page's files, a game's record, and which pages may open a socket."""

import html
import re
from collections.abc import Awaitable, Callable, Iterable
from functools import cache
from http import HTTPStatus
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from yahtzee_tui.engine import Refusal
from yahtzee_tui.engine.players import clean_name
from yahtzee_tui.i18n import _, say
from yahtzee_tui.i18n.catalogue import SOURCE_LANGUAGE, languages, speaking
from yahtzee_tui.net import page_parts, protocol
from yahtzee_tui.net.addresses import NEW, split_path
from yahtzee_tui.net.history import as_kept
from yahtzee_tui.net.protocol import Busy, Closed
from yahtzee_tui.net.tables import SharedTable
from yahtzee_tui.storage.records import exported

Find = Callable[[str], Awaitable[SharedTable]]
"""The table with a code. Raises Closed."""

_PAGE = Path(__file__).with_name("page")
_LANGUAGES = languages()
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_PLACE = re.compile(r"[a-z0-9.-]+(:[0-9]+)?")  # all that a policy can name
_RECORD = "/record.json"
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; connect-src 'self'"
)
_ALWAYS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",  # the link is the key to the table
    "Cache-Control": "no-store",
    "Connection": "close",
}
_ERROR_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Yahtzee</title>
<link rel="icon" href="{root}static/icon.svg">
<link rel="stylesheet" href="{root}static/base.css">
<main class="error"><h1>Yahtzee</h1><p>{text}</p>
<a class="button" href="{root}t/new">{front}</a></main>
"""


async def respond(request: Request, url: str | None, find: Find) -> Response:
    if request.method not in ("GET", "HEAD"):
        return not_allowed()
    path, _mark, query = request.path.partition("?")
    try:
        response = await _get(path, query, request.headers, url, find)
    except Refusal as refusal:
        response = _error_page(refusal, path, request.headers)
    if request.method == "HEAD":
        response.body = b""
    return response


def plain(status: HTTPStatus, headers: dict[str, str] | None = None) -> Response:
    text = f"{status.phrase}\n".encode()
    return _response(status, text, {"Content-Type": "text/plain", **(headers or {})})


def not_allowed() -> Response:
    return plain(HTTPStatus.METHOD_NOT_ALLOWED, {"Allow": "GET, HEAD"})


def language_for(tags: Iterable[str]) -> str:
    """The first that the game speaks, of tags such as `el-GR;q=0.9`."""
    wanted = (re.split("[-;]", tag.strip().lower())[0] for tag in tags)
    return next((code for code in wanted if code in _LANGUAGES), SOURCE_LANGUAGE)


def check_origin(headers: Headers, url: str | None) -> None:
    """Only our own page may connect from a browser; a terminal sends no origin. Raises Closed."""
    own = [url] if url else []
    own += [f"http://{host}" for host in headers.get_all("Host") if _is_local_name(host)]
    for origin in {*headers.get_all("Origin")} - {*map(_origin, own)}:
        raise Closed(
            "This table does not know the address {origin}. Open the link that the host "
            "shows, or have the host start again with --url {origin}",
            origin=clean_name(origin)[:100],
        )


async def _get(path: str, query: str, headers: Headers, url: str | None, find: Find) -> Response:
    """Redirections are relative, so that a proxy may put all this under a path."""
    if path == "/":
        return plain(HTTPStatus.SEE_OTHER, {"Location": f"t/{NEW}"})
    if path in _files():
        return _response(HTTPStatus.OK, _files()[path], {"Content-Type": _TYPES[Path(path).suffix]})
    prefix, code = split_path(path.removesuffix(_RECORD))
    if prefix or not code:
        raise protocol.no_table()
    if path.endswith(_RECORD):
        return await _record(await find(code), code, parse_qs(query))
    if path != f"/t/{code}":
        return plain(HTTPStatus.SEE_OTHER, {"Location": f"{_root(path)}t/{code}"})
    status = HTTPStatus.OK
    try:
        if code != NEW:
            await find(code)
    except Busy:  # the page will try again, and its token may get it in
        status = HTTPStatus.TOO_MANY_REQUESTS
    # To older Safaris a socket at the page's own address is not 'self'.
    places = {*map(str.lower, headers.get_all("Host")), urlsplit(url or "").netloc}
    sockets = (f" ws://{each} wss://{each}" for each in sorted(places) if _PLACE.fullmatch(each))
    policy = {"Content-Security-Policy": _POLICY + "".join(sockets)}
    with speaking(_language_of(headers)):
        page = page_parts.filled(_files()["/static/index.html"].decode())
    return _response(status, page.encode(), {"Content-Type": _TYPES[".html"], **policy})


async def _record(shared: SharedTable, code: str, query: dict[str, list[str]]) -> Response:
    """Of `game`, or else the latest. `key` tells which device asks."""
    devices = (each.device for each in shared.clients if each.key in query.get("key", ()))
    device = next(devices, "anyone")
    if code != shared.codes[-1] and not shared.knows(device):
        raise protocol.no_table()
    latest = shared.shown.record.uid if shared.shown.record else ""
    await shared.loop_time.repaid()
    record = await shared.game(device, query.get("game", [latest])[0])
    name = f"yahtzee-{record.played:%Y-%m-%d-%H%M}.json"
    headers = {
        "Content-Type": "application/json",
        "Content-Disposition": f'attachment; filename="{name}"',
    }
    return _response(HTTPStatus.OK, f"{exported(as_kept(record))}\n".encode(), headers)


def _error_page(refusal: Refusal, path: str, headers: Headers) -> Response:
    language = _language_of(headers)
    with speaking(language):
        text, front = html.escape(say(refusal)), html.escape(_("Your tables"))
    page = _ERROR_PAGE.format(language=language, root=_root(path), text=text, front=front)
    status = HTTPStatus.TOO_MANY_REQUESTS if isinstance(refusal, Busy) else HTTPStatus.NOT_FOUND
    return _response(status, page.encode(), {"Content-Type": _TYPES[".html"]})


def _language_of(headers: Headers) -> str:
    return language_for(",".join(headers.get_all("Accept-Language")).split(","))


def _root(path: str) -> str:
    return "../" * (path.count("/") - 1)


@cache
def _files() -> dict[str, bytes]:
    """All that can be asked for. No request's path ever reaches the file system."""
    files = (path for path in _PAGE.iterdir() if path.suffix in _TYPES)
    return {f"/static/{path.name}": path.read_bytes() for path in files}


def _response(status: HTTPStatus, body: bytes, headers: dict[str, str]) -> Response:
    all_headers = Headers({**_ALWAYS, **headers, "Content-Length": str(len(body))})
    return Response(status, status.phrase, all_headers, body)


def _origin(url: str) -> str:
    parts = urlsplit(url.lower())
    return f"{parts.scheme}://{parts.netloc.removesuffix(_DEFAULT_PORTS[parts.scheme])}"


def _is_local_name(host: str) -> bool:
    """Any web site can point its own domain at this machine, so a domain must be given as --url."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return "." not in name or name.endswith(".local") or bool(ip_address(name))
    except ValueError:
        return False
