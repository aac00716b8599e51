"""The web application: three files and three requests, behind one guard.

A browser proves who it is by a secret in a header, and not by a cookie, so another site's page has
nothing to borrow. No request names a pupil, a game or a file.
"""

import re
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from ipaddress import ip_address
from math import ceil
from pathlib import Path
from secrets import compare_digest
from time import monotonic
from typing import TypeVar
from urllib.parse import urlsplit

import msgspec
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from solitaires.classroom.room import Action, Classroom, Page, Pupil, Refusal
from solitaires.core.errors import InputError
from solitaires.core.text import counted, sentence

BODY_LIMIT = 1_024  # bytes
T = TypeVar("T")
Endpoint = Callable[[Request], Awaitable[Response]]

_FILES = {"index.html": "text/html", "page.css": "text/css", "page.js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_SECRET = re.compile("Bearer ([0-9a-f]{32})")


class Joining(msgspec.Struct, forbid_unknown_fields=True):
    code: str
    name: str


class Moving(msgspec.Struct, forbid_unknown_fields=True):
    turn: str
    action: Action


class Rate:
    """For each key, `burst` at once, and after that one every so many seconds."""

    def __init__(self, burst: int, seconds: float, what: str) -> None:
        self._slack, self._seconds, self._what = (burst - 1) * seconds, seconds, what
        self._paid_off: dict[Hashable, float] = {}  # when each key will have its whole burst again

    def check(self, key: Hashable) -> None:
        if (wait := self._paid_off.get(key, 0) - self._slack - monotonic()) > 0:
            raise Refusal(429, f"Too many {self._what}. Wait {counted(ceil(wait), 'second')}.")

    def spend(self, key: Hashable) -> None:
        self.check(key)
        now = monotonic()
        if key not in self._paid_off:
            self._paid_off = {k: then for k, then in self._paid_off.items() if then > now}
        self._paid_off[key] = max(self._paid_off.get(key, 0), now) + self._seconds


class Service:
    def __init__(self, classroom: Classroom, host: str) -> None:
        self._classroom, self._host = classroom, host.lower()
        self._pupils = Rate(30, 1 / 10, "requests")
        self._strangers = Rate(1_000, 1 / 50, "requests")  # a whole class may share one address
        self._guesses = Rate(5, 10, "wrong codes")
        self._all_guesses = Rate(100, 1, "wrong codes in this room")

    def app(self) -> Starlette:
        index, style, script = (_file(name, kind) for name, kind in _FILES.items())
        # Any code gets the same page, so that only a join can test one.
        reads = {"/": index, "/{code:int}": index, "/page.css": style, "/page.js": script}
        writes = {"/join": self._join, "/move": self._move}
        routes = [Route(path, self._guarded(get)) for path, get in reads.items()]
        routes += [Route(path, self._guarded(do), methods=["POST"]) for path, do in writes.items()]
        return Starlette(routes=[*routes, Route("/table", self._guarded(self._table))])

    def _guarded(self, endpoint: Endpoint) -> Endpoint:
        async def answer(request: Request) -> Response:
            try:
                self._refuse_other_sites(request)
                request.state.pupil = pupil = self._classroom.find(_secret(request))
                (self._pupils if pupil else self._strangers).spend(pupil or _address(request))
                return await endpoint(request)
            except InputError as error:
                words = sentence(str(error)).removesuffix(".") + "."
                return _json({"error": words}, error.status if isinstance(error, Refusal) else 400)

        return answer

    def _refuse_other_sites(self, request: Request) -> None:
        """Another site can point its own name at this computer, so only our names will do."""
        host, is_ours = request.headers.get("host", ""), False
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            is_ours = name in ("localhost", self._host) or bool(ip_address(name))
        if not is_ours or request.headers.get("origin", f"http://{host}") != f"http://{host}":
            raise Refusal(403, "Use the address on your teacher's screen.")

    async def _join(self, request: Request) -> Response:
        asked, address = await _body(request, Joining), _address(request)
        if not (secret := _secret(request)):
            raise InputError("join from the class's own page")
        # Before the code is looked at, or the answer would tell a right one at any rate.
        self._guesses.check(address)
        self._all_guesses.check(None)
        code = "".join(asked.code.split()).encode()
        if not compare_digest(code, self._classroom.folder.switches.code.encode()):
            self._guesses.spend(address)
            self._all_guesses.spend(None)
            raise Refusal(403, "That is not the code on your teacher's screen.")
        return _json(await self._classroom.page(await self._classroom.join(secret, asked.name)))

    async def _table(self, request: Request) -> Response:
        return _json(await self._classroom.page(_pupil(request)))

    async def _move(self, request: Request) -> Response:
        asked = await _body(request, Moving)
        return _json(await self._classroom.act(_pupil(request), asked.turn, asked.action))


def _file(name: str, kind: str) -> Endpoint:
    contents = (Path(__file__).parent / "static" / name).read_bytes()

    async def send(request: Request) -> Response:
        return Response(contents, headers=_HEADERS, media_type=kind)

    return send


def _json(data: Page | dict[str, str], status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, _HEADERS, "application/json")


def _secret(request: Request) -> str:
    found = _SECRET.fullmatch(request.headers.get("authorization", ""))
    return found[1] if found else ""


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _pupil(request: Request) -> Pupil:
    pupil: Pupil | None = request.state.pupil
    if pupil is None:
        raise Refusal(401, "You are not in this class. Join it with its code.")
    return pupil


async def _body(request: Request, kind: type[T]) -> T:
    body, too_large = b"", Refusal(413, f"A request can have at most {BODY_LIMIT:,} bytes.")
    if int(request.headers.get("content-length", 0)) > BODY_LIMIT:
        raise too_large
    with suppress(ClientDisconnect):
        async for chunk in request.stream():
            if len(body := body + chunk) > BODY_LIMIT:
                raise too_large
    try:
        return msgspec.json.decode(body, type=kind)
    except (ValueError, RecursionError) as error:
        raise InputError("that request was not understood; reload the page") from error
