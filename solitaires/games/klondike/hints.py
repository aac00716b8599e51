"""The hint, which sees only the view: from the evaluator's plans to moves, each with its reason.

Each choice ends in a move that cannot be taken back, or in new cards from the stock. So a player
who follows hints never goes round in a circle. Importing this loads numba.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, islice
from operator import attrgetter

from solitaires.core.cards import Deck
from solitaires.core.parts import Choice, Hint, Reason
from solitaires.games.klondike.assist import is_out_of_step, upward_move, will_finish
from solitaires.games.klondike.causes import plain_reason, purpose
from solitaires.games.klondike.decisions import decision, open_steps
from solitaires.games.klondike.evaluator.evaluator import (
    ALL_PLANS,
    Plan,
    PlannedStep,
    evaluator_for,
    unlimited_evaluator,
)
from solitaires.games.klondike.evaluator.info_state import down_in, goes_on, turning_column
from solitaires.games.klondike.evaluator.weights import network_rules
from solitaires.games.klondike.evaluator.worlds import observe, rotations
from solitaires.games.klondike.odds.chance import forecast, forecast_after
from solitaires.games.klondike.odds.estimates import Forecast
from solitaires.games.klondike.rules import (
    DRAW,
    after,
    apply,
    fits_column,
    fits_on,
    is_next_up,
)
from solitaires.games.klondike.scoring import A_CARD
from solitaires.games.klondike.solver.encoding import CARD, bits_of, step_of
from solitaires.games.klondike.steps import (
    Line,
    lasting_steps,
    moves_for,
    rearrangements,
    waste_line,
)
from solitaires.games.klondike.stock import draws_through
from solitaires.games.klondike.table import RANK, UNSEEN, View
from solitaires.games.klondike.words import line_words

PAYS = Reason("pays", numbers=(A_CARD,))
_MOST_CHOICES, _MOST_HOPES = 5, 5
_STEPS_AHEAD = 6  # of a plan, in which the reason for its first is looked for
_WORTH_HOPING_FOR = 0.02  # above the mean card
_VALUE = attrgetter("value")


def hints(view: View, picked: str = "", samples: int | None = None) -> Iterator[Hint]:
    """The first choice as soon as it is known, and then with the others below it."""
    return islice(_rated(view, _other_choices, picked, samples), _MOST_CHOICES)


def every_choice(view: View, picked: str = "", samples: int | None = None) -> Iterator[Hint]:
    """Like `hints`, with one choice for each decision that can be made."""
    return _rated(view, _every_decision, picked, samples)


def _rated(
    view: View, others: Callable[[View, Choice], Iterator[Choice]], picked: str, samples: int | None
) -> Iterator[Hint]:
    first = first_choice(view)
    if first is None:
        yield ()
        return
    best = forecast(view, picked, samples)
    choices = [replace(first, chance=best.win, money=best.money)]
    yield tuple(choices)
    for other in others(view, first):
        win, money = forecast_after(view, other.moves, picked, samples)
        choices.append(replace(other, chance=win, money=money))
        yield ranked(choices, best)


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
        return _choice(view, (move,), Reason("finishes")) if move else None
    if UNSEEN in view.stock and not view.passes:
        return _unseen_stock_choice(view)
    line, plan = _hinted(view)
    return _choice(view, line, _reason_for(view, line, plan)) if plan and line else None


def best_line(view: View) -> Line:
    """The first choice and the rest of its plan, up to the move that shows a new card."""
    if UNSEEN in view.tops + view.waste:
        return ()
    if will_finish(view):
        move = upward_move(view)
        return (move, *best_line(apply(view, move))) if move else ()
    if UNSEEN in view.stock and not view.passes:
        line = _unseen_stock_choice(view).moves
        return line[:1] if line[0] == DRAW else line
    line, plan = _hinted(view)
    return whole_line(view, plan, line) if plan and line else ()


def whole_line(view: View, plan: Plan, start: Line = ()) -> Line:
    """All of a plan's moves. `start` is the way to its first step, if that has been chosen."""
    line, table = start, after(view, start)
    for done in range(bool(start), len(plan.steps)):
        if UNSEEN in table.tops or will_finish(table):
            return line
        moves = first_line(table, plan.steps[done:])
        line, table = line + moves, after(table, moves)
    ends_in_a_draw = UNSEEN in table.stock and UNSEEN not in table.tops + table.waste
    return (*line, DRAW) if ends_in_a_draw else line


def _hinted(view: View) -> tuple[Line, Plan | None]:
    """The way to the hint's first step, and the plan that it begins."""
    if view.passes:
        limited = _limited_plan(view)
        return _start_of(view, limited), limited
    plan = _chosen_plan(view)
    if plan is None:
        return (), None
    line = first_line(view, plan.steps)
    # Drawing past cards can change the best plan. Each move of a line must be the hint's own there.
    table, made, met = view, 0, set()
    while is_out_of_step(table) and made + 1 < len(line):
        met.add(_layout_of(table))
        table, made = apply(table, line[made]), made + 1
        if (later := _chosen_plan(table)) and later.steps[0] != plan.steps[0]:
            rest = first_line(table, later.steps)
            # Two plans that are almost level may each begin by undoing the other's first move.
            if met.isdisjoint(map(_layout_of, accumulate(rest[:-1], apply, initial=table))):
                plan, line = later, line[:made] + rest
    return line, plan


