"""Games in the library, made as the table makes them."""

from solitaires.games import make_game
from solitaires.play.autosave import Autosave
from solitaires.play.deals import Deal
from solitaires.play.library import read_entry
from solitaires.play.positions import play_out
from solitaires.play.session import Session

WIN, LOSS = "5", "1"  # seeds of frustration
AWKWARD = ["[/b]", "../x", "=1+1", "\x1b[31mred\x1b]0;title\x07", "[bold]a[/bold] {0} %s"]


def started(seed, game="frustration", moves=None, known=False, **options):
    """Played to the end, or for so many moves."""
    session = Session(Deal(make_game(game, options), seed, known=known))
    if moves is None:
        play_out(session)
    for _ in range(moves or 0):
        session.move(session.next_move() or session.game.moves(session.view)[0])
    return session


def shelved(session):
    autosave = Autosave(session)
    autosave.write()
    return read_entry("own", autosave.path.stem)


def saved(seed, game="frustration", moves=None, known=False, **options):
    return shelved(started(seed, game, moves, known, **options))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.json")}
