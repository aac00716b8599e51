from pathlib import Path
from typing import Any

import click

from solitaires.cli.flags import given, samples_flag
from solitaires.cli.games import (
    DEAL_FLAGS,
    GameCommand,
    deal_flags,
    game_argument,
    read_deal_flags,
    settled,
)
from solitaires.cli.terminal import has_terminal, open_screen
from solitaires.core.errors import InputError
from solitaires.core.text import quoted
from solitaires.play.deals import name_deal
from solitaires.play.session import Session
from solitaires.play.stored.library import find_save, saves_folder
from solitaires.play.stored.saves import load


@click.command(cls=GameCommand)
@game_argument()
@deal_flags
@click.option("--resume", metavar="SAVE", help="Go on with a saved game, by id or path.")
@click.option("--plain", is_flag=True, help="Play line by line, for screen readers and pipes.")
@click.option("--real", is_flag=True, help="Play with a real deck, and type each card that turns.")
@samples_flag
def command(
    game: str | None, resume: str | None, plain: bool, real: bool, samples: int | None, **flags: Any
) -> None:
    """Open the table.

    GAME is frustration, chance, clock, klondike-deal, klondike or racko.

    \b
    Examples:
      solitaires play frustration --seed 5
      solitaires play racko --players 2 --bots strong
      solitaires play clock --plain
      solitaires play chance --deck spanish40 --real
    """
    if real:
        _play_real(game, plain, given(flags | {"resume": resume}))
    if resume is not None:
        if any(value is not None for value in flags.values()):
            raise InputError("--resume takes its deal and options from the save")
        _resume(game, resume, plain, samples)
        return
    deal = read_deal_flags(game, flags)
    if plain:
        from solitaires.cli.plain import play_plainly

        play_plainly(Session(settled(deal)), None, samples)
    else:
        open_screen(lambda program: program.start(deal))


def _play_real(name: str | None, plain: bool, options: dict[str, Any]) -> None:
    from solitaires.play.real_deck import exact

    if stray := options.keys() & {"resume", *DEAL_FLAGS}:
        raise InputError(f"--real takes its cards from your deck, so it has no --{min(stray)}")
    game = exact(name_deal(name, options).game)
    if plain or not has_terminal():
        raise InputError(f"--real needs the table; in words, use `odds {name} --seen CARDS`")
    from solitaires.tui.screens.real import RealScreen

    open_screen(lambda program: program.open(RealScreen(game)))


def _resume(game: str | None, name: str, plain: bool, samples: int | None) -> None:
    found = find_save(name)
    session = load(found)
    if game not in (None, session.game.name):
        raise InputError(f"{quoted(name, 80)} is a game of {session.game.name}, not {game}")
    # A file from outside the library stays as it is, and play goes on in a copy.
    path = Path(found).resolve()
    own = path if path.parent == saves_folder().resolve() else None
    if own is None:
        session = session.branch(session.ply)
    if plain:
        from solitaires.cli.plain import play_plainly

        play_plainly(session, own, samples)
    else:
        open_screen(lambda program: program.play(session, own))
