"""The cards that were typed for a real deck: a file for each variant, apart from the saves."""

from functools import partial
from pathlib import Path

from solitaires.core import storage
from solitaires.core.cards import Deck
from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.text import decoded
from solitaires.play.background.writer import Writer
from solitaires.play.real_deck import session_after
from solitaires.play.session import Session


def _path(game: AnyGame) -> Path:
    return storage.data_folder() / "real-decks" / f"{game.name}{game.file_tag}.txt"


def keep_cards(writer: Writer, game: AnyGame, cards: Deck) -> None:
    path = _path(game)
    writer.submit(partial(storage.write, path, f"{' '.join(cards)}\n".encode()), key=path)


def kept_session(game: AnyGame) -> Session:
    """The game that was left unfinished, or else a new one."""
    try:
        session = session_after(game, decoded(storage.read(_path(game)) or b""))
    except InputError:
        return session_after(game, "")
    return session if game.moves(session.view) else session_after(game, "")
