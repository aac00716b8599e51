"""`class`: serve a game to a class's phones. It is the only command that listens on a port."""

import sys
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import click

from solitaires.cli.flags import given
from solitaires.cli.games import GameCommand, game_argument
from solitaires.cli.terminal import has_terminal, on_signals, open_screen
from solitaires.core.errors import InputError
from solitaires.core.text import counted, source_name, user_path
from solitaires.games import make_game

if TYPE_CHECKING:
    from solitaires.classroom.site import Site

_EXTRA = ("psutil", "segno", "starlette", "uvicorn")
_TELL_EVERY = 5.0  # seconds


class _ClassCommand(GameCommand):
    def offered_games(self) -> list[str]:
        from solitaires.present.games.felts import FELTS

        return list(FELTS)


@click.command("class", cls=_ClassCommand)
@game_argument(required=True)
@click.option(
    "--host",
    metavar="ADDRESS",
    help="Open the class at this address of this computer, without asking; 0.0.0.0 is all of them.",
)
@click.option("--port", type=click.IntRange(0, 65_535), metavar="N", help="Usually 8000.")
@click.option(
    "--folder",
    type=click.Path(readable=False),
    help="Where the class's games are kept; by default, today's folder for this game.",
)
@click.option("--hide-figures", is_flag=True, help="Start with the exact figures hidden.")
@click.option(
    "--plain", is_flag=True, help="Print the address to join at, and run without a screen."
)
def command(
    game: str,
    host: str | None,
    port: int | None,
    folder: str | None,
    hide_figures: bool,
    plain: bool,
    **flags: Any,
) -> None:
    """Let a class play on their phones.

    GAME is frustration, chance, clock or klondike-deal. Pupils scan a code, and the screen shows
    their results beside the exact figures. The same command goes on with the same class.

    \b
    Examples:
      solitaires class chance --deck spanish40
      solitaires class clock --folder class-7b --host 0.0.0.0 --plain
    """
    if not all(map(find_spec, _EXTRA)):
        from solitaires.render.page import how_to_add

        raise InputError(f"a class needs {how_to_add('class', *_EXTRA)}")
    if not (plain or has_terminal()):
        raise InputError("the teacher's screen needs a terminal; without one, add --plain")
    from solitaires.classroom.folder import usual_folder
    from solitaires.classroom.room import Classroom
    from solitaires.classroom.site import Site

    chosen = make_game(game, given(flags))
    classroom = Classroom(chosen, user_path(folder).absolute() if folder else usual_folder(chosen))
    if plain:  # which has no key to end a pause or to show the figures
        classroom.folder.switch(hidden=hide_figures, paused=False)
    elif hide_figures:
        classroom.folder.switch(hidden=True)
    site = Site(classroom, host, port)
    try:
        if plain:
            _run_plainly(site)
        else:
            from solitaires.tui.screens.classroom import ClassScreen

            # Compiling kernels and reviewing the teacher's own games would slow the class.
            open_screen(lambda program: program.open(ClassScreen(site)), works_when_idle=False)
    finally:
        _say(f"The class's games are in {source_name(classroom.folder.path)}")


def _run_plainly(site: "Site") -> None:
    import asyncio

    room = site.classroom

    def news() -> str:
        lead = room.results.tables[0].lines[0]
        exact = f", exact {lead.exact}" * bool(lead.exact)
        tally = f"; {lead.label} {lead.count} = {lead.share}{exact}" * bool(room.tally.trail)
        closed = ", closed to newcomers" * room.folder.switches.closed
        return room.trouble or counted(len(room.pupils), "pupil") + closed + tally

    async def run() -> None:
        ended, loop, told = asyncio.Event(), asyncio.get_running_loop(), ""

        def end(*_: object) -> None:
            loop.call_soon_threadsafe(ended.set)

        with on_signals(SIGINT=end, SIGTERM=end, SIGHUP=end):
            site.start()
            print(site.url, flush=True)
            local = "Only this computer can join; --host 0.0.0.0 opens the class to the room. "
            _say(f"{local * site.is_local}Ctrl+C ends it.", *room.tally.found.pools.faults.values())
            while not ended.is_set():
                if told != (told := news()):  # on a thread, as a stopped terminal would stop us
                    await asyncio.to_thread(_say, told)
                with suppress(TimeoutError):
                    await asyncio.wait_for(ended.wait(), _TELL_EVERY)
            await site.stop()

    asyncio.run(run())


def _say(*lines: str) -> None:
    with suppress(OSError):  # the class goes on, even if nobody is reading
        print(*lines, sep="\n", file=sys.stderr, flush=True)
