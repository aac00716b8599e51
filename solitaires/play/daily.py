"""The daily deals that have been played: their results, and the streak."""

from collections import defaultdict
from datetime import date, timedelta

from solitaires.core.game import AnyGame
from solitaires.play.ledger import Row, ledger
from solitaires.play.library import SavedGame, read_entry
from solitaires.play.score_words import score_line

DAY = timedelta(days=1)

_RESULTS = {"won": "won", "lost": "not won", "done": "done", "playing": "unfinished"}


def today() -> date:
    return date.today()


class Diary:
    """One game's daily deals, whatever their options. It is empty until the ledger is read."""

    def __init__(self, game: AnyGame) -> None:
        self.tries: dict[date, list[Row]] = defaultdict(list)  # in the order begun
        for row in ledger().dailies(game.name) if ledger().refresh() else ():
            if row.daily:
                self.tries[row.daily[1]].append(row)

    def is_won(self, day: date) -> bool:
        return any(row.won for row in self.tries.get(day, ()))

    def streak(self, day: date) -> int:
        """Days in a row, up to this one, whose deal was begun on the day. Not all can be won."""
        length = 0
        while any(row.on_its_day for row in self.tries.get(day, ())):
            length, day = length + 1, day - DAY
        return length

    @property
    def present_streak(self) -> int:
        """It lasts until today is over. After a journey west, its last day can be tomorrow."""
        return next(filter(None, (self.streak(today() + days * DAY) for days in (1, 0, -1))), 0)

    def unfinished(self, day: date, game: AnyGame) -> SavedGame | None:
        """The day's latest game with these options, if it can go on."""
        same = [row for row in self.tries.get(day, ()) if row.key == game.key]
        latest = read_entry(*same[-1].place) if same and not same[-1].won else None
        return latest if latest and (latest.shelf, latest.state) == ("own", "unfinished") else None

    def result(self, day: date) -> str:
        """A line to paste, which names no card: the day's first win, or else its first try."""
        tries = self.tries.get(day)
        if not tries:
            return ""
        number = next((n for n, row in enumerate(tries) if row.won), 0)
        entry = read_entry(*tries[number].place)
        if (cover := entry.cover) is None:
            return ""
        standing = cover.standing
        if not tries[number].won and cover.unaided and cover.unaided.status == "lost":
            standing = cover.unaided
        given_up = standing.status == "playing" and len(tries) > 1
        words = _RESULTS["lost" if given_up else standing.status]
        words += f" on try {number + 1}" if number else ""
        if set(cover.assists) - {"known-deal"}:
            words += ", with help"
        parts = [f"{entry.game}, daily {day}: {words}"]
        if standing.score is not None or cover.seconds is not None:
            for_money = cover.stake is not None
            seconds = cover.seconds if standing.seconds is None else standing.seconds
            moves = standing.moves or cover.ply
            parts.append(score_line(standing.score, for_money, seconds, moves))
        if (streak := self.streak(day)) > 1:
            parts.append(f"{streak} days in a row")
        return " · ".join(parts)
