"""What a save writes down about a game's outcome, so that the record need never replay it."""

from typing import Annotated

import msgspec

from solitaires.core.game import Status

Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
Score = Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)]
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
    """A move that was graded a mistake or a blunder."""

    ply: Count  # of the position before it
    habit: Annotated[str, msgspec.Meta(max_length=100)] | None  # None without a simple reason
    cost: Annotated[float, msgspec.Meta(ge=0, le=1e9)]  # in chance or, for money, in dollars


class Reviewed(msgspec.Struct, frozen=True):
    """A review's totals. Luck and errors are in deals won."""

    deals: Count
    choices: Count
    mistakes: Count
    luck: Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]
    errors: Annotated[float, msgspec.Meta(ge=0, le=1e9)]
    costly: tuple[Mistake, ...] = ()

    @property
    def error_rate(self) -> float:
        """The win chance given away in a deal."""
        return self.errors / max(self.deals, 1)
