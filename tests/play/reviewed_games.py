"""Games with choices in them, to review."""

import random
import re

from msgspec import structs

from solitaires.core.jobs import final
from solitaires.games import make_game
from solitaires.games.klondike.steps import lasting_steps
from solitaires.games.racko.bots import quick_move
from solitaires.play.analysis.review import DealReview, review
from solitaires.play.deals import Deal
from solitaires.play.results import Decisions, Result, Reviewed
from solitaires.play.session import Session
from solitaires.play.stored.autosave import new_save_path, store_save
from solitaires.play.stored.saves import save_of
from tests.play.saved_games import started


def racko_deal(level: str, seed: str, players: int = 4) -> Session:
    """One deal against the default bots, with this bot in the player's seat."""
    session = Session(Deal(make_game("racko", {"single": True, "players": players}), seed))
    while session.status == "playing":
        session.move(quick_move(session.seats[session.to_move].bot or level, session.mover_view))
    return session


def one_card_from_racko() -> Session:
    """The player goes out at once by taking the face-up 18 into slot 5."""
    mine = [2, 6, 10, 14, 40, 22, 23, 24, 30, 34]
    theirs = [1, 5, 9, 13, 39, 25, 26, 27, 31, 35]
    deck = [card for pair in zip(mine[::-1], theirs[::-1], strict=True) for card in pair] + [18]
    deck += [card for card in range(1, 41) if card not in deck]
    game = make_game("racko", {"players": 2, "single": True})
    return Session(Deal(game, None, tuple(map(str, deck))))


def klondike_game(seed: str, draw: int = 3) -> Session:
    """A careless player: it sees the stock through, then makes any move that lasts."""
    session, rng = Session(Deal(make_game("klondike", {"draw": draw}), seed)), random.Random(seed)
    while session.view.stock:
        session.move("draw")
    session.move("draw")
    while not session.view.won and (lines := [line for _, line in lasting_steps(session.view)]):
        session.follow(rng.choice(lines))
    return session


def reviewed(session: Session, samples: int | None = None) -> DealReview:
    deal = final(review(session, samples))
    assert deal
    return deal


def shelve_review(seed, loss, costly=(), chance=0.0, **options):
    """A Klondike game in the library, with ten decisions."""
    save = save_of(started(seed, "klondike", moves=1, **options))
    reviewed = Reviewed(1, 10, 1, 0.0, 0.0, tuple(costly), Decisions(10, loss))
    save = structs.replace(save, reviewed=reviewed, result=Result("playing", 0.5, chance))
    store_save(new_save_path(save), save)


def number_in(text):
    """'<1%' is 0 to the nearest point, and '>99%' is 100."""
    digits = text.replace("<1", "0").replace(">99", "100").replace("−", "-")
    return float(re.sub(r"[^\d.-]", "", digits))
