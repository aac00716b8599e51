"""What each cause's sentence says is read back, and checked by playing the moves."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from solitaires.core.figures import Progress
from solitaires.core.jobs import final
from solitaires.core.parts import Reason
from solitaires.core.shuffle import Dealer
from solitaires.games.racko.bots import quick_move, strong_keep
from solitaires.games.racko.causes import lesson_of
from solitaires.games.racko.game import Racko
from solitaires.games.racko.placement import Placement, choice_reason
from solitaires.games.racko.rack import cards_away, longest_run, placed
from solitaires.play.puzzles.puzzle import shipped
from solitaires.present.habits import habits_of, why_words
from solitaires.present.hints import reason_words
from tests.games.test_racko_rack import fewest_changes
from tests.games.test_racko_rules import ONE_AWAY, stacked

GAME = Racko(single=True)
CASES = 10  # of each habit
GAP = r"(?:the )?(\d+)–?(\d*) for slots? (\d+)–?(\d*)"


class After:
    """The table after one move, by the plain rules."""

    def __init__(self, game, state, move):
        self.before, self.rules = state, state.rules
        self.state = game.apply(state, move, Dealer(""))
        self.card = state.drawn or state.discards[-1]
        self.rack = self.state.racks[0]
        self.away = cards_away(self.rack, self.rules)
        self.gain = cards_away(state.racks[0], self.rules) - self.away
        self.slot = self.rack.index(self.card) + 1 if self.card in self.rack else None

    def keeps(self, *slots):
        """Whether the cards in these slots can all stay, with no more to change."""
        try:
            return fewest_changes(self.rack, self.rules, [slot - 1 for slot in slots]) == self.away
        except ValueError:  # no finished rack has them all
            return False

    def helps(self, card, slots=range(10)):
        racks = (placed(self.rack, slot, card) for slot in slots if card not in self.rack)
        return any(cards_away(rack, self.rules) < self.away for rack in racks)

    @property
    def outs(self):
        return sum(map(self.helps, GAME.view(self.before, 0).drawable))

    def fits(self, words):
        slot, where = re.search(r"fits slot (\d+)([^:.]*)", words).groups()
        bounds = [int(card) for card in re.findall(r"\d+", where)]
        slots = [self.rack.index(card) + 1 for card in bounds]
        return self.slot == int(slot) and self.gain == 1 and self.keeps(self.slot, *slots)

    def has_gap(self, low, high, first, last):
        low, high, first, last = int(low), int(high or low), int(first), int(last or first)
        cards = (0, *self.rack, self.rules.top + 1)
        is_bounded = (cards[first - 1], cards[last + 1]) == (low - 1, high + 1)
        return is_bounded and self.keeps(first - 1, last + 1)


def numbers(pattern, words):
    return [int(number) for number in re.search(pattern, words).groups()]


def room(low, high, first, last):
    return (int(high or low) - int(low) + 1) / (int(last or first) - int(first) + 1)


def missed_win(words, made, best):
    assert best.fits(words)
    assert best.state.ending.winner == 0
    assert not made.state.ending


def passed_fit(words, made, best):
    assert best.fits(words)
    assert made.slot is None
    assert [best.away, made.away] == numbers(r"(\d+) cards? to change, not (\d+)", words)


def gained_nothing(words, made, best):
    assert made.gain <= 0
    if "fits" in words:
        assert best.fits(words)
    elif "blind draw" in words:
        drawable = GAME.view(made.before, 0).drawable
        said = [len(drawable)] * 2 if "any" in words else numbers(r"(\d+) times? in (\d+)", words)
        assert best.state.drawn
        assert [best.outs, len(drawable)] == said
    elif "fewer" in words:
        assert [best.slot, made.away - best.away] == numbers(r"slot (\d+) it leaves (\d+)", words)
    else:
        assert best.slot is None
        assert [made.away - best.away] == numbers(r"left (\d+) more", words)


def lost_keeper(words, made, best):
    slot, old = numbers(r"slot (\d+) threw out the (\d+)", words)
    assert made.slot == slot
    assert made.state.discards[-1] == old
    rack = made.before.racks[0]
    assert fewest_changes(rack, made.rules, [slot - 1]) == cards_away(rack, made.rules)
    assert best.gain or old in best.rack
    gained_nothing(words, made, best)


def out_of_order(words, made, best):
    slot, other = numbers(r"in slot (\d+) \D+ (\d+)", words)
    other_slot = made.rack.index(other) + 1
    assert made.slot == slot
    assert not made.keeps(slot, other_slot)
    assert ("is higher" in words) == (slot < other_slot and other < made.card)
    assert ("is lower" in words) == (slot > other_slot and other > made.card)
    if best.slot not in (None, other_slot):
        assert (best.card - other) / (best.slot - other_slot) >= 1
    gained_nothing(words, made, best)


def far_from_home(words, made, best):
    home, slot, left, slots = numbers(r"near slot (\d+); in slot (\d+)\D+(\d+)\D+(\d+)", words)
    deck = range(1, made.rules.top + 1)
    assert made.card in deck[(home - 1) * len(deck) // 10 : home * len(deck) // 10]
    assert made.slot == slot
    assert abs(slot - home) > 1
    assert best.slot is None or abs(best.slot - home) <= 1
    if "higher" in words:
        assert (left, slots) == (sum(card > made.card for card in deck), 10 - slot)
    else:
        assert (left, slots) == (sum(card < made.card for card in deck), slot - 1)


def tight_gap(words, made, best):
    gap, *rivals = re.findall(GAP, words)
    assert made.has_gap(*gap)
    assert all(best.has_gap(*rival) and room(*rival) > room(*gap) for rival in rivals)


def fewer_draws(words, made, best):
    assert [made.outs] == numbers(r"leaves (\d+) useful", words.replace(" no ", " 0 "))
    low, high, slot = re.search(r"room for (\d+)–?(\d*) in slot (\d+)", words).groups()
    assert made.outs < best.outs
    for card in range(int(low), int(high or low) + 1):
        assert best.helps(card, [int(slot) - 1])
        assert not made.helps(card)


def dead_gap(words, made, best):
    first, last, low, high = re.search(r"(\d+)–?(\d*) needing (\d+)–?(\d*)", words).groups()
    assert made.has_gap(low, high, first, last)
    assert not set(made.before.stock) & set(range(int(low), int(high or low) + 1))
    low, high, *_ = rival = re.search(GAP, words).groups()
    assert best.has_gap(*rival)
    assert any(int(low) <= card <= int(high or low) for card in GAME.view(best.before, 0).drawable)


def no_run(words, made, best):
    slot, other = numbers(r"in slot (\d+), next to the (\d+)", words)
    assert made.rules.run_rule
    assert best.slot == slot
    assert tuple(sorted((best.card, other))) in pairwise(best.rack)
    assert abs(best.card - other) == 1
    assert longest_run(made.rack) < (3 if "makes" in words else 2) <= longest_run(best.rack)


CHECKS = {
    "missed-win": missed_win,
    "passed-fit": passed_fit,
    "lost-keeper": lost_keeper,
    "out-of-order": out_of_order,
    "far-from-home": far_from_home,
    "squeezed-gap": tight_gap,
    "narrow-gap": tight_gap,
    "dead-gap": dead_gap,
    "fewer draws": fewer_draws,
    "no-run": no_run,
}


def positions(deals):
    """Seat 0's, in deals between the weak bots at tables of every size."""
    for number in range(deals):
        game, dealer = Racko(4 - number % 3, single=True), Dealer(f"causes {number}")
        state = game.start(dealer)
        while not state.ending and len(state.turns) < 50:
            if state.mover == 0:
                yield game, state
            level = "casual" if state.mover == 0 and number % 2 else "novice"
            state = game.apply(state, quick_move(level, game.view(state, state.mover)), dealer)


