from collections import Counter
from collections.abc import Iterator
from functools import partial
from math import isnan
from textwrap import fill
from typing import TYPE_CHECKING, Any

import click

from solitaires.cli.flags import given, jobs_flag, json_flag
from solitaires.cli.games import deal_flags, read_deal_flags, settled
from solitaires.cli.output import print_json, with_progress
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.jobs import spread
from solitaires.core.text import counted, printable, read_text, source_name

if TYPE_CHECKING:
    from solitaires.games.klondike.exchange.formats import Entry
    from solitaires.games.klondike.solver.timed import Timed

_WORDS = {"win": "winnable", "loss": "not winnable", "unknown": "unknown: out of time"}
_FEW = 20  # deals: not worth starting processes for


@click.command()
@deal_flags
@click.option("--draw", metavar="1|3", help="Cards drawn at a time. [default: 3]")
@click.option(
    "--seconds",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=10.0,
    metavar="S",
    help="CPU time for each deal, after which it is unknown. [default: 10]",
)
@jobs_flag
@json_flag
def command(seconds: float, jobs: int | None, as_json: bool, **flags: Any) -> None:
    """Say whether a Klondike deal can be won with every card known, and how.

    A file holds deals one a line, PySolFC board text or Solvitaire JSON, which may be a game in
    progress. Each is answered in order. Of several deals, only --json prints the moves.

    \b
    Examples:
      solitaires solve --seed 1
      solitaires solve --pysol 123456 --draw 1
      solitaires solve --file deals.txt --seconds 5 --json
    """
    if isnan(seconds):
        raise InputError("--seconds takes a number, not nan")
    entries, draw, seed = _named(flags)
    title = f"Klondike, draw {draw}" + ("" if seed is None else f", seed {printable(seed)}")
    tally: Counter[str] = Counter()
    with_moves = as_json or len(entries) == 1
    for entry, timed in with_progress(_solved(entries, draw, seconds, with_moves, jobs)):
        tally[timed.verdict] += 1
        if as_json:
            print_json(timed._asdict() | given({"seed": seed}))
            continue
        name = title if len(entries) == 1 else f"line {entry.line}"
        cost = f"{counted(timed.states, 'state')}, {timed.ms:,.1f} ms"
        print(f"{name}: {_WORDS[timed.verdict]} ({cost})", flush=True)
        if timed.moves:
            print(f"{counted(len(timed.moves), 'move')}:")
            print(fill(" ".join(timed.moves), 80, break_on_hyphens=False))
    if not with_moves:
        print(
            f"{counted(len(entries), 'deal')}, draw {draw}: {tally['win']:,} winnable, "
            f"{tally['loss']:,} not, {tally['unknown']:,} unknown"
        )


def _named(flags: dict[str, Any]) -> tuple[list["Entry"], int, str | None]:
    """The deals that the flags name, their draw, and the seed if there is one."""
    from solitaires.core.options import configured
    from solitaires.games.klondike.exchange.formats import Entry, entries
    from solitaires.games.klondike.game import Klondike

    named = given(flags)
    if named.keys() - {"draw"} in ({"file"}, {"cards"}):
        # These may hold several deals, or a game in progress, which no other command takes.
        draw = configured(Klondike, "klondike", given({"draw": flags["draw"]})).draw
        source = source_name(named["file"]) if "file" in named else "--cards"
        text = read_text(named["file"]) if "file" in named else named["cards"]
        return list(entries(text, source)), draw, None
    deal = settled(read_deal_flags("klondike", flags))
    assert isinstance(deal.game, Klondike)
    return [Entry("line", " ".join(deal.deck), "")], deal.game.draw, deal.seed


def _solved(
    entries: list["Entry"], draw: int, seconds: float, with_moves: bool, jobs: int | None
) -> Iterator[tuple["Entry", "Timed"] | Progress]:
    from solitaires.games.klondike.exchange.formats import read_state
    from solitaires.games.klondike.solver.timed import solve_entry

    for done, entry in enumerate(entries):  # a bad line should not end a long job half-way
        read_state(entry, draw)
        if done % 500 == 0:
            yield Progress(done, len(entries), "Reading")
    yield Progress(0, len(entries), "Solving")
    work = partial(solve_entry, draw=draw, seconds=seconds, with_moves=with_moves)
    results = spread(work, entries, 1 if len(entries) < _FEW else jobs)
    for done, result in enumerate(zip(entries, results, strict=True), 1):
        yield result
        yield Progress(done, len(entries), "Solving")
