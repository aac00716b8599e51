"""Games in the library, made as the table makes them."""

from solitaires.games import make_game
from solitaires.play import trace as positions
from solitaires.play.background.writer import Writer
from solitaires.play.controller import Controller
from solitaires.play.deals import Deal
from solitaires.play.session import Session
from solitaires.play.stored.autosave import Autosave
from solitaires.play.stored.library import read_entry

WIN, LOSS = "5", "1"  # seeds of frustration
AWKWARD = ["[/b]", "../x", "=1+1", "\x1b[31mred\x1b]0;title\x07", "[bold]a[/bold] {0} %s"]


def play_out(session):
    positions.play_out(Controller(session))


def undo(session):
    Controller(session).undo()


class Saving:
    """A game with its file, which `write` brings up to date at once."""

    def __init__(self, session, path=None):
        self.session, self._autosave = session, Autosave(Writer(), path, session)

    @property
    def path(self):
        return self._autosave.path

    def write(self):
        self._autosave.write(self.session)


def started(seed, game="frustration", moves=None, known=False, **options):
    """Played to the end, or for so many moves."""
    session = Session(Deal(make_game(game, options), seed, known=known))
    if moves is None:
        play_out(session)
    for _ in range(moves or 0):
        Controller(session).move_bot() or session.move(session.game.moves(session.view)[0])
    return session


def shelved(session):
    autosave = Saving(session)
    autosave.write()
    return read_entry("own", autosave.path.stem)


def saved(seed, game="frustration", moves=None, known=False, **options):
    return shelved(started(seed, game, moves, known, **options))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.json")}
