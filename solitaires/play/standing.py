"""What a save tells the record, which never replays a game."""

from typing import Annotated

import msgspec

from solitaires.core.game import Status

Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]


class Rarity(msgspec.Struct, frozen=True):
    words: str
    chance: Share


class Standing(msgspec.Struct, frozen=True):
    """A chance is of winning the whole game, and None if none was ever worked out."""

    status: Status = "playing"  # "lost" as soon as the chance is exactly 0
    expected: Share | None = None  # the first chance
    chance: Share | None = None  # the latest
    rarest: Rarity | None = None


class Reviewed(msgspec.Struct, frozen=True):
    """A review's totals. Luck and errors are in deals won."""

    deals: Count
    choices: Count
    mistakes: Count
    luck: Annotated[float, msgspec.Meta(ge=-1e9, le=1e9)]
    errors: Annotated[float, msgspec.Meta(ge=0, le=1e9)]
