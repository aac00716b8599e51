"""Dealing until a win. A run lies in one save: its latest deal whole, and the lost ones counted."""

from collections import Counter

from solitaires.core.game import AnyGame
from solitaires.core.shuffle import random_seed
from solitaires.play.deals import Deal
from solitaires.play.session import Labels, Session
from solitaires.play.standing import Losses, Run


def next_of_run(last: Session, game: AnyGame) -> tuple[Session, bool]:
    """The next deal, and whether it takes the place of the last, as one more of its losses."""
    run = last.run
    untouched = not last.assists and last.labels == Labels() and last.game == game
    if run is None or last.status != "lost" or not untouched:
        run = Run(random_seed())
    else:
        counts = Counter({losses.rarest: losses.count for losses in run.lost})
        counts[last.standing().rarest] += 1
        run = Run(run.seed, tuple(Losses(count, rarest) for rarest, count in counts.items()))
    session = Session(Deal(game, run.seed_of(run.losses + 1), next_seed=last.deal.next_seed))
    session.run = run
    if run.lost:
        session.started = last.started
    if (last.game, last.view_at(0)) == (game, session.view):
        session.store = last.store.up_to(0)  # a slow count of the opening chance is not repeated
    return session, bool(run.lost)