def _layout_of(view: View) -> object:
    return view.columns, view.stock, view.waste


def _chosen_plan(view: View) -> Plan | None:
    rules, seen = view.rules, observe(view)
    evaluator = evaluator_for(rules)
    for shortlist in () if evaluator.counted(seen) else (evaluator.picked, evaluator.finalists):
        plans = shortlist(seen)
        if len({plan.steps[0] for plan in plans}) == 1:  # so looking further would change nothing
            return plans[0]
    return evaluator.best(seen)


def _unseen_stock_choice(view: View) -> Choice:
    if not is_out_of_step(view):
        return Choice(draws_through(view), "see the whole stock", reason=Reason("shows all"))
    line = waste_line(view)
    if line and forecast_after(view, line).win.value > forecast_after(view, (DRAW,)).win.value:
        return _choice(view, line, Reason("before next pass"))
    return _choice(view, (DRAW,), Reason("shows more"))


def _other_choices(view: View, first: Choice) -> Iterator[Choice]:
    if will_finish(view):
        return
    if UNSEEN in view.stock and not view.passes:
        ways = (line for _, line in lasting_steps(view) if DRAW not in line)
        lines = [*([(DRAW,)] if first.moves[0] != DRAW else []), *ways]
        yield from (_choice(view, line, None) for line in lines if line != first.moves)
        return
    met = {first.moves[-1][:2] + _way(first.moves)}
    plans, _ = evaluator_for(network_rules(view)).search(observe(view), ALL_PLANS)
    for plan in plans:  # by the network's own ranking; many begin alike
        if (line := _start_of(view, plan)) and (step := line[-1][:2] + _way(line)) not in met:
            met.add(step)
            yield _choice(view, line, _reason_for(view, line, plan))


def _every_decision(view: View, first: Choice) -> Iterator[Choice]:
    reasons = {line: plain_reason(view, step) for step, line in open_steps(view).items()}
    if UNSEEN in view.stock:
        reasons[DRAW,] = Reason("shows more")
    taken = decision(view, first.moves)
    return (_choice(view, way, why) for way, why in reasons.items() if decision(view, way) != taken)


def _way(line: Line) -> str:
    """Two columns that take the same card are one choice."""
    return "up" if line[-1].endswith("F") else "down"


def _choice(view: View, moves: Line, reason: Reason | None) -> Choice:
    return Choice(moves, line_words(view, moves), reason=reason)


def hopes(view: View) -> Deck:
    """The cards that the next one to turn had best be; before that, those that play at once."""
    if UNSEEN in view.stock or view.passes:
        return _playable_at_once(view)
    rules, seen = view.rules, observe(view)
    plan = evaluator_for(rules).best(seen) if view.face_down else None
    if plan is None or forecast(view).win.value == 1:
        return ()
    end, values = plan.end, unlimited_evaluator(rules).next_card(plan.end)
    columns = range(turning_column(end.info) + 1)
    place = len(end.stock) + sum(down_in(end.info.columns, column) for column in columns) - 1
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


def _limited_plan(view: View) -> Plan:
    evaluator, seen = evaluator_for(network_rules(view)), observe(view)
    picked = evaluator.picked(seen)
    is_plain = all(plan.steps and plan.steps[0] == picked[0].steps[0] for plan in picked)
    return (not is_plain and evaluator.best(seen)) or picked[0]


def _start_of(view: View, plan: Plan) -> Line:
    """Under a limit it is empty if nothing is worth playing."""
    if view.passes and not (view.vegas or goes_on(plan.end.info) or plan.value == 1):
        return ()
    if plan.steps:
        return first_line(view, plan.steps)
    if goes_on(plan.end.info):
        return (DRAW,)
    return max(rearrangements(view), key=lambda found: sum(found[0].foundations))[1]


def _reason_for(view: View, line: Line, plan: Plan) -> Reason:
    if not plan.steps:
        return Reason("shows more") if line == (DRAW,) else _lesser_reason(view, line)
    start = whole_line(view, plan._replace(steps=plan.steps[:_STEPS_AHEAD]), line)
    if reason := purpose(view, start, len(line) - 1):
        return reason
    if view.passes:
        return Reason("wins") if plan.value == 1 else _lesser_reason(view, line)
    return Reason("turns later" if view.face_down else "wins")


def _lesser_reason(view: View, line: Line) -> Reason:
    """For a plan that turns no card."""
    if line[-1].endswith("F"):
        return PAYS if view.vegas else Reason("home")
    in_stock = line[-1][:2] in view.waste + view.stock
    return Reason("before covered" if in_stock else "makes room")


def first_line(view: View, steps: Sequence[PlannedStep]) -> Line:
    """The first step, after the fewest moves to and from the foundations that it needs."""
    step, *later = (step_of(lasting.step) for lasting in steps)
    for table, setup in rearrangements(view):
        if not bits_of(table.foundation_cards) & ~steps[0].foundation and (
            moves := moves_for(table, step, later)
        ):
            return setup + moves
    raise RuntimeError(f"{step} cannot be made from {view}")
