"""Splitting a change in the win chance, or in the money to expect: choice + luck + revision.

The choice is what a person's moves gave away. Luck is what a card or an opponent did. The revision
is the rest: the estimate changing its mind. The table, the JSON and the review all add up the same
measures, which are taken once for each of a person's moves.

First comes the arithmetic, then the slow work that takes the measures, and last `LiveAnalysis`,
which starts that work for the position at the table.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import fsum, hypot
from typing import Any, Literal, NamedTuple

from solitaires.core.cards import Deck
from solitaires.core.figures import Exact, Figures, Number, Progress, Unit, is_provisional
from solitaires.core.game import AnyGame
from solitaires.core.parts import Cost, Luck, Move
from solitaires.play.background.jobs import JobSet
from solitaires.play.session import Session

Grade = Literal["best", "close", "inaccuracy", "mistake", "blunder"]
Found = Figures | Cost | Luck

# The least that each gives away. A card on its foundation pays $5.
_GRADES: dict[Unit, dict[Grade, float]] = {
    "chance": {"blunder": 0.10, "mistake": 0.05, "inaccuracy": 0.01},
    "dollars": {"blunder": 25, "mistake": 10, "inaccuracy": 2},
}
NOISE: dict[Unit, float] = {"chance": 0.03, "dollars": 4}


@dataclass(frozen=True)
class Split:
    """How one figure moved: before + choice + luck + revision = after."""

    before: Number
    after: Number
    choice: float = 0.0  # 0 or less
    luck: float = 0.0
    revision: float = 0.0
    noise: float = 0.0  # a step no larger than this may be only the estimates' error

    @property
    def unit(self) -> Unit:
        return self.before.unit

    @property
    def errors(self) -> float:
        return 0.0 - self.choice

    @property
    def between(self) -> float:
        """The figure after the choice, and before the luck."""
        return self.before.value + self.choice

    @property
    def grade(self) -> Grade:
        return grade_of(self.errors, self.unit)

    @property
    def is_mistake(self) -> bool:
        return self.grade in _GRADES[self.unit]

    @property
    def fortune(self) -> int:
        """1 or -1 if the figure clearly rose or fell after the choice, and luck made it; else 0."""
        step = self.luck + self.revision
        sign = 1 if step > 0 else -1
        is_clear = abs(step) > self.noise and sign * self.luck > min(self.noise, abs(step) / 2)
        return sign if is_clear else 0

    def to_json(self) -> dict[str, Any]:
        return {"choice": self.choice, "luck": self.luck, "revision": self.revision}


@dataclass(frozen=True, kw_only=True)
class Change(Split):
    """Of the win chance, from position `since` to position `ply`."""

    since: int
    ply: int
    money: Split | None = None  # in a game for money, the same in dollars
    played: str = ""  # the person's choice, in words; empty if they had none
    made: int = 0  # the ply at which it was made
    cost: Cost = Cost()  # noqa: RUF009 - frozen

    @property
    def lead(self) -> Split:
        """The split that the player is told of and graded by: the money, or else the chance."""
        return self.money or self

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | ({"money": self.money.to_json()} if self.money else {})


def grade_of(lost: float, unit: Unit = "chance") -> Grade:
    small: Grade = "close" if lost else "best"
    return next((grade for grade, least in _GRADES[unit].items() if lost >= least), small)


def amount_of(measure: Cost | Luck, unit: Unit) -> float:
    return measure.money if unit == "dollars" else measure.chance


def total_of(splits: Sequence[Split]) -> Split:
    """Of splits that follow one another."""
    sums = map(fsum, zip(*((s.choice, s.luck, s.revision) for s in splits), strict=True))
    return Split(splits[0].before, splits[-1].after, *sums)


def lead_at(session: Session, ply: int) -> Number | None:
    """The money to expect or, in other games, the headline: if it is known and no first guess."""
    figure, name = session.headline_at(ply), session.game.money_name
    if name is None:
        return None if is_provisional(figure) else figure
    money = session.store.at((session.seat, ply)).get(name)
    if isinstance(figure, Exact) and not isinstance(money, Exact):  # it may be quick too
        money = session.figures_at(ply).get(name)
        session.remember(ply, session.seat, {name: money} if money else {})
    return money if isinstance(money, Number) and not is_provisional(money) else None


def change_between(session: Session, since: int, ply: int) -> Change | None:
    """For the seat that is shown. None until its figures and measures are known."""
    game, store = session.game, session.store
    before, after = session.headline_at(since), session.headline_at(ply)
    lead_before, lead_after = lead_at(session, since), lead_at(session, ply)
    if not (before and after and lead_before and lead_after):
        return None
    if is_provisional(before) or is_provisional(after):
        return None
    if not (adviser := game.adviser):
        return Change(before, after, luck=after.value - before.value, since=since, ply=ply)
    own = own_plies(session, since, ply)
    if not all(made in store.costs for made in own):  # once a cost is in, so is its luck
        return None
    unit, costs = lead_before.unit, [store.costs[made] for made in own]
    worst = max(costs, key=lambda cost: amount_of(cost, unit), default=Cost())
    cost = _add_costs(costs, worst)
    lucks = None if len(own) < ply - since else [store.lucks.get(made, Luck()) for made in own]
    money = _split(lead_before, lead_after, cost, lucks) if game.money_name else None
    chance = vars(_split(before, after, cost, lucks))
    if not own:
        return Change(**chance, since=since, ply=ply, money=money)
    made = own[costs.index(worst)] if amount_of(worst, unit) else _own_move(session, own)
    played = adviser.words(session.view_at(made), session.moves[made : made + 1])
    return Change(**chance, since=since, ply=ply, money=money, played=played, made=made, cost=cost)


def _add_costs(costs: Sequence[Cost], worst: Cost) -> Cost:
    return Cost(
        chance=fsum(cost.chance for cost in costs),
        margin=hypot(*(cost.margin for cost in costs)),
        better=worst.better,
        money=fsum(cost.money for cost in costs),
        money_margin=hypot(*(cost.money_margin for cost in costs)),
        uncharged=fsum(cost.uncharged for cost in costs),
        lesson=worst.lesson,
    )


def _split(before: Number, after: Number, cost: Cost, lucks: Sequence[Luck] | None) -> Split:
    """`lucks` is None if an opponent moved: then all that the person did not do is luck."""
    unit = before.unit
    lost = amount_of(cost, unit)
    rest = after.value - before.value + lost
    if lucks is None:
        revision = 0.0 - cost.uncharged if unit == "chance" else 0.0
        luck = rest - revision
    else:
        luck = fsum(amount_of(found, unit) for found in lucks)
        revision = rest - luck
    return Split(before, after, 0.0 - lost, luck, revision, NOISE[unit])


def own_plies(session: Session, since: int, ply: int) -> list[int]:
    """The moves between two positions that the person shown made."""
    return [made for made in range(since, ply) if session.mover_at(made) == session.seat]


def _own_move(session: Session, plies: list[int]) -> int:
    """The move that names an action: its last that was not automatic, after any draws."""
    if auto_play := session.game.auto_play:
        for ply in reversed(plies[1:]):
            view, move = session.view_at(ply), session.moves[ply]
            if move not in (auto_play.finishing_move(view), auto_play.safe_move(view)):
                return ply
    return plies[0]


def luck_words(session: Session, since: int, ply: int) -> str:
    """What luck brought between two positions, in a game with choices."""
    game, views = session.game, (session.view_at(since), session.view_at(ply))
    if game.auto_play and (own := own_plies(session, since, ply)):
        chosen = session.view_at(_own_move(session, own) + 1)
        if words := game.auto_play.luck_words(views[0], chosen, views[1]):
            return words
    return game.adviser.luck_words(*views) if game.adviser else ""


# The slow work


class Query(NamedTuple):
    """A position's figures are wanted; with a move, its cost; with the view `after`, its luck."""

    ply: int
    view: Any
    move: Move | None = None
    after: Any = None


