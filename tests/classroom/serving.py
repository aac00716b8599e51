"""A class on loopback, in this process or as the real command, and a phone that talks to it."""

import asyncio
import json
import secrets
import subprocess
from contextlib import asynccontextmanager, contextmanager
from urllib.parse import urlsplit

from solitaires.classroom.room import Classroom
from solitaires.classroom.site import Site
from solitaires.games import make_game
from tests.terminal import PROGRAM


def site_of(folder, game="chance", host="127.0.0.1", **options):
    return Site(Classroom(make_game(game, options), folder), host, 0)


@asynccontextmanager
async def served(folder, game="chance", **options):
    site = site_of(folder, game, **options)
    site.start()
    try:
        yield site
    finally:
        await site.stop()


@contextmanager
def command(folder, *arguments):
    """Gives the process, and the address that it printed. It is killed at the end."""
    line = [*PROGRAM, "class", *arguments, "--plain", "--port", "0", "--folder", str(folder)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield process, process.stdout.readline().decode().strip()
        finally:
            process.kill()


def deal_seeds(monkeypatch, *seeds):
    """The next games get these seeds, and later ones the last."""
    left, made_up = list(seeds), secrets.token_hex

    def token(size):
        return made_up(size) if size != 16 else left.pop(0) if left[1:] else left[0]

    monkeypatch.setattr(secrets, "token_hex", token)


class Phone:
    """After a request, `answer` is what came back, and `page` the last one that was no refusal."""

    def __init__(self, url, stays_connected=False):
        self.url, self.secret, self.page = url, secrets.token_bytes(16).hex(), None
        self._stays_connected, self._streams = stays_connected, None

    async def ask(self, path, body=None, **headers):
        """Gives the status."""
        where = urlsplit(self.url)
        data = body if isinstance(body, bytes) else json.dumps(body).encode() if body else b""
        usual = {"host": where.netloc, "authorization": f"Bearer {self.secret}"}
        usual |= {} if "transfer-encoding" in headers else {"content-length": len(data)}
        lines = "".join(f"{name}: {value}\r\n" for name, value in (usual | headers).items())
        if not self._streams or self._streams[0].at_eof():
            self._streams = await asyncio.open_connection(where.hostname, where.port)
        reader, writer = self._streams
        writer.write(f"{'POST' if data else 'GET'} {path} HTTP/1.1\r\n{lines}\r\n".encode() + data)
        first, *rest = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        self.headers = dict(line.split(": ", 1) for line in rest)
        self.text = (await reader.readexactly(int(self.headers["content-length"]))).decode()
        if not self._stays_connected:
            writer.close()
            self._streams = None
        self.answer = json.loads(self.text) if "json" in self.headers["content-type"] else {}
        self.page = self.answer if "turn" in self.answer else self.page
        return int(first.split()[1])

    async def join(self, name, code=None):
        return await self.ask("/join", {"name": name, "code": code or self.url.rpartition("/")[2]})

    async def press(self, action="next", **headers):
        return await self.ask("/move", {"turn": self.page["turn"], "action": action}, **headers)

    @property
    def is_playing(self):
        return bool(self.page["table"]["finish"])


async def joined(url, name="Ana"):
    phone = Phone(url)
    assert await phone.join(name) == 200
    return phone
