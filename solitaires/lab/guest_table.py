"""RACK-O by its plain rules, for a table at which a user's function sits."""

from collections.abc import Sequence
from itertools import count

from solitaires.core.shuffle import Dealer
from solitaires.games.racko.batch import NOBODY, Tally, bot_move
from solitaires.games.racko.bots import BEST_QUICK
from solitaires.games.racko.game import Racko
from solitaires.games.racko.rack import cards_away
from solitaires.games.racko.rules import State, is_last_deal
from solitaires.lab.guest import Guest, nth_seed


def play_game(game: Racko, bots: Sequence[str | Guest], number: int, seed: str) -> Tally:
    """Deal or match `number`, from 1. Seat 0 plays first, so the bots move round the seats."""
    order = [(number - 1 + seat) % len(bots) for seat in range(len(bots))]
    seated = [bots[index] for index in order]
    # Where `expert` reads the others, it takes a guest for what it takes a person for.
    levels = [bot if isinstance(bot, str) else BEST_QUICK for bot in seated]
    dealer, tally = Dealer(nth_seed(seed, number)), Tally()
    name = f"{'deal' if game.single else 'match'} {number} (seed {dealer.seed!r})"
    state = game.start(dealer)
    for ply in count(1):
        if state.ending:
            _count(tally, state, order)
            if is_last_deal(state.rules, state.scores):
                break
            state = game.apply(state, "next", dealer)
        elif isinstance(bot := seated[state.mover], Guest):
            deal = "" if game.single else f", deal {state.deal + 1}"
            state = bot.play(game, state, state.mover, dealer, f"{name}{deal}, move {ply}")
        else:
            state = game.apply(state, bot_move(game.view(state, state.mover), levels), dealer)
    if not game.single:
        tally.match_winners[tuple(sorted(order[s] for s in game.view(state, 0).leaders))] += 1
    return tally


def _count(tally: Tally, state: State, order: list[int]) -> None:
    """By bot, whichever seat it had."""
    ending = state.ending
    assert ending
    tally.turns[len(state.turns)] += 1
    tally.points.update(dict(zip(order, ending.points, strict=True)))
    tally.winners[NOBODY if ending.winner is None else order[ending.winner]] += 1
    if ending.winner is not None:
        tally.winning_order[(ending.winner - state.deal) % len(order)] += 1
        tally.losers_away.update(filter(None, (cards_away(r, state.rules) for r in ending.racks)))
