"""`solitaires advise`."""

from typing import Any

import click

from solitaires.cli.flags import given, json_flag, samples_flag, sheet_flags
from solitaires.core.errors import InputError

_KLONDIKE_FLAGS = ("cards", "file", "column", "sheet", "draw", "passes", "scoring")


@click.command()
@click.argument(
    "game",
    type=click.Choice(["klondike", "racko"], case_sensitive=False),
    metavar="[klondike]",
    default="racko",
)
@click.option("--cards", metavar="TEXT", help="Klondike: what you can see, with ?? for the rest.")
@click.option("--file", metavar="PATH", help="The same from a file; - is standard input.")
@sheet_flags
@click.option("--draw", metavar="1|3", help="Cards drawn at a time. [default: 3]")
@click.option("--passes", metavar="N", help="Times through the stock, if there is a limit.")
@click.option("--scoring", metavar="vegas", help="Advise for money, with the passes of Vegas.")
@click.option("--rack", metavar="TEXT", help="RACK-O: your ten cards, front first.")
@click.option("--discard", metavar="N", help="The face-up card.")
@click.option("--drawn", metavar="N", help="The card that you have just drawn.")
@click.option("--seen", metavar="TEXT", help="Other cards that cannot be drawn.")
@click.option("--players", type=click.IntRange(2, 4), metavar="N", help="[default: 4]")
@click.option(
    "--no-run-rule", is_flag=True, default=None, help="Two players go out without a run of three."
)
@samples_flag
@json_flag
def command(game: str, samples: int | None, as_json: bool, **flags: Any) -> None:
    """Print the odds and the best move for a game in another program or on a real table.

    Without cards, `advise klondike` opens a table on which you type each card as it turns.

    \b
    Examples:
      solitaires advise klondike
      solitaires advise klondike --cards "QS JD 6S 3C QC KC 4C" --draw 1
      solitaires advise klondike --file position.json --passes 3
      solitaires advise --rack "2 10 50 51 52 53 9 26 29 31" --discard 12
      solitaires advise --rack "2 10 12 15 16 17 40 26 29 31" --drawn 33 --seen "19 21 44"
    """
    flags, is_klondike = given(flags), game == "klondike"
    if strange := [name for name in flags if (name in _KLONDIKE_FLAGS) != is_klondike]:
        use = "RACK-O, without `klondike`" if is_klondike else "`advise klondike`"
        raise InputError(f"--{strange[0].replace('_', '-')} is for {use}")
    from solitaires.cli.advise import advise_klondike, advise_racko

    if is_klondike:
        advise_klondike(samples, as_json, flags)
    elif "rack" in flags:
        advise_racko(samples, as_json, **flags)
    else:
        raise InputError("give a RACK-O rack with --rack, or say `advise klondike`")
