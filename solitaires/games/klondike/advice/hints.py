"""The hint, which sees only the view. Importing this loads numba.

Each choice ends in a move that cannot be taken back, or in new cards from the stock. So a player
who follows hints never goes round in a circle.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from operator import attrgetter

from solitaires.core.cards import Deck
from solitaires.core.parts import Choice, Hint
from solitaires.games.klondike.advice import limited
from solitaires.games.klondike.advice.chance import forecast, forecast_after
from solitaires.games.klondike.advice.estimates import Forecast
from solitaires.games.klondike.advice.lines import first_line, reason_for, waste_line
from solitaires.games.klondike.assist import is_out_of_step, upward_move, will_finish
from solitaires.games.klondike.learned.reckoner import ALL_PLANS, reckoner_for
from solitaires.games.klondike.learned.routes import Plan
from solitaires.games.klondike.learned.seen import rotations, seen_of
from solitaires.games.klondike.learned.spot import down_in, turning_column
from solitaires.games.klondike.rules import DRAW, apply, fits_column, fits_on, is_next_up
from solitaires.games.klondike.solver.encoding import CARD
from solitaires.games.klondike.steps import Line, lasting_steps
from solitaires.games.klondike.table import RANK, UNSEEN, View
from solitaires.games.klondike.words import line_words

_MOST_CHOICES, _MOST_HOPES = 5, 5
_WORTH_HOPING_FOR = 0.02  # above the mean card
_VALUE = attrgetter("value")


def hints(view: View, picked: str = "", samples: int | None = None) -> Iterator[Hint]:
    """The first choice as soon as it is known, and then with the others below it."""
    first = first_choice(view)
    if first is None:
        yield ()
        return
    best = forecast(view, picked, samples)
    choices = [replace(first, chance=best.win, money=best.money)]
    yield tuple(choices)
    for other in _other_choices(view, first):
        win, money = forecast_after(view, other.moves, picked, samples)
        choices.append(replace(other, chance=win, money=money))
        yield ranked(choices, best)
        if len(choices) == _MOST_CHOICES:
            return


def ranked(choices: list[Choice], best: Forecast) -> Hint:
    """Only noise rates a choice above the position that it is made in, so none is shown so."""
    held = [
        replace(choice, money=min(best.money, choice.money, key=_VALUE))
        if best.money
        else replace(choice, chance=min(best.win, choice.chance, key=_VALUE))
        for choice in choices
    ]
    return tuple(sorted(held, key=lambda choice: _VALUE(choice.worth), reverse=True))


def first_choice(view: View) -> Choice | None:
    """Without its chance."""
    if will_finish(view):
        move = upward_move(view)
        return _choice(view, (move,), "finishes a game that is as good as won") if move else None
    if view.passes:
        line, reason = limited.best_line(view)
        return _choice(view, line, reason) if line else None
    if UNSEEN in view.stock:
        return _unseen_stock_choice(view)
    plan = _chosen_plan(view)
    if plan is None:
        return None
    line = first_line(view, plan.steps)
    # Drawing past cards can change the best plan. Each move of a line must be the hint's own there.
    table, made, met = view, 0, set()
    while is_out_of_step(table) and made + 1 < len(line):
        met.add(_lie_of(table))
        table, made = apply(table, line[made]), made + 1
        if (later := _chosen_plan(table)) and later.steps[0] != plan.steps[0]:
            rest = first_line(table, later.steps)
            # Two plans that are almost level may each begin by undoing the other's first move.
            if met.isdisjoint(map(_lie_of, accumulate(rest[:-1], apply, initial=table))):
                plan, line = later, line[:made] + rest
    return _choice(view, line, reason_for(view, line, plan.steps))


def _lie_of(view: View) -> object:
    return view.columns, view.stock, view.waste


def _chosen_plan(view: View) -> Plan | None:
    rules, seen = view.rules, seen_of(view)
    reckoner = reckoner_for(rules)
    for shortlist in () if reckoner.counted(seen) else (reckoner.picked, reckoner.finalists):
        plans = shortlist(seen)
        if len({plan.steps[0] for plan in plans}) == 1:  # so looking further would change nothing
            return plans[0]
    return reckoner.best(seen)


def _unseen_stock_choice(view: View) -> Choice:
    if not is_out_of_step(view):
        draws = (DRAW,) * len(range(0, len(view.stock), view.draw))
        return Choice(
            draws, "see the whole stock", reason="costs nothing, and shows what is to come"
        )
    line = waste_line(view)
    if line and forecast_after(view, line).win.value > forecast_after(view, (DRAW,)).win.value:
        return _choice(view, line, "takes a card that the next pass may not show")
    return _choice(view, (DRAW,), "shows more of the stock")


def _other_choices(view: View, first: Choice) -> Iterator[Choice]:
    if will_finish(view):
        return
    if UNSEEN in view.stock and not view.passes:
        ways = (line for _, line in lasting_steps(view) if DRAW not in line)
        lines = [*([(DRAW,)] if first.moves[0] != DRAW else []), *ways]
        yield from (_choice(view, line, "") for line in lines if line != first.moves)
        return
    met = {first.moves[-1][:2] + _way(first.moves)}
    for line, reason in limited.lines(view) if view.passes else _lines(view):
        if (step := line[-1][:2] + _way(line)) not in met:
            met.add(step)
            yield _choice(view, line, reason)


def _lines(view: View) -> Iterator[tuple[Line, str]]:
    for plan in reckoner_for(view.rules).search(seen_of(view), ALL_PLANS)[0]:
        line = first_line(view, plan.steps)
        yield line, reason_for(view, line, plan.steps)


def _way(line: Line) -> str:
    """Two columns that take the same card are one choice."""
    return "up" if line[-1].endswith("F") else "down"


def _choice(view: View, moves: Line, reason: str) -> Choice:
    return Choice(moves, line_words(view, moves), reason=reason)


def hopes(view: View) -> Deck:
    """The cards that the next one to turn had best be; before that, those that play at once."""
    if UNSEEN in view.stock or view.passes:
        return _playable_at_once(view)
    rules, seen = view.rules, seen_of(view)
    plan = reckoner_for(rules).best(seen) if view.face_down else None
    if plan is None or forecast(view).win.value == 1:
        return ()
    end, values = plan.end, reckoner_for(rules).next_card(plan.end)
    columns = range(turning_column(end.spot) + 1)
    place = len(end.stock) + sum(down_in(end.spot.columns, column) for column in columns) - 1
    ranked = sorted(zip(values - values.mean(), rotations(end, 1)[:, place], strict=True))
    gains = [CARD[card] for gain, card in reversed(ranked) if gain > _WORTH_HOPING_FOR]
    return tuple(gains[:_MOST_HOPES])


def _playable_at_once(view: View) -> Deck:
    """First those that would let a face-down card turn."""
    waiting = [up[0] for down, up in view.columns if down]
    fitting = [card for card in view.unseen if any(fits_column(card, c) for c in view.columns)]
    freeing = [card for card in fitting if any(fits_on(other, card) for other in waiting)]
    rising = sorted((card for card in view.unseen if is_next_up(view, card)), key=RANK.__getitem__)
    return tuple(dict.fromkeys([*freeing, *rising, *fitting]))[:_MOST_HOPES]
