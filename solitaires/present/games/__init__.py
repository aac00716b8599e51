"""Each game's own part of the panel, and its ending: the base class, and the words they share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any

from gmpy2 import mpq

from solitaires.core.numbers import percent, times
from solitaires.core.parts import Move
from solitaires.play.snapshot import G, SnapshotReader, V
from solitaires.present.hints import NO_HINT
from solitaires.present.panel import Ending, Row, Section

PRESENTERS = {
    "frustration": "frustration:FrustrationPresenter",
    "chance": "chance:ChancePresenter",
    "clock": "clock:ClockPresenter",
    "klondike-deal": "inspection:InspectionPresenter",
    "klondike": "klondike:KlondikePresenter",
    "racko": "racko:RackoPresenter",
}
HABIT_WORDS = {"klondike": "klondike_habits", "racko": "racko_habits"}
RARE, VERY_RARE = mpq(1, 10), mpq(1, 20)
_LONGEST_RANGE = 13  # characters
_SINGULAR = {"are": "is", "do": "does", "have": "has"}


class GamePresenter(SnapshotReader[G, V]):
    """It sees only snapshots, and lasts through many deals. A row has room for 25 characters."""

    def changed(self) -> None:
        """The position is another one."""

    def variant(self) -> str:
        """For the title bar."""
        return self.game.variant

    def opening_section(self) -> Section | None:
        """In place of the headline, in a game with nothing to win."""
        return None

    def why(self, before: Any) -> str:
        """In a game without choices, why the chance has changed since the view `before`."""
        return ""

    def hopes(self) -> Section | None:
        return None

    def extras(self) -> Iterable[Section]:
        """The rest of the first page, which at 80×24 has four or five rows left."""
        return ()

    def second_page(self) -> Iterable[Section]:
        return ()

    def one_line(self) -> str:
        """The panel in a small window, if the headline will not do."""
        return ""

    def stock_lines(self) -> list[str]:
        """For after the table in words: the order of the cards seen, if the game keeps one."""
        return []

    def typed_commands(self) -> Mapping[str, Callable[[str], str | Sequence[Move]]]:
        """The game's own, for play without the full screen, by their usage: `to CARD`.

        Each takes the rest of the line, and gives words to print or moves to make.
        """
        return {}

    def no_hint(self) -> str:
        return NO_HINT

    def ending(self) -> Ending | None:
        return None

    def rarity(self, chance: mpq | None, do_this: str) -> str:
        """With 'get this far': '1 deal in 13 gets this far.' Empty unless that is rare."""
        if self.odds_hidden or not chance or chance > RARE:
            return ""
        verb, _, rest = do_this.partition(" ")
        share = f"{'Only ' if chance < VERY_RARE else ''}1 deal in {times(1 / chance)}"
        share = share if chance * 10**9 > 1 else "Under 1 in a billion"
        return f"{share} {_SINGULAR.get(verb, f'{verb}s')} {rest}."


def presenter_class(game_name: str) -> type[GamePresenter[Any, Any]]:
    found: type[GamePresenter[Any, Any]] = resolve_name(f"{__name__}.{PRESENTERS[game_name]}")
    return found


def next_card_section(rows: Iterable[Row]) -> Section | None:
    """Each row has some of the cards that may come, and the chance that they would leave."""
    return Section("The next card", items, "new chance") if (items := tuple(rows)) else None


def new_chance(now: mpq, least: mpq, most: mpq | None = None) -> str:
    """Where a card takes the chance from `now`: '▲ 3.12%', '▲ 3.04–3.12%', 'you lose'."""
    most = least if most is None else most
    if least == 1 or most == 0:
        return "you win" if most else "you lose"
    sign = "▲ " if least > now else "▼ " if most < now else ""
    low, high = percent(least), percent(most)
    text = sign + (high if low == high else f"{low.removesuffix('%')}–{high}")
    return text if low == high or len(text) <= _LONGEST_RANGE else f"up to {high}"
