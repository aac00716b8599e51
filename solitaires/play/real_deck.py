"""A game that is played with a real deck, whose cards are typed as they are turned.

It is the ordinary game. Its hidden cards are arranged anew, so that each typed card comes next.
"""

from solitaires.core.cards import Deck
from solitaires.core.errors import InputError
from solitaires.core.exact import AnyExactGame, ExactGame
from solitaires.core.game import AnyGame
from solitaires.core.notation import read_cards
from solitaires.core.parts import Move
from solitaires.core.text import Source, listed
from solitaires.games import GAMES, game_class
from solitaires.play.controller import Controller
from solitaires.play.deals import Deal
from solitaires.play.session import Session


def exact_games() -> list[str]:
    return [name for name in GAMES if issubclass(game_class(name), ExactGame)]


def exact(game: AnyGame) -> AnyExactGame:
    if not isinstance(game, ExactGame):
        raise InputError(
            f"{game.name} cannot be counted exactly; "
            f"questions and seen cards are for {listed(exact_games())}"
        )
    return game


def session_after(game: AnyGame, seen: str, source: str = "") -> Session:
    """The game once these cards have been seen. `source` names the flag, for messages."""
    session = Session(Deal(exact(game), "", known=True))
    cards = read_cards(seen, game.pack, source)
    try:
        actions = _arrange(session, cards)
    except InputError as error:
        Source(source).refuse(0, str(error))
    for action in actions:
        for place, move in enumerate(action):
            session.move(move, joined=place > 0)
    return session


def see(controller: Controller, cards: Deck) -> None:
    """These cards come next, at a table."""
    for action in _arrange(controller.session, cards):
        controller.act(*action)


def cards_wanted(controller: Controller) -> int:
    return exact(controller.game).cards_wanted(controller.session.state)


def _arrange(session: Session, cards: Deck) -> list[tuple[Move, ...]]:
    state, actions = exact(session.game).stacked(session.state, cards)
    session.drop_undone()
    session.states[-1] = state
    return actions
