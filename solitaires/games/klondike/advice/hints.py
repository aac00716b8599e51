"""The fair hint, which sees only the view. Importing this loads numba.

Each choice is a line that ends in a move that cannot be taken back, a safe move, or new cards
from the stock. So a player who follows hints never goes round in a circle.
"""

from collections.abc import Iterator
from math import factorial
from typing import NamedTuple

import numpy as np

from solitaires.core.parts import Choice, Hint
from solitaires.games.klondike.advice.ceiling import Survey, Worlds
from solitaires.games.klondike.assist import is_stuck, upward_move, will_finish
from solitaires.games.klondike.rules import DRAW
from solitaires.games.klondike.solver.blind import race
from solitaires.games.klondike.solver.frames import new_frames
from solitaires.games.klondike.solver.search import WIN
from solitaires.games.klondike.steps import (
    Line,
    Step,
    is_safe,
    lasting_steps,
    moves_for,
    rearrangements,
)
from solitaires.games.klondike.table import UNSEEN, View
from solitaires.games.klondike.words import line_words

SAMPLES = 300  # behind each choice's chance
EFFORT = 110_000  # states of blind play behind a ranking
_SOLVED_UP_TO = 3  # unseen cards; with so few, foresight is worth little, so the solver ranks
_SOLVING = 20_000  # states a world, for that
_FOR_SHOWING = 1.03  # a move that shows a card wins a near tie: later choices will know more
_MOST_CHOICES = 8


class Option(NamedTuple):
    moves: Line
    words: str
    shows_card: bool = False


def hints(view: View, samples: int | None, dealt_winnable: bool) -> Iterator[Hint]:
    """The ranking as soon as it is known, and then the same with ever better chances."""
    if view.won or is_stuck(view):
        yield ()
        return
    free = _free_option(view)
    if free:
        yield (Choice(free.moves, free.words),)
        if will_finish(view):
            return
    others = [option for option in _options(view) if not free or option.moves != free.moves]
    options = [*filter(None, [free]), *_ranked(view, others)][:_MOST_CHOICES]
    yield tuple(Choice(option.moves, option.words) for option in options)
    lines = [option.moves for option in options]
    survey = Survey(Worlds(view, samples or SAMPLES), lines, dealt_winnable)
    for _ in survey.run():
        yield tuple(
            Choice(moves, words, survey.chance(rank), survey.behind(rank, 0) if rank else None)
            for rank, (moves, words, _) in enumerate(options)
        )


def _free_option(view: View) -> Option | None:
    """Something that cannot be wrong."""
    if will_finish(view) and (move := upward_move(view)):
        return _option(view, (move,))
    if UNSEEN in view.stock and len(view.waste) % view.draw == 0:
        return _through_the_stock(view)
    face_up = [card for column in view.columns for card in column.up]
    for card in (*face_up, *(view.waste + view.stock if view.draw == 1 else ())):
        if is_safe(view, card) and (moves := moves_for(view, Step(card, up=True))):
            return _option(view, moves)
    return None


def _options(view: View) -> list[Option]:
    """Every lasting step, by the shortest way to it."""
    found: dict[Step, Option] = {}
    for table, setup in rearrangements(view):
        for step, moves in lasting_steps(table):
            if step not in found:
                source = table.column_of(step.card)
                turns = source is not None and bool(table.columns[source].down)
                found[step] = _option(view, setup + moves, turns)
    # With a card gone from the waste, drawing on gives up this pass's triples: a real choice.
    unfinished = UNSEEN in view.stock and len(view.waste) % view.draw
    return [*([_through_the_stock(view)] if unfinished else []), *found.values()]


def _option(view: View, moves: Line, shows_card: bool = False) -> Option:
    return Option(moves, line_words(view, moves), shows_card)


def _through_the_stock(view: View) -> Option:
    draws = len(range(0, len(view.stock), view.draw))
    return Option((DRAW,) * draws, "see the whole stock", shows_card=True)


def _ranked(view: View, options: list[Option]) -> list[Option]:
    if len(options) < 2:
        return options
    ranked = _raced(view, options)
    if len(view.unseen) > _SOLVED_UP_TO:
        return ranked
    survey = Survey(Worlds(view, 0), [option.moves for option in ranked])
    list(survey.run([_SOLVING]))
    wins = dict(zip(ranked, (survey.verdicts == WIN).sum(axis=0).tolist(), strict=True))
    return sorted(ranked, key=lambda option: -wins[option])


def _raced(view: View, options: list[Option]) -> list[Option]:
    """Successive halving: after each round of blind play, the worse half drops out."""
    worlds, frames = Worlds(view, 0, salt=-1, few=-1), new_frames()
    codes = np.array([worlds.code_after(option.moves) for option in options])
    weights = np.array([_FOR_SHOWING if option.shows_card else 1.0 for option in options])
    rounds = (len(options) - 1).bit_length()
    enough = 4 * factorial(min(len(worlds.unseen), 8))  # worlds a round; more would only repeat
    order, totals = np.arange(len(options)), np.zeros(len(options))
    alive, world = len(options), 0
    for _ in range(rounds):
        racing, span = order[:alive], (world, world + enough)
        scores, world = race(
            codes[racing], worlds.unseen, worlds.seed, span, EFFORT // rounds, frames
        )
        totals[racing] += scores * weights[racing]
        order[:alive] = racing[np.argsort(-totals[racing], kind="stable")]
        alive = (alive + 1) // 2
    return [options[index] for index in order]
