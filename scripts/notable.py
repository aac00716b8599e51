"""Write the notable games in saves/.

    python -m scripts.notable

The files are format fixtures too, so one that exists is never written again.
"""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from solitaires.core.game import AnyGame
from solitaires.core.jobs import final
from solitaires.games import make_game
from solitaires.play.controller import Controller
from solitaires.play.deals import Deal
from solitaires.play.session import Labels, Session
from solitaires.play.stored.saves import save_of, write_save
from solitaires.play.trace import play_out, positions

FOLDER = Path(__file__).parents[1] / "saves"
SAMPLES = 1000


def follow_hints(session: Session) -> None:
    """Klondike has no bot, so its hint plays."""
    while session.status == "playing" and (hint := final(session.game.adviser.hints(session.view))):
        session.follow(hint[0].moves)


def first_game(game: AnyGame, wanted: Callable[[Session], bool]) -> Session:
    """The game of the lowest numbered seed that ends as wanted."""
    for seed in count(1):
        session = Session(Deal(game, str(seed)))
        play_out(Controller(session))
        follow_hints(session)
        if wanted(session):
            return session
    raise AssertionError


def won(session: Session) -> bool:
    return session.status == "won"


NOTABLE = {
    "frustration-win": (
        "frustration",
        won,
        Labels("A frustration win", "All 52 cards without a match: once in 62 deals."),
    ),
    "frustration-last-card": (
        "frustration",
        lambda session: session.view.matches == (52,),
        Labels("Lost on the last card", "Fifty-one safe cards, and then a king on the last call."),
    ),
    "chance-win": (
        "chance",
        won,
        Labels("A chance solitaire win", "Every card finds its place: once in five deals."),
    ),
    "clock-win": (
        "clock",
        won,
        Labels("A clock win", "The fourth king is the very last card: once in 13 deals."),
    ),
    "klondike-win": (
        "klondike",
        won,
        Labels("A Klondike win", "Every move is the hint's, and the hint does not peek."),
    ),
    "racko-match": (
        "racko",
        won,
        Labels("A RACK-O match", "The strong bot plays your seat against three casual ones."),
    ),
}


def main() -> None:
    for name, (game, wanted, labels) in NOTABLE.items():
        path = FOLDER / f"{name}.json"
        if path.exists():
            continue
        session = first_game(make_game(game), wanted)
        session.labels = labels
        for _ in positions(
            Controller(session, kind="replay"), SAMPLES
        ):  # stores each estimate, for the replay's graph
            pass
        write_save(save_of(session), path)
        print(path.name, "seed", session.deal.seed)


if __name__ == "__main__":
    main()
