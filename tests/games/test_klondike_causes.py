from itertools import islice
from random import Random
from textwrap import wrap

import pytest

from solitaires.core.parts import Lesson
from solitaires.games.klondike.causes import attempt, passing_cause, purpose, seen_cause
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.odds.judging import cost_of
from solitaires.games.klondike.odds.lessons import lesson_of
from solitaires.games.klondike.rules import DRAW, after, apply, show
from solitaires.play.puzzles.puzzle import shipped
from solitaires.present.habits import NO_CAUSE, habits_of, step_words, why_words
from solitaires.present.hints import reason_words
from tests.games.klondike_following import habit_moves
from tests.games.klondike_lessons import check_cause, check_lines, check_words
from tests.games.klondike_tables import dealt, table

GAME = Klondike()


def view_of(*columns, up=(0, 0, 0, 0), **piles):
    return table(*columns, up=up, **piles).view()


@pytest.mark.parametrize(
    ("view", "better", "played", "habit", "words"),
    [
        (
            view_of("2C | 6H", "3C | 4D", "TS", stock="QC 5S QD KD", waste="9H"),
            "draw draw draw draw 5S-1 4D-1",
            "9H-3",
            "shifted-stock",
            "Taking 9♥ shifted 5♠ out of reach: 5♠ leads to the hidden card under 4♦.",
        ),
        (
            view_of("2C | JS", "3C 4C 5C | JC", "6C | QH"),
            "JC-3",
            "JS-3",
            "wrong-twin",
            "J♠ took the place on Q♥ that J♣ needed: J♣ uncovers a card, in a deeper pile.",
        ),
        (
            view_of("2C | 6S", "3D | 4S", "4H", "9C | 3S", stock="KD KH 3C 7D 7H QS 5H QD QH"),
            "draw 3C-3 draw draw draw draw draw 5H-1 4S-1",
            "3S-3",
            "wrong-twin",
            "3♠ took the place on 4♥ that 3♣ needed: "
            "3♣ brings 5♥ within reach, which leads to the hidden card under 4♠.",
        ),
        (
            view_of(
                "", "2C | QS", *["5C", "5D", "5H", "5S", "9C"], stock="3C 4C KH", waste="7C 7S KC"
            ),
            "draw KH-1 QS-1",
            "KC-1",
            "wrong-king",
            "K♣ took the empty column that K♥ needed: K♥ leads to the hidden card under Q♠.",
        ),
        (
            view_of("KC | 4S", "KD | 3H", "3S", up=(0, 0, 0, 2)),
            "3S-F 4S-F",
            "3H-1",
            "covered-card",
            "3♥ covered 4♠, which needed to go to its foundation: that uncovers a card.",
        ),
        (
            view_of("5S", "KC KD | 4H", up=(0, 0, 0, 4)),
            "4H-1",
            "5S-F",
            "sent-up",
            "5♠ left for its foundation, but 4♥ needed it to lie on: 4♥ uncovers a card.",
        ),
        (
            view_of("2C | 6H", "3C | 4D", stock="QC QD KD", waste="9H 5S"),
            "5S-1 4D-1",
            "draw",
            "passed-card",
            "Your draw buried 5♠ in the waste: 5♠ leads to the hidden card under 4♦.",
        ),
    ],
)
def test_a_cause_names_the_cards_and_what_was_lost(view, better, played, habit, words):
    lesson = Lesson(None, tuple(better.split()), tuple(played.split()))
    if played == DRAW:
        cause = passing_cause(view, lesson)
    else:
        _, obstacles = attempt(view, lesson.better, apply(view, played), played[:2])
        cause = seen_cause(view, lesson, obstacles[0], ())
    lesson = lesson._replace(cause=cause)
    assert (cause.kind, why_words(GAME, lesson, view)) == (habit, words)
    assert habit in habits_of(GAME)
    check_cause(view, lesson)


def test_a_line_is_told_in_playing_order_without_its_draws():
    view = view_of("2C | 6H", "3C | 4D", "2S", "AS", stock="QC QD 5S")
    assert step_words(GAME, view, ["AS-F", "2S-F", DRAW, "5S-1", "4D-1"]) == [
        "A♠ 2♠ to foundation",
        "5♠ (stock) onto 6♥",
        "4♦ onto 5♠, uncovering a card",
    ]


def test_without_a_cause_the_words_say_so():
    assert why_words(GAME, Lesson(None, (DRAW,), ("AC-F",)), view_of("AC")) == NO_CAUSE


@pytest.mark.parametrize(
    ("view", "line", "words"),
    [
        (view_of("6H", "3C | 4D", waste="5S"), "5S-1 4D-1", "makes a place for 4♦"),
        (view_of("3C | 2S", waste="AS"), "AS-F 2S-F", "lets 2♠ go up"),
        (view_of("6H", "TS", waste="QC 9H 5S"), "5S-1 9H-2", "brings 9♥ within reach"),
        (
            view_of("6H", "7S", "2C | KD", "9C", "9S", "JC", "JS"),
            "6H-2 KD-1",
            "empties a column for K♦",
        ),
        (
            view_of("6H", "TS", stock="QC QD 9H", waste="KC KD 5S"),
            "5S-1 draw 9H-2",
            None,
        ),
    ],
)
def test_a_step_is_for_the_first_later_one_that_needs_it(view, line, words):
    assert (reason_words(purpose(view, tuple(line.split()), 0)) or None) == words


@pytest.mark.parametrize(
    ("rules", "seed", "moves", "habit"),
    [
        ((3,), 1, 25, "shifted-stock"),
        ((3, 3, True), 4, 21, "wrong-twin"),
        ((1, 1, True), 5, 19, "wrong-twin"),
        ((1, 1, True), 5, 41, "passed-card"),
    ],
)
def test_a_mistake_has_a_true_lesson_that_no_hidden_card_changes(rules, seed, moves, habit):
    *earlier, move = islice(habit_moves(dealt(seed, *rules)), moves + 1)
    state = after(dealt(seed, *rules), earlier)
    view = state.view()
    cost = cost_of(view, move, samples=16)
    assert cost.habit == habit
    assert cost.lesson.better[: len(cost.better.moves)] == cost.better.moves
    check_lines(view, cost.lesson)
    check_cause(view, cost.lesson)
    other = view.filled(tuple(Random(0).sample(view.unseen, len(view.unseen))))
    assert other != state
    assert cost_of(other.view(), move, samples=16).lesson == cost.lesson


def test_every_shipped_cause_is_true_and_fits_three_rows():
    for puzzle in shipped("klondike"):
        view, lesson = puzzle.history().view, puzzle.key.lesson
        check_lines(view, lesson)
        check_cause(view, lesson)
        words = why_words(GAME, lesson, view)
        assert len(wrap(words, 78)) <= 3
        assert all(show(card) in words for card in lesson.cause.cards)
        assert puzzle.habit in habits_of(GAME)
        check_words(view, lesson, words)


def test_the_shipped_lessons_are_those_that_the_program_gives():
    for puzzle in {puzzle.habit: puzzle for puzzle in shipped("klondike")}.values():
        key = puzzle.key
        lost = key.best.worth - key.trap.worth
        assert lesson_of(puzzle.history().view, key.trap.moves[0], lost) == key.lesson
