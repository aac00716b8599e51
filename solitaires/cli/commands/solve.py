from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import isnan
from textwrap import fill
from typing import TYPE_CHECKING, Any

import click

from solitaires.cli.flags import given, jobs_flag, json_flag
from solitaires.cli.games import card_text, deal_flags, read_deal_flags, settled
from solitaires.cli.output import print_json, tell_choices, with_progress
from solitaires.core.cards import FRENCH
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.jobs import spread
from solitaires.core.text import Source, counted, printable
from solitaires.games.klondike.table import Rules

if TYPE_CHECKING:
    from solitaires.games.klondike.formats.reading import FoundDeal
    from solitaires.games.klondike.solver.verdicts import Timed

_WORDS = {"win": "winnable", "loss": "not winnable", "unknown": "unknown: out of time"}
_FEW = 20  # deals: not worth starting processes for, and time enough to shorten each win


@click.command()
@deal_flags
@click.option("--draw", metavar="1|3", help="Cards drawn at a time. [default: 3]")
@click.option(
    "--passes",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="Times through the stock; without it, there is no limit.",
)
@click.option(
    "--seconds",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=10.0,
    metavar="S",
    help="CPU time for each deal, after which it is unknown. [default: 10]",
)
@jobs_flag
@json_flag
def command(
    seconds: float, passes: int | None, jobs: int | None, as_json: bool, **flags: Any
) -> None:
    """Say whether a Klondike deal can be won with every card known, and how.

    A file holds any number of deals, as lists of cards, as tables or in other programs' formats.
    Each is answered in order. Of several deals, only --json prints the moves.

    \b
    Examples:
      solitaires solve --seed 1
      solitaires solve --pysol 123456 --draw 1 --passes 2
      solitaires solve --file deals.txt --seconds 5 --json
    """
    if isnan(seconds):
        raise InputError("--seconds takes a number, not nan")
    deals, rules, seed = _find_deals(flags, passes or 0)
    rules = Rules(rules.draw, passes or rules.passes)
    title = f"Klondike, {rules}" + ("" if seed is None else f", seed {printable(seed)}")
    verdicts: Counter[str] = Counter()
    with_moves = as_json or len(deals) == 1
    for deal, timed in with_progress(_solve_all(deals, rules, seconds, with_moves, jobs)):
        verdicts[timed.verdict] += 1
        if as_json:
            print_json(timed._asdict() | given({"seed": seed}))
            continue
        name = title if len(deals) == 1 else f"line {deal.line}"
        cost = f"{counted(timed.states, 'state')}, {timed.ms:,.1f} ms"
        print(f"{name}: {_WORDS[timed.verdict]} ({cost})", flush=True)
        if timed.moves:
            print(f"{counted(len(timed.moves), 'move')}:")
            print(fill(" ".join(timed.moves), 80, break_on_hyphens=False))
    if not with_moves:
        print(
            f"{counted(len(deals), 'deal')}, {rules}: {verdicts['win']:,} winnable, "
            f"{verdicts['loss']:,} not, {verdicts['unknown']:,} unknown"
        )


def _find_deals(flags: dict[str, Any], passes: int) -> tuple[list["FoundDeal"], Rules, str | None]:
    """The deals that the flags name, their rules, and the seed if there is one."""
    from solitaires.core.options import configured
    from solitaires.games.klondike.formats.reading import FoundDeal
    from solitaires.games.klondike.game import Klondike

    # A text may hold several deals, or a game in progress, which no other command takes.
    if written := card_text(flags | {"draw": None}, FRENCH):
        draw = configured(Klondike, "klondike", given({"draw": flags["draw"]})).draw
        # All are read first, so that a bad line does not end a long job half way.
        deals = list(with_progress(_read_deals(*written, passes)))
        tell_choices(written[1].choices)
        return deals, Rules(draw), None
    deal = settled(read_deal_flags("klondike", flags))
    assert isinstance(deal.game, Klondike)
    return [FoundDeal(0, deal.deck)], Rules(deal.game.draw, deal.game.limit), deal.seed


def _read_deals(text: str, source: Source, passes: int) -> Iterator["FoundDeal | Progress"]:
    from solitaires.games.klondike.formats.reading import check_passes, found_deals

    lines = max(text.count("\n"), text.count("\r"))
    for done, deal in enumerate(found_deals(text, source)):
        check_passes(deal.position.redeals if deal.position else 0, passes, deal.line, source)
        yield deal
        if done % 500 == 0:
            yield Progress(deal.line, lines, "Reading")


def _solve_all(
    deals: list["FoundDeal"], rules: Rules, seconds: float, with_moves: bool, jobs: int | None
) -> Iterator[tuple["FoundDeal", "Timed"] | Progress]:
    from solitaires.games.klondike.solver.verdicts import solve_within

    yield Progress(0, len(deals), "Solving")
    few = len(deals) < _FEW
    work = partial(solve_within, seconds=seconds, with_moves=with_moves, few_passes=few)
    states = (replace(deal.state(rules.draw), passes=rules.passes) for deal in deals)
    results = spread(work, states, 1 if few else jobs)
    for done, result in enumerate(zip(deals, results, strict=True), 1):
        yield result
        yield Progress(done, len(deals), "Solving")
