"""What a save writes down about a game's outcome, so that the record need never replay it."""

from collections.abc import Iterable
from typing import Annotated

import msgspec

from solitaires.core.game import Status

Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
Score = Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)]
Amount = Annotated[float, msgspec.Meta(ge=0, le=1e9)]
Seconds = Annotated[float, msgspec.Meta(ge=0, le=10**9)]


class Rarity(msgspec.Struct, frozen=True):
    """Something that a game showed, and the chance that one fair deal shows as much."""

    words: str
    chance: Share

    @property
    def is_notable(self) -> bool:
        return self.chance <= 0.25


class Result(msgspec.Struct, frozen=True):
    """How a game stands. A chance is of winning it all, and None if it was never worked out."""

    status: Status = "playing"
    expected: Share | None = None  # the first chance
    chance: Share | None = None  # the latest
    rarest: Rarity | None = None
    score: Score | None = None
    seconds: Count | None = None  # played, if the game is timed
    moves: Count | None = None  # that a win took, in a game that keeps a score

    @property
    def is_sure_win(self) -> bool:
        """Unfinished, but certain to come out."""
        return self.status == "playing" and self.chance == 1


class Stake(msgspec.Struct, frozen=True):
    """What a game for money has come to, for the running balance."""

    dollars: Score
    closed: bool = False  # by the game's end or a look at hidden cards; it then changes no more


class Losses(msgspec.Struct, frozen=True):
    """Lost deals that got equally far."""

    count: Annotated[int, msgspec.Meta(ge=1, le=10**7)]
    rarest: Rarity | None = None


class Run(msgspec.Struct, frozen=True):
    """A run of "deal until you win": the deals that were lost before this one."""

    seed: str
    lost: tuple[Losses, ...] = ()

    def __post_init__(self) -> None:
        if self.losses > 10**7:
            raise ValueError("a run holds at most ten million deals")

    @property
    def losses(self) -> int:
        return sum(losses.count for losses in self.lost)

    def seed_of(self, number: int) -> str:
        """Of the run's deal `number`, from 1."""
        return f"{self.seed}-{number}"


class Mistake(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A move that gave something away."""

    ply: Count  # of the position before it
    habit: Annotated[str, msgspec.Meta(max_length=100)] | None  # None without a simple reason
    cost: Amount  # in chance or, in a game for money, in dollars
    before: Share = 1.0  # the win chance

    @classmethod
    def of(cls, ply: int, habit: str | None, cost: float, before: float) -> "Mistake":
        """An estimate may stray past 0 or 1, and a save that held it could not be read again."""
        return cls(ply, habit, round(cost, 4), round(min(max(before, 0.0), 1.0), 4))


class Aid(msgspec.Struct, frozen=True, omit_defaults=True):
    """Where a game was helped, so that its accuracy can be the player's own."""

    hints: tuple[Count, ...] = ()  # the plies at which one was shown
    spoiled: Count | None = None  # the moves from this ply on knew of hidden cards
    taken_back: tuple[Mistake, ...] = ()  # at each ply, the dearest move that was replaced
    explained: tuple[Count, ...] = ()  # the plies of mistakes whose better move was shown in play

    def is_unspoiled(self, ply: int) -> bool:
        return self.spoiled is None or ply < self.spoiled

    def cut_at(self, ply: int, dropped: Iterable[Mistake]) -> "Aid":
        """Once the moves from this ply on are replaced. What was learnt later is known here."""
        tried = [*self.taken_back, *(each for each in dropped if self.is_unspoiled(each.ply))]
        return Aid(
            tuple(sorted({min(hint, ply) for hint in self.hints})),
            self.spoiled and min(self.spoiled, ply),
            tuple({each.ply: each for each in sorted(tried, key=lambda m: m.cost)}.values()),
            tuple(earlier for earlier in self.explained if earlier < ply),
        )


class Decisions(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """What an accuracy is worked out from."""

    count: Count = 0
    loss: Amount = 0.0  # of all the moves, each from 0 to 1


class Reviewed(msgspec.Struct, frozen=True):
    """A review's totals. Luck and errors are in deals won."""

    deals: Count
    choices: Count
    mistakes: Count
    luck: Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]
    errors: Amount
    costly: tuple[Mistake, ...] = ()  # the moves that were graded a mistake or a blunder
    decisions: Decisions | None = None  # the player's own; None in a review of an earlier version
