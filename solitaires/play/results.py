"""What a save tells the record, which never replays a game."""

from typing import Annotated

import msgspec

from solitaires.core.game import Status

Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]
Score = Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)]
Seconds = Annotated[float, msgspec.Meta(ge=0, le=10**9)]


class Rarity(msgspec.Struct, frozen=True):
    words: str
    chance: Share


class Result(msgspec.Struct, frozen=True):
    """A chance is of winning the whole game, and None if none was ever worked out."""

    status: Status = "playing"
    expected: Share | None = None  # the first chance
    chance: Share | None = None  # the latest
    rarest: Rarity | None = None
    score: Score | None = None
    seconds: Count | None = None  # played, if the game is timed
    moves: Count | None = None  # that a win took, in a game that keeps a score


class Stake(msgspec.Struct, frozen=True):
    """What a game for money has come to, for the running balance."""

    dollars: Score
    closed: bool = False  # by the game's end or a look at hidden cards; it then changes no more


class Losses(msgspec.Struct, frozen=True):
    """Lost deals that got equally far."""

    count: Annotated[int, msgspec.Meta(ge=1, le=10**7)]
    rarest: Rarity | None = None


class Run(msgspec.Struct, frozen=True):
    """The deals that were lost before this one, in a run."""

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


class Reviewed(msgspec.Struct, frozen=True):
    """A review's totals. Luck and errors are in deals won."""

    deals: Count
    choices: Count
    mistakes: Count
    luck: Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]
    errors: Annotated[float, msgspec.Meta(ge=0, le=1e9)]
