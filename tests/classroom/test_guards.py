"""What a class refuses, and where it listens."""

import socket
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from solitaires.classroom import room, site
from solitaires.classroom.folder import usual_folder
from solitaires.core.errors import InputError
from solitaires.games import make_game
from tests.classroom.serving import Phone, joined, served, site_of
from tests.test_imports import imports

EXTRA = {"psutil", "segno", "starlette", "uvicorn"}


async def test_wrong_codes_are_slowed_and_a_right_one_is_not_told_meanwhile(folder, clock):
    clock.now = 100
    async with served(folder) as served_at:
        early, phone = await joined(served_at.url), Phone(served_at.url)
        assert [await phone.join("Bo", "wrong é") for _ in range(6)] == [403] * 5 + [429]
        assert await phone.join("Bo") == 429
        assert phone.answer == {"error": "Too many wrong codes. Wait 10 seconds."}
        assert await early.press() == 200
        clock.now += 10
        assert await phone.join("Bo") == 200


async def test_one_pupils_flood_is_refused_and_the_others_play_on(folder, clock):
    clock.now = 100
    async with served(folder) as served_at:
        ana, bo = await joined(served_at.url), await joined(served_at.url, "Bo")
        statuses = [await ana.ask("/table") for _ in range(32)]
        assert statuses[:29] == [200] * 29
        assert (statuses[-1], ana.answer) == (429, {"error": "Too many requests. Wait 1 second."})
        assert await bo.press() == 200
        clock.now += 1
        assert await ana.press() == 200


async def test_limits_on_names_pupils_games_and_requests(folder, monkeypatch):
    monkeypatch.setattr(room, "PUPIL_LIMIT", 2)
    monkeypatch.setattr(room, "GAME_LIMIT", 1)
    async with served(folder) as served_at:
        ana, phone = await joined(served_at.url, " Ana\tMari\u0301a "), Phone(served_at.url)
        assert ana.page["name"] == "Ana María"
        for name, status, words in [
            ("x" * 25, 400, "the limit is 24"),
            (" ", 400, "first name"),
            ("\u200d", 400, "first name"),
            ("Bo\x1b[2J", 400, "cannot be shown"),
            ("Bo\u202e", 400, "cannot be shown"),
            ("\ud800", 400, "not understood"),
            ("ANA MARÍA", 409, "here already"),
            ("x" * 2_000, 413, "1,024 bytes"),
        ]:
            assert (await phone.join(name), words in phone.answer["error"]) == (status, True)
        chunks = b"400\r\n%b\r\n" % (b" " * 1_024) * 2 + b"0\r\n\r\n"
        assert await phone.ask("/join", chunks, **{"transfer-encoding": "chunked"}) == 413
        assert await phone.join("../../=1+1") == 200
        assert await phone.press("finish") == 200
        assert (await phone.press(), "limit of 1 game" in phone.text) == (403, True)
        late = Phone(served_at.url)
        assert (await late.join("Cy"), "limit is 2 pupils" in late.text) == (403, True)
    written = [path for path in folder.parent.rglob("*") if path.is_file()]
    assert all(folder in path.parents and "=" not in path.name for path in written)
    assert not any(phone.secret in path.read_text("utf-8") for path in written)


async def test_only_a_pupils_own_page_can_move_for_them(folder):
    async with served(folder) as served_at:
        ana, stranger = await joined(served_at.url), Phone(served_at.url)
        stranger.page = ana.page
        assert (await stranger.press(), await stranger.ask("/table")) == (401, 401)
        assert await ana.press(authorization="") == 401
        assert await ana.press(origin="http://example.test") == 403
        assert await ana.press(origin="null") == 403
        assert await ana.press(host="example.test", origin="http://example.test") == 403
        for body in (b"[", b"\xff", {"turn": "1.0", "action": "undo"}, {"turn": 1, "pupil": "Bo"}):
            assert await ana.ask("/move", body) == 400
        assert await ana.ask("/move") == 405
        for path in ("/.class/class.json", "/../app.py", "/static/page.js"):
            assert await ana.ask(path) == 404
        assert (await ana.ask("/table"), ana.page["turn"]) == (200, "1.0")
        assert await stranger.ask("/000000") == 200
        assert "default-src 'none'" in stranger.headers["content-security-policy"]
        assert served_at.url[-6:] not in stranger.text


