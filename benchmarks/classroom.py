"""A class under load, on loopback: `python -m benchmarks.classroom [GAME]... [--screen]`.

Each pupil presses the large button on a fixed beat, and an answer is timed from its beat, so a slow
answer counts against the next one too. The server is then killed, and its folder is read.
"""

import asyncio
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import monotonic

import click
import psutil

from solitaires.play.stored.saves import load
from solitaires.present.games.felts import FELTS
from tests.classroom.serving import Phone, command
from tests.terminal import PROGRAM, Terminal

_BEAT = 0.5  # seconds
_MOST_MS, _MOST_MB = 100, 200
Started = tuple[psutil.Process, str, Terminal | None]


@contextmanager
def started(game: str, folder: Path, screen: bool) -> Iterator[Started]:
    if not screen:
        with command(folder, game) as (process, url):
            yield psutil.Process(process.pid), url, None
        return
    with Terminal((140, 45)) as terminal:
        terminal.run([*PROGRAM, "class", game, "--port", "0", "--folder", str(folder)])
        terminal.expect("pupils joined")
        terminal.send("\t")  # the results, which are drawn again as games end
        kept = json.loads((folder / ".class" / "class.json").read_text("utf-8"))
        yield terminal.process, f"http://127.0.0.1:{kept['port']}/{kept['code']}", terminal


async def play(phone: Phone, start: float, beats: int, waits: list[float]) -> dict[int, int]:
    """Gives the moves that were answered, by the game's number."""
    answered = {}
    for beat in range(beats):
        due = start + beat * _BEAT
        await asyncio.sleep(due - monotonic())
        before = phone.page["turn"]
        if await phone.press() != 200 or phone.page["turn"] == before:
            raise click.ClickException(f"a move was not made: {phone.text}")
        waits.append(monotonic() - due)
        game, moves = map(int, phone.page["turn"].split("."))
        answered[game] = moves
    return answered


async def lesson(game: str, folder: Path, screen: bool, pupils: int, seconds: int) -> bool:
    begun, waits, memory, random = monotonic(), list[float](), 0, Random(1)
    with started(game, folder, screen) as (process, url, terminal):
        first = Phone(url)
        for path in ("/", "/page.css", "/page.js"):
            await first.ask(path)
        await first.join("first")
        await first.press()
        to_first_card = monotonic() - begun
        phones = [Phone(url, stays_connected=True) for _ in range(pupils)]
        await asyncio.gather(*(phone.join(str(n)) for n, phone in enumerate(phones)))
        start, beats, cpu = monotonic(), int(seconds / _BEAT), sum(process.cpu_times()[:2])
        playing = asyncio.gather(
            *(play(p, start + random.random() * _BEAT, beats, waits) for p in phones)
        )
        while not playing.done():
            memory = max(memory, sum(p.memory_info().rss for p in [process, *process.children()]))
            if terminal:
                terminal.read()
            await asyncio.wait([playing], timeout=0.1)
        cpu = sum(process.cpu_times()[:2]) - cpu
    saved = {}
    for path in folder.glob("*.json"):
        session = load(path)
        saved[session.labels.pupil, int(path.stem.rpartition("-")[2])] = len(session.moves)
    answered = {
        (str(n), g): m for n, games in enumerate(playing.result()) for g, m in games.items()
    }
    lost = sum(max(moves - saved.get(game, 0), 0) for game, moves in answered.items())
    cuts, megabytes = quantiles([1000 * wait for wait in waits], n=100), memory / 1e6
    print(
        f"{game}: {len(waits):,} answers, median {cuts[49]:.0f} ms, 95th percentile "
        f"{cuts[94]:.0f} ms, 99th {cuts[98]:.0f} ms; {megabytes:.0f} MB; {cpu / seconds:.0%} of a "
        f"core; {lost} of {sum(answered.values()):,} moves lost; "
        f"first card after {to_first_card:.1f} s"
    )
    return cuts[94] < _MOST_MS and megabytes < _MOST_MB and not lost


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=click.Choice(list(FELTS)))
@click.option("--screen", is_flag=True, help="With the teacher's screen, in a pseudo-terminal.")
@click.option("--pupils", default=100, type=click.IntRange(1, 199))
@click.option("--seconds", default=60, type=click.IntRange(1))
def main(games: tuple[str, ...], screen: bool, pupils: int, seconds: int) -> None:
    passed = True
    for game in games or FELTS:
        with TemporaryDirectory() as folder:
            passed &= asyncio.run(lesson(game, Path(folder), screen, pupils, seconds))
    sys.exit(not passed)


if __name__ == "__main__":
    main()