@cache
def mistakes():
    """By kind of sentence: any move, beside the card's best slot and beside passing it up."""
    found = defaultdict(list)
    for game, state in positions(15):
        view = game.view(state, 0)
        slot = strong_keep(view.rack, view.card_on_offer, view.rules)
        better = view.turn_moves[0 if slot is None else slot + 1]
        for move in view.turn_moves:
            if move != better and (lesson := lesson_of(view, move, better)).cause:
                found[(*lesson.cause.parts, lesson.cause)[0].kind].append((game, state, lesson))
    return found


@pytest.mark.parametrize("habit", CHECKS)
def test_a_cause_is_true_of_the_move_and_not_of_the_better_one(habit):
    for game, state, lesson in Random(1).sample(mistakes()[habit], CASES):
        words = why_words(game, lesson, game.view(state, 0))
        made, best = After(game, state, *lesson.played), After(game, state, *lesson.better)
        CHECKS[habit](words, made, best)
        assert made.rack != best.rack
        if replaced := re.search(r"in place of the (\d+)", words):
            assert best.state.discards[-1] == int(replaced[1])
        if habit != "missed-win":
            assert ("assing up" in words or "passed up" in words) == (made.slot is None)


def test_a_sentence_fits_the_panel_and_names_the_cards_that_are_marked():
    assert mistakes().keys() == habits_of(GAME).keys() | {"fewer draws"}
    for game, state, lesson in (case for cases in mistakes().values() for case in cases):
        words = why_words(game, lesson, view := game.view(state, 0))
        assert len(words) <= 140
        assert set(lesson.cause.cards) <= set(re.findall(r"\d+", words))
        assert set(map(int, lesson.cause.cards)) <= {*view.rack, view.card_on_offer}


