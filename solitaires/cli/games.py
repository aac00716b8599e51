"""Commands that take a GAME with its options, and a DEAL."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from solitaires.cli.flags import given, option_flags, sheet_flags
from solitaires.cli.output import tell_choices, with_progress
from solitaires.core.cards import Pack
from solitaires.core.documents import read_document
from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.jobs import final
from solitaires.core.parts import Exchange
from solitaires.core.text import Source, listed, source_name
from solitaires.games import GAMES, game_class, make_game
from solitaires.play.deals import Deal, daily_deal, name_deal, read_deal_file

F = TypeVar("F", bound=Callable[..., Any])

DEAL_FLAGS = ("seed", "cards", "file", "pysol", "daily")


class GameCommand(click.Command):
    """Takes the options of the game that its arguments name, so that no other game is loaded."""

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*super().get_params(ctx), *ctx.meta.get("game flags", ())]

    def offered_games(self) -> list[str]:
        """Those whose options it takes, and lists in its help, while no game is named."""
        return list(GAMES)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names = [name for name in GAMES if name in args] or self.offered_games()
        flags: dict[str | None, click.Option] = {}
        for flag in (flag for name in names for flag in option_flags(game_class(name))):
            flags.setdefault(flag.name, flag)
        ctx.meta["game flags"] = list(flags.values())
        return super().parse_args(ctx, args)


def game_argument(required: bool = False) -> Callable[[F], F]:
    """A share code names its own game."""
    choice = click.Choice(list(GAMES), case_sensitive=False)
    return click.argument("game", type=choice, metavar="GAME", required=required)


def deal_flags(function: F) -> F:
    in_a_file = "A deck in a text file or a workbook; - is standard input."
    flags: list[Callable[[F], F]] = [
        click.option("--seed", metavar="TEXT", help="Any text, or a share code."),
        click.option("--cards", metavar="TEXT", help="The whole deck, in order."),
        click.option("--file", type=click.Path(readable=False), help=in_a_file),
        sheet_flags,
        click.option("--pysol", metavar="N", help="A PySolFC Klondike game number."),
        click.option("--daily", is_flag=True, default=None, help="Today's deal."),
    ]
    for flag in reversed(flags):
        function = flag(function)
    return function


def read_deal_flags(game: str | None, flags: dict[str, Any]) -> Deal:
    """The deal that a command's flags name. Every other flag is an option of the game."""
    deal = _named_deal(game, given(flags))
    tell_choices(deal.choices)
    return deal


def _named_deal(game: str | None, options: dict[str, Any]) -> Deal:
    where = {flag: options.pop(flag) for flag in ("column", "sheet") if flag in options}
    if where and "file" not in options:
        raise InputError(f"--{next(iter(where))} goes with --file")
    named = {flag: options.pop(flag) for flag in DEAL_FLAGS if flag in options}
    if len(named) > 1:
        flags = " and ".join(f"--{flag}" for flag in named)
        raise InputError(f"{flags} each name a deal; give one")
    if "file" in named:
        return read_deal_file(name_deal(game, options).game, named["file"], **where)
    if "pysol" in named:
        deck = exchange_of(name_deal(game, options).game, "--pysol").numbered(named["pysol"])
        return name_deal(game, options, cards=" ".join(deck))
    if "daily" in named:
        return daily_deal(name_deal(game, options).game)
    return name_deal(game, options, named.get("seed"), named.get("cards"), Source("--cards"))


def card_text(flags: dict[str, Any], pack: Pack) -> tuple[str, Source] | None:
    """The text of --file or --cards, for a command that takes more than one fresh deal."""
    named = given(flags)
    if named.keys() == {"cards"}:
        return named["cards"], Source("--cards")
    if named.keys() - {"column", "sheet"} != {"file"}:
        return None
    source = Source(source_name(named["file"]), named.get("column", ""))
    return read_document(named["file"], pack, source, named.get("sheet", "")), source


def exchange_of(game: AnyGame, flag: str) -> Exchange:
    if exchange := game.exchange:
        return exchange
    names = [name for name in GAMES if make_game(name).exchange]
    raise InputError(f"{flag} is for {listed(names)}")


def settled(deal: Deal) -> Deal:
    """The deal that is really played, if the game picks its own."""
    return (final(with_progress(deal.settled())) if deal.game.picker else None) or deal
