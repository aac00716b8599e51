"""A puzzle with set figures, and games with a known blunder."""

from itertools import islice

from solitaires.core.parts import Lesson, Reason
from solitaires.games import make_game
from solitaires.play.deals import Deal
from solitaires.play.puzzles.puzzle import AnswerKey, Puzzle, Rated
from solitaires.play.results import Mistake, Reviewed
from solitaires.play.session import Session
from solitaires.present.habits import Habit

# 5♣ lies on the waste, and would take the place on 6♥ in column 7.
MOVES = (
    "draw draw draw draw 4D-4 draw draw AD-F draw draw AC-F draw draw draw draw draw 8C-6 7D-6 "
    "2C-F KC-2 draw QD-2 draw draw draw draw draw JS-2 TH-2 5S-5 5H-4 4C-4 6C-6 draw draw draw "
    "draw draw draw 3D-6 6S-4"
)
BEST = (*["draw"] * 7, "5D-4")
TRAP = Rated(("5C-7",), 0.1)
LESSON = Lesson(Reason("haste", ("5C", "5D", "6S")), BEST, TRAP.moves)
PUZZLE = Puzzle(
    "klondike", {}, "puzzle-3", MOVES, AnswerKey((Rated(BEST, 0.67), TRAP), TRAP, LESSON)
)


def ship_one_puzzle(monkeypatch):
    """With set words too, so that neither a new set nor a new sentence changes a test."""
    habits = {"haste": Habit("Haste", "Look before you take a card.")}
    why = "Taking 5♣ put 5♦ out of reach, which could have gone onto 6♠."
    monkeypatch.setattr("solitaires.play.puzzles.sets.shipped", lambda game: [PUZZLE])
    monkeypatch.setattr("solitaires.play.puzzles.sets.games_with_puzzles", lambda: ["klondike"])
    monkeypatch.setattr("solitaires.present.lesson.habits_of", lambda game: habits)
    monkeypatch.setattr("solitaires.present.lesson.why_words", lambda game, lesson, view: why)
    advice = habits["haste"].advice
    monkeypatch.setattr("solitaires.present.lesson.advice_words", lambda game, cause: advice)


def before_the_trap():
    session = Session(Deal(make_game("klondike"), PUZZLE.seed))
    session.follow(MOVES.split())
    return session


def win_on_offer():
    """Against three strong bots, the player goes out by taking the face-up 18 into slot 5."""
    mine = [2, 6, 10, 17, 60, 19, 23, 34, 40, 54]
    others = iter(card for card in range(1, 61) if card not in [*mine, 18])
    deck = [card for own in mine[::-1] for card in (own, *islice(others, 3))] + [18, *others]
    game = make_game("racko", {"single": True, "bots": "strong"})
    return Session(Deal(game, None, tuple(map(str, deck))))


def missed_win(moves=1000):
    """A reviewed deal of RACK-O, whose first move passed up the winning take-5."""
    session = win_on_offer()
    session.move("take-7")
    while not session.is_over and session.ply < moves:
        session.move(session.game.multiplayer.quick_move(session.mover_view))
    session.reviewed = Reviewed(1, 1, 1, 0.0, 0.5, (Mistake(0, "missed-win", 0.5),))
    return session
