"""Adding a save to its pool. Its moves are not replayed: without choices, the cards say it all."""

from collections.abc import Hashable, Iterator
from functools import lru_cache

from solitaires.core.cards import Deck
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.game import AnyGame
from solitaires.core.notation import deck_fault
from solitaires.core.options import Value
from solitaires.core.shuffle import shuffled
from solitaires.games import make_game
from solitaires.lab.tally.outcomes import WINS, has_law, outcome_of
from solitaires.lab.tally.pools import Pool, Pools
from solitaires.play.saves import Cover
from solitaires.play.series import place_of
from solitaires.play.standing import Run

RUN_LIMIT = 100_000  # deals
_NEVER_TWICE = 20  # cards: from here on, two fair shuffles do not give the same order
_CARDS_A_STEP = 25_000


def add_save(pools: Pools, cover: Cover, name: str) -> Iterator[Progress]:
    """Slow for a long run. A save that is refused adds nothing."""
    deck = tuple(cover.shuffles.get("0", "").split())
    try:
        game = _game(cover.game, tuple(cover.options.items()))
        if len(deck) != len(game.pack.cards) or set(deck) != game.pack.faces.keys():
            raise InputError(f"shuffle 0: {deck_fault(deck, game.pack.cards)}")
        if cover.run and cover.run.losses > RUN_LIMIT:
            raise InputError(f"its run has more than the limit of {RUN_LIMIT:,} deals")
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    pool, status = pools.of(game), cover.summary.status
    if pool.is_new(_identity(cover.seed, deck), status != "playing"):
        pool.add(outcome_of(game, deck) if has_law(game) else {WINS: status == "won"})
    if not has_law(game):
        return
    if cover.seed is not None and deck != shuffled(game.pack.cards, cover.seed):
        pools.restacked.append(name)
    if cover.next_seed:
        series, following = place_of(cover.next_seed)
        pool.series[series].add(following - 1)
    if cover.run:
        yield from _add_run(pool, cover.run)


@lru_cache(maxsize=64)
def _game(name: str, options: tuple[tuple[str, Value], ...]) -> AnyGame:
    return make_game(name, dict(options))


def _identity(seed: str | None, deck: Deck) -> Hashable:
    """A small deck comes up in the same order by chance, and that is no repeat."""
    return " ".join(deck), seed if len(deck) < _NEVER_TWICE else None


def _add_run(pool: Pool, run: Run) -> Iterator[Progress]:
    """Without the deals that were lost on the way, every run would count as one win."""
    cards, total = pool.game.pack.cards, run.losses
    for number in range(1, total + 1):
        seed = run.seed_of(number)
        deck = shuffled(cards, seed)
        if pool.is_new(_identity(seed, deck)):
            pool.add(outcome_of(pool.game, deck))
            pool.from_runs += 1
        if number * len(cards) % _CARDS_A_STEP < len(cards):
            yield Progress(number, total, "dealing a run again")
