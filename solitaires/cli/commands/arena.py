"""`solitaires arena`."""

from typing import Any

import click

from solitaires.cli.flags import jobs_flag, json_flag
from solitaires.cli.output import print_json, print_report, with_progress
from solitaires.core.errors import InputError

DEFAULT_DEALS = 10_000
_COUNT = click.IntRange(1, 1_000_000_000)


@click.command()
@click.argument("bots", nargs=-1, required=True, metavar="BOT...")
@click.option("--deals", type=_COUNT, metavar="N", help=f"Single deals. [default: {DEFAULT_DEALS}]")
@click.option("--matches", type=_COUNT, metavar="N", help="Matches to 500, in place of deals.")
@click.option("--solo", is_flag=True, help="Time each bot alone, with 60 cards.")
@click.option("--bonus", is_flag=True, help="Score Bonus RACK-O.")
@click.option("--no-run-rule", is_flag=True, help="Two bots go out without a run of three.")
@click.option("--seed", metavar="TEXT", help="Fix the deals; a random seed by default.")
@jobs_flag
@json_flag
def command(
    bots: tuple[str, ...], deals: int | None, solo: bool, as_json: bool, **flags: Any
) -> None:
    """Play RACK-O bots against each other.

    Name two to four of novice, casual, strong and expert, one a seat. The first turn passes round
    the table, so that no bot gains by its seat.

    \b
    Examples:
      solitaires arena strong casual casual casual --deals 20000
      solitaires arena expert strong --matches 500 --seed 1
      solitaires arena novice casual strong --solo
    """
    from solitaires.api.arguments import seed_of
    from solitaires.api.bots import arena
    from solitaires.core.notation import words
    from solitaires.games.racko.bots import read_level
    from solitaires.games.racko.rack import Rules
    from solitaires.lab.arena import solos

    levels = [read_level(name) for name in words(" ".join(bots)) or [""]]
    if flags["matches"] and (deals or solo):
        raise InputError(f"--matches does not go with {'--solo' if solo else '--deals'}")
    if not solo and not 2 <= len(levels) <= 4:
        raise InputError(f"a table seats 2 to 4 bots, not {len(levels)}; --solo times bots alone")
    count = deals or DEFAULT_DEALS
    if solo:
        rules, seed = Rules(bonus=flags["bonus"], single=True), seed_of(flags["seed"])
        (alone,) = with_progress(solos(rules, levels, count, seed, flags["jobs"]))
        report, data = alone.report(), alone.to_json()
    else:
        report = arena(*levels, deals=None if flags["matches"] else count, **flags)
        data = report.to_json()
    if as_json:
        print_json(data)
    else:
        print_report(report)
