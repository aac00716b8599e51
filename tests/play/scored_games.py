"""Klondike played against the clock, and saved as the table saves it."""

from contextlib import contextmanager

from solitaires.games import make_game
from solitaires.play.background.writer import Writer
from solitaires.play.controller import Controller
from solitaires.play.deals import Deal
from solitaires.play.session import Session
from solitaires.play.stored.autosave import Autosave
from solitaires.play.stored.library import notable_folder
from solitaires.play.stored.saves import load, read_save

WINNING = read_save(notable_folder() / "klondike-win.json").moves  # of seed 1
TWO_UP = ("AC-F", "2C-F")  # of seed 5; each turns a card


def dealt(seed, known=False, **options):
    return Session(Deal(make_game("klondike", options), seed, known=known))


@contextmanager
def at_table(session, path=None):
    writer = Writer()
    controller = Controller(session, autosave=Autosave(writer, path, session))
    controller.set_at_table(True)
    yield controller
    controller.close()
    assert writer.close() == ""


def resumed(controller):
    path = controller.autosave.path
    return at_table(load(path), path)