class Answer(NamedTuple):
    ply: int
    found: Found
    final: bool


def open_queries(session: Session, since: int, ply: int) -> list[Query]:
    """What is still to be worked out for that change, the moves first."""
    queries = []
    for made in own_plies(session, since, ply) if session.game.adviser else ():
        if made not in session.store.judged:
            cost = Query(made, session.view_at(made), session.moves[made])
            queries += [cost._replace(after=session.view_at(made + 1)), cost]
    ends = (end for end in dict.fromkeys((since, ply)) if not is_settled(session, end))
    return [*queries, *(Query(end, session.view_at(end)) for end in ends)]


def is_settled(session: Session, ply: int) -> bool:
    game = session.game
    if game.headline_name is None or (session.seat, ply) in session.store.settled:
        return True
    view = session.view_at(ply)
    if game.headline(view) is None:
        return False
    return game.money_name is None or game.money_name in game.figures(view)


def answers(
    game: AnyGame, queries: list[Query], samples: int | None
) -> Iterator[Answer | Progress]:
    """Slow: a first answer to each query, so that the change can be shown; then better ones."""
    streams = [_answers_to(game, query, samples) for query in queries]
    for stream in streams:
        for step in stream:
            yield step
            if isinstance(step, Answer):
                break
    for stream in streams:
        yield from stream


