"""`tally`: pool saves or typed results, and set them beside the exact chances."""

from pathlib import Path
from typing import Any

import click

from solitaires.cli.flags import csv_flag, given, json_flag, out_flag, refuse_two_forms, sheet_flags
from solitaires.cli.games import GameCommand
from solitaires.cli.output import print_csv, print_json, print_report, tell_choices, write_out
from solitaires.games import GAMES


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
@csv_flag
def command(
    paths: tuple[str, ...],
    game: str | None,
    out: Path | None,
    as_json: bool,
    as_csv: bool,
    **flags: Any,
) -> None:
    """Pool many games, and set them beside the exact chances.

    PATH is a save or a folder of saves; without one, your own are pooled. With --game it may be
    a list of results, such as won, lost, lost at 17 or 3 matches; - is standard input.

    \b
    Examples:
      solitaires tally class-7b --out class-7b.html
      solitaires tally class-7b --out pupils.png --slide pupil
      solitaires tally --game frustration results.csv --csv
      solitaires tally --game chance --deck spanish40 results.txt --json
    """
    from solitaires.api.reports import tally
    from solitaires.lab.tally.sources import own_folders

    refuse_two_forms(as_json, as_csv)
    report = tally(paths or own_folders(), game, **given(flags))
    tell_choices(report.choices)
    if as_json:
        for line in report.to_json():
            print_json(line)
    elif as_csv:
        print_csv(report)
    else:
        print_report(report)
    write_out(out, report)
