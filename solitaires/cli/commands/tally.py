"""`tally`: pool saves or typed results, and set them beside the exact chances."""

from pathlib import Path
from typing import Any

import click

from solitaires.cli.flags import given, json_flag, out_flag, sheet_flags
from solitaires.cli.games import GameCommand
from solitaires.cli.output import print_json, print_report, tell_choices, with_progress, write_out
from solitaires.core.errors import InputError
from solitaires.games import GAMES, make_game


class _TallyCommand(GameCommand):
    def offered_games(self) -> list[str]:
        from solitaires.lab.tally.sources import judged_games

        return judged_games()


@click.command("tally", cls=_TallyCommand)
@click.argument("paths", metavar="PATH...", nargs=-1, type=click.Path(readable=False))
@click.option(
    "--game",
    type=click.Choice(list(GAMES), case_sensitive=False),
    metavar="GAME",
    help="Read lists of this game's results, as typed from real cards.",
)
@sheet_flags
@click.option(
    "--words",
    multiple=True,
    metavar="WORD=MEANING",
    help="What a list's own words and titles mean: gana=won,pierde=lost,Reyes=kings.",
)
@out_flag
@json_flag
def command(
    paths: tuple[str, ...],
    game: str | None,
    column: str | None,
    sheet: str | None,
    words: tuple[str, ...],
    out: Path | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Pool many games, and set them beside the exact chances.

    PATH is a save or a folder of saves; without one, your own are pooled. With --game it may be
    a list of results, such as won, lost, lost at 17 or 3 matches; - is standard input.

    \b
    Examples:
      solitaires tally class-7b --out class-7b.html
      solitaires tally --game frustration results.csv
      solitaires tally --game chance --deck spanish40 results.txt --json
    """
    from solitaires.lab.tally.sources import Sources, own_folders
    from solitaires.lab.tally.verdict import compare, tally_json, tally_report

    for_lists = given({"column": column, "sheet": sheet, "words": words or None, **flags})
    if not game and (flag := next(iter(for_lists), "")):
        raise InputError(f"--{flag.replace('_', '-')} goes with --game")
    chosen = make_game(game, given(flags)) if game else None
    sources = Sources(paths or own_folders(), chosen, column or "", sheet or "", words)
    (pools,) = with_progress(sources.pool())
    if not pools.by_variant:
        raise InputError("\n".join(pools.faults.values()) or sources.nothing_found)
    tell_choices([*pools.choices, *pools.faults.values()])
    (found,) = with_progress(compare(pools))
    report = tally_report(found)
    if as_json:
        for line in tally_json(found):
            print_json(line)
    else:
        print_report(report)
    write_out(out, report)