def store_answer(session: Session, seat: int, answer: Answer) -> None:
    ply, found, final = answer
    if isinstance(found, Luck):
        session.store.lucks[ply] = found
    elif isinstance(found, Cost):
        session.store.costs[ply] = found
        session.store.judged.update([ply] if final else ())
    else:
        session.remember(ply, seat, found, final)
        session.store.settled.update([(seat, ply)] if final else ())


def _answers_to(game: AnyGame, query: Query, samples: int | None) -> Iterator[Answer | Progress]:
    last: Found | None = None
    for step in _steps(game, query, samples):
        if isinstance(step, Progress):
            yield step
        else:
            last = {"win": step} if isinstance(step, Number) else step
            yield Answer(query.ply, last, final=False)
    if last is not None:
        yield Answer(query.ply, last, final=True)


def _steps(game: AnyGame, query: Query, samples: int | None) -> Iterator[Found | Number | Progress]:
    _, view, move, after = query
    if not (adviser := game.adviser):
        yield from _count_headline(game, view, samples)
    elif move is None:
        yield from adviser.chance(view, samples)
    elif after is None:
        yield from adviser.judge(view, move, samples)
    else:
        yield from adviser.luck(view, move, after, samples)


def _count_headline(game: AnyGame, view: Any, samples: int | None) -> Iterator[Figures | Progress]:
    name = game.headline_name or ""
    for step in game.slow_figures(view, samples):
        if isinstance(step, Progress):
            yield step
        elif name in step:
            yield {name: step[name]}  # it is exact at once, so the others are not waited for
            return


class LiveAnalysis:
    """The slow work on the position shown: its figures, the last change, and what to hope for."""

    def __init__(self, jobs: JobSet, save: Callable[[], None]) -> None:
        self.hopes: Deck | None = None
        self.is_cold = True  # until the runner has given a real figure
        self._jobs, self._save = jobs, save

    def start(self, session: Session, samples: int | None) -> None:
        self.start_figures(session, samples)
        if (since := since_of(session)) is not None:
            self.start_change(session, since, samples)
        if (adviser := session.game.adviser) and not session.bot_to_move:
            call = partial(adviser.hopes, session.view)
            self._jobs.start("hopes", call, partial(setattr, self, "hopes"))

    def start_figures(self, session: Session, samples: int | None) -> None:
        game, ply, seat = session.game, session.ply, session.seat
        found: Figures = {}

        def receive(figures: Figures) -> None:
            is_news = not figures.keys() <= found.keys()
            found.update(figures)
            self.is_cold = self.is_cold and all(map(is_provisional, figures.values()))
            session.remember(ply, seat, figures)
            if is_news:
                self._save()

        def finish() -> None:
            session.remember(ply, seat, found, final=True)
            session.store.settled.add((seat, ply))
            self._save()

        if game.has_slow_figures(session.view):
            call = partial(game.slow_figures, session.view, samples)
            self._jobs.start("figures", call, receive, finish)

    def guess(self, session: Session) -> None:
        """Until the runner is ready, a position without a figure gets a provisional one."""
        if self.is_cold and session.headline_at(session.ply) is None:
            session.remember(session.ply, session.seat, session.game.first_guess(session.view))

    def start_change(self, session: Session, since: int, samples: int | None) -> None:
        """Measure the last action. The present position is left to `start_figures`."""
        asked = [q for q in open_queries(session, since, session.ply) if q.ply < session.ply]
        if asked:
            call = partial(answers, session.game, asked, samples)
            self._jobs.start("change", call, partial(store_answer, session, session.seat))

    def change(self, session: Session) -> Change | None:
        since = since_of(session)
        return None if since is None else change_between(session, since, session.ply)


def since_of(session: Session) -> int | None:
    """Where the last action of the person shown began, or else the deal; None at the deal."""
    since = max(session.last_action([session.seat]) or 0, session.deal_start(session.ply))
    return since if since < session.ply else None