@pytest.mark.parametrize(
    ("rack", "card", "moves", "check", "ending"),
    [
        (
            (60, 6, 12, 56, 49, 1, 16, 28, 3, 35),
            14,
            ("take-3", "take-4"),
            lost_keeper,
            "the 12, which was already in order; in slot 4 it leaves 1 card fewer to change.",
        ),
        (
            (3, 9, 14, 21, 31, 40, 12, 37, 54, 58),  # the better move gives up the 40 as well
            36,
            ("take-6", "take-7"),
            out_of_order,
            "slot 7 cannot be filled; the 36 fits slot 7, between keepers 31 and 37.",
        ),
        (
            (18, 8, 16, 20, 30, 31, 40, 47, 49, 59),
            10,
            ("draw", "take-1"),
            fewer_draws,
            "by making room for 11–15 in slot 2.",
        ),
    ],
)
def test_a_cause_goes_by_the_cards_that_the_better_move_keeps(rack, card, moves, check, ending):
    state = GAME.start(stacked(GAME, rack, card))
    view = GAME.view(state, 0)
    words = why_words(GAME, lesson_of(view, *moves), view)
    assert words.endswith(ending)
    check(words, *(After(GAME, state, move) for move in moves))


def test_a_card_that_clashes_with_the_new_one_is_not_marked_to_keep():
    state = GAME.start(stacked(GAME, (18, 8, 16, 20, 30, 31, 40, 47, 49, 59), 10))
    assert Placement(GAME.view(state, 0), "take-1").kept == set(range(2, 10))


def test_the_shipped_lessons_are_those_that_the_program_gives():
    for puzzle in shipped("racko"):
        lesson = puzzle.key.lesson
        assert lesson_of(puzzle.history().view, *lesson.played, *lesson.better) == lesson


def test_a_cost_has_the_lesson_of_its_better_move_whatever_is_hidden():
    state = GAME.start(stacked(GAME, ONE_AWAY, 20))
    racks = (state.racks[0], *(rack[::-1] for rack in state.racks[:0:-1]))
    other = replace(state, racks=racks, stock=state.stock[::-1])
    costs = [final(GAME.adviser.judge(GAME.view(s, 0), "draw", 300)) for s in (state, other)]
    lesson = costs[0].lesson
    assert costs[1].lesson == lesson
    assert (lesson.better, lesson.played) == (costs[0].better.moves, ("draw",))
    words = why_words(GAME, lesson, GAME.view(state, 0))
    assert words.startswith("The 20 fits slot 7, between keepers 17 and 26:")


def test_the_hint_gives_the_fit_and_the_gap_that_a_cause_would():
    def reason(card, move):
        return choice_reason(GAME.view(GAME.start(stacked(GAME, rack, card)), 0), move)

    rack = (3, 12, 32, 20, 27, 31, 39, 44, 8, 56)
    assert reason(50, "take-9") == Reason("fits between", numbers=(1, 44, 56))
    words = reason_words(reason(4, "take-2"))
    assert words == "widens a gap to 5–19, leaving 24 useful cards to draw"


def test_every_move_of_a_turn_is_a_decision_among_the_choices():
    game, state = next(positions(1))
    view, adviser = game.view(state, 0), game.adviser
    choices = next(step for step in adviser.choices(view) if not isinstance(step, Progress))
    assert {adviser.decision(view, choice.moves) for choice in choices} == set(game.moves(view))
    assert adviser.decision(view, ["draw", "keep-1"]) == "draw"
    assert adviser.decision(view, []) is adviser.decision(game.view(state, 1), ["draw"]) is None
