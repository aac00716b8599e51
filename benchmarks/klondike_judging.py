"""Whether Klondike's luck, blame and intervals are true. No fit has seen these deals.

python -m benchmarks.klondike_judging luck 3 --games 2000
python -m benchmarks.klondike_judging luck 3 --player hint --player careless
python -m benchmarks.klondike_judging intervals
python -m benchmarks.klondike_judging blame
"""

from functools import partial
from itertools import accumulate
from random import Random

import click
import numpy as np

from benchmarks.klondike_playouts import play_out, shuffled
from benchmarks.klondike_rules import KINDS, game_for, picked_seed, rules_argument
from solitaires.cli.flags import jobs_flag
from solitaires.core.figures import Z95, Estimate
from solitaires.core.jobs import final, spread
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike.assist import certain_chance
from solitaires.games.klondike.evaluator.worlds import observe
from solitaires.games.klondike.hints import first_choice
from solitaires.games.klondike.odds.chance import forecast
from solitaires.games.klondike.odds.judging import cost_of
from solitaires.games.klondike.rules import DRAW, apply, legal_moves
from solitaires.games.klondike.scoring import A_CARD
from solitaires.games.klondike.table import UNSEEN, Rules
from solitaires.play.analysis.review import review
from solitaires.play.deals import Deal
from solitaires.play.session import Session
from tests.games.klondike_following import PLAYERS

PLAY_OUTS = 100


@click.group(help=__doc__)
def main():
    pass


def reviewed(rules, kind, player, number):
    """The luck, revision and errors of one game, and the size of each move's revision."""
    session = Session(Deal(game_for(rules, kind), picked_seed(rules, kind, f"judged-{number}")))
    for move in PLAYERS[player](session.state, Random(number)):
        if session.status == "playing":
            session.move(move)
    deal = final(review(session, spoilers=False))
    scale, sizes = 1 if rules.vegas else 100, [abs(c.lead.revision) for c in deal.changes]
    return scale * np.array([deal.lead.luck, deal.lead.revision, deal.lead.errors, np.mean(sizes)])


@main.command(help="Mean luck and revision a game, in points or dollars.")
@rules_argument("3")
@click.option("--player", "players", multiple=True, default=["habit"], type=click.Choice(PLAYERS))
@click.option("--kind", default="", type=click.Choice(["", *KINDS]))
@click.option("--games", default=500)
@click.option("--skip", default=0, help="Games to pass over, for new ones after a refit.")
@jobs_flag
def luck(rule_sets, players, kind, games, skip, jobs):
    holds = True
    for rules in rule_sets:
        for player in players:
            numbers = range(skip, skip + games)
            rows = np.array([*spread(partial(reviewed, rules, kind, player), numbers, jobs)])
            means, errors = rows.mean(axis=0), rows.std(axis=0, ddof=1) / games**0.5
            holds &= all(abs(means[:2]) <= 2 + 2 * errors[:2])
            names = ("luck", "revision", "errors", "a move's revision")
            figures = (
                f"{n} {m:+.2f} ± {e:.2f}" for n, m, e in zip(names, means, errors, strict=True)
            )
            print(f"{rules} {kind}, {player}, {games:,} games:", "; ".join(figures), flush=True)
    raise SystemExit(not holds)


def positions(rules, seed, random):
    """Those of a game by the hint or by an ordinary player."""
    state = game_for(rules).start(Dealer(seed))
    moves = PLAYERS[random.choice(["habit", "hint"])](state, random)
    views = (each.view() for each in accumulate(moves, apply, initial=state))
    return [view for view in views if certain_chance(view) is None]


def played_out(rules, number):
    """A mid-game position's chance, its standard error, and the results of its play-outs."""
    random = Random(number)
    while True:
        views = positions(rules, f"intervals-{random.random()}", random)
        views = [view for view in views if UNSEEN not in view.stock and view.face_down <= 18]
        chance = forecast(view := random.choice(views)).win if views else None
        if isinstance(chance, Estimate) and 0.1 < chance.value < 0.9:
            seen = observe(view)
            wins = [
                play_out(rules, seen, shuffled(seen, random), random).adjusted[0]
                for _ in range(PLAY_OUTS)
            ]
            return chance.value, chance.margin / Z95, np.mean(wins), np.var(wins, ddof=1)


@main.command(help="The error that the intervals claim, beside the error measured.")
@rules_argument("3")
@click.option("--positions", "number", default=150)
@jobs_flag
def intervals(rule_sets, number, jobs):
    holds = True
    for rules in rule_sets:
        said, error, won, noise = np.transpose(
            [*spread(partial(played_out, rules), range(number), jobs)]
        )
        squares = (said - won) ** 2 - noise / PLAY_OUTS
        again = np.random.default_rng(0).integers(number, size=(2_000, number))
        ratios = np.sqrt((error**2)[again].mean(axis=1) / squares[again].mean(axis=1))
        claimed, measured = (error**2).mean() ** 0.5, squares.mean() ** 0.5
        holds &= abs(claimed / measured - 1) <= 1 / 3
        print(
            f"{rules}: claimed {claimed:.1%}, measured {measured:.1%}; a ratio of "
            f"{claimed / measured:.2f} ({np.quantile(ratios, 0.025):.2f} to "
            f"{np.quantile(ratios, 0.975):.2f}); too hopeful by {(said - won).mean():+.1%}"
        )
    raise SystemExit(not holds)


def dollars_lost(view, move, play_outs, random):
    """Beside the hint, in the same arrangements of the unseen cards."""
    seen, draws, lost = observe(view), move == DRAW and UNSEEN in view.stock, []
    moved = seen if draws else observe(apply(view, move))
    for _ in range(play_outs):
        hidden = shuffled(seen, random)
        hinted = play_out(view.rules, seen, hidden, random)
        lost.append(hinted.adjusted - play_out(view.rules, moved, hidden, random, draws).adjusted)
    return 52 * A_CARD * np.mean(lost, axis=0)[1]


def blamed(is_dear, number):
    """Whether a move is charged: one that loses $10 or more, or one that loses under $2.

    It is never the hint's own move. A few play-outs pick the candidates, and fresh ones judge them.
    """
    random, rules = (
        Random(f"{is_dear} {number}"),
        (Rules(1, 1, True), Rules(3, 3, True))[number % 2],
    )
    while True:
        views = positions(rules, f"blame-{random.random()}", random)
        for view in random.sample(views, min(len(views), 8)):
            hinted = choice.moves[0] if (choice := first_choice(view)) else None
            moves = [move for move in legal_moves(view) if move != hinted]
            if not moves:
                continue
            move = random.choice(moves)
            if is_dear and dollars_lost(view, move, 4, random) < 7:
                continue
            lost = dollars_lost(view, move, PLAY_OUTS, random)
            if lost >= 10 if is_dear else lost < 2:
                return cost_of(view, move).money > 0


@main.command(help="How many dear Vegas moves are charged, and how many cheap ones.")
@jobs_flag
def blame(jobs):
    dear, cheap = (sum(spread(partial(blamed, each), range(50), jobs)) for each in (True, False))
    print(f"Charged: {dear} of 50 that lose $10 or more, and {cheap} of 50 that lose under $2")
    raise SystemExit(dear < 40 or cheap > 5)


if __name__ == "__main__":
    main()
