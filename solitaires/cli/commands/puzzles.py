import click

from solitaires.cli.flags import json_flag
from solitaires.cli.output import print_json
from solitaires.cli.terminal import has_terminal, open_screen
from solitaires.core.errors import InputError
from solitaires.core.shuffle import clean_seed, shuffled
from solitaires.play.puzzles.puzzle import games_with_puzzles, shipped


@click.command()
@click.argument(
    "game",
    type=click.Choice(games_with_puzzles(), case_sensitive=False),
    metavar="[GAME]",
    required=False,
)
@click.option("--plain", is_flag=True, help="Go line by line; the default without a terminal.")
@click.option("--count", type=click.IntRange(1), metavar="N", help="With --json, print only N.")
@click.option("--seed", metavar="TEXT", help="With --json, any text, which shuffles them.")
@json_flag
def command(
    game: str | None, plain: bool, count: int | None, seed: str | None, as_json: bool
) -> None:
    """Find the better move, in your own mistakes and in the shipped puzzles.

    GAME is klondike or racko.

    \b
    Examples:
      solitaires puzzles
      solitaires puzzles klondike --plain
      solitaires puzzles racko --json --count 3 --seed 5
    """
    if as_json:
        _print_shipped([game] if game else games_with_puzzles(), count, seed)
    elif count is not None or seed is not None:
        raise InputError("--count and --seed go with --json")
    elif plain or not has_terminal():
        from solitaires.cli.practice import solve_plainly

        solve_plainly(game)
    else:
        open_screen(lambda program: program.practise(game))


def _print_shipped(games: list[str], count: int | None, seed: str | None) -> None:
    puzzles = [puzzle for name in games for puzzle in shipped(name)]
    places = tuple(map(str, range(len(puzzles))))
    for place in (places if seed is None else shuffled(places, clean_seed(seed)))[:count]:
        print_json(puzzles[int(place)].to_json())