async def test_the_teachers_switches_hold_through_a_restart(folder):
    async with served(folder) as served_at:
        ana = await joined(served_at.url)
        await ana.press()
        served_at.classroom.folder.switch(paused=True, closed=True)
    async with served(folder) as served_at:
        classroom, ana.url, other = served_at.classroom, served_at.url, Phone(served_at.url)
        assert (await ana.press(), await other.join("Bo"), await other.join("Ana")) == (
            409,
            403,
            409,
        )
        await classroom.release(classroom.pupils[0])
        assert (await other.join("ana"), other.page["turn"]) == (200, "1.1")
        assert await ana.ask("/table") == 401


async def test_a_restart_takes_the_same_port(folder):
    async with served(folder) as first:
        await joined(first.url)
    again = site.Site(room.Classroom(make_game("chance"), folder), None, None)
    await again.stop()
    assert (again.url, again.is_local) == (first.url, True)


async def test_the_command_refuses_clearly(run, folder, home):
    def refusal(*arguments):
        result = run("class", "--plain", *arguments)
        assert result.exit_code == 2
        return result.stderr

    async with served(folder) as running:
        assert "running already" in refusal("chance", "--folder", folder)
        assert "is in use" in refusal("clock", "--port", running.port)
    assert "holds a class of chance" in refusal("clock", "--folder", folder)
    assert "has choices" in refusal("racko")
    assert "limit in a class is 260" in refusal("frustration", "--suits", 21)
    assert "its own folder" in refusal("clock", "--folder", home / "saves")
    assert "needs an address" in refusal("chance", "--host", "")
    assert "add --plain" in run("class", "clock").stderr
    assert usual_folder(make_game("chance")) != usual_folder(make_game("chance", {"suits": 2}))


def test_a_failed_bind_names_its_cause(folder, monkeypatch):
    def listen(host, port):
        raise OSError(99, "Cannot assign requested address")

    monkeypatch.setattr(site, "listen", listen)
    with pytest.raises(InputError, match=r"'192\.0\.2\.1': it is not this computer"):
        site_of(folder, host="192.0.2.1")


def test_a_class_on_every_address_shows_the_rooms(folder, monkeypatch):
    unbound = SimpleNamespace(getsockname=lambda: ("0.0.0.0", 8000))
    monkeypatch.setattr(site, "listen", lambda host, port: unbound)
    monkeypatch.setattr(site, "room_addresses", lambda: ["192.0.2.23"])
    opened = site_of(folder, host="0.0.0.0")
    assert (opened.address, opened.is_local) == ("192.0.2.23:8000", False)


def test_the_rooms_address_comes_before_a_containers(monkeypatch):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.2"}
    adapters |= {"eth1": "169.254.3.3", "wlan0": "192.168.1.23"}
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in adapters.items()}
    states = {name: SimpleNamespace(isup=name != "eth0") for name in adapters}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert site.room_addresses() == ["192.168.1.23", "169.254.3.3", "172.17.0.1"]


def test_only_a_class_imports_the_extra_or_can_listen():
    wanted = EXTRA | {"socket", "socketserver", "http"}
    users = {m for m, target in imports() if target[0] in wanted or target[1:2] == ("classroom",)}
    outside = {module for module in users if module[0] != "classroom"}
    assert outside == {("cli", "commands", "class"), ("tui", "screens", "classroom")}


def test_without_the_extra_the_rest_works_and_a_class_says_how_to_get_it():
    code = f"""
import sys
sys.modules.update(dict.fromkeys({EXTRA!r}))
from solitaires.cli.main import program
for command in ("--help", "class --help", "odds clock", "class clock --plain"):
    status = program(command.split(), standalone_mode=False)
sys.exit(status)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert done.returncode == 2
    assert "solitaires[class]; to add it, run:" in done.stderr
    assert "psutil segno starlette uvicorn" in done.stderr
