"""The daily deals that have been played, read from the saves: their results, and the streak."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

from solitaires.core.game import AnyGame
from solitaires.play.library import SavedGame
from solitaires.play.record import Played, games_by_deal, read_games
from solitaires.play.score_words import score_line

DAY = timedelta(days=1)

_SEED = re.compile(r"daily-(\d{4}-\d\d-\d\d)(?:-\d+)?")  # a picked deal adds its attempt
_RESULTS = {"won": "won", "lost": "not won", "done": "done", "playing": "unfinished"}


def today() -> date:
    return date.today()


def day_of(seed: str | None) -> date | None:
    """The day whose deal this seed names, if it is a daily one."""
    found = _SEED.fullmatch(seed or "")
    try:
        return date.fromisoformat(found[1]) if found else None
    except ValueError:
        return None


@dataclass(frozen=True)
class Diary:
    """One game's daily deals, whatever their options."""

    tries: dict[date, list[Played]]  # in the order begun

    def is_won(self, day: date) -> bool:
        return any(played.standing.status == "won" for played in self.tries.get(day, ()))

    def streak(self, day: date) -> int:
        """Days in a row, up to this one, whose deal was begun on the day. Not all can be won."""
        length = 0
        while any(_begun_on(played) == day for played in self.tries.get(day, ())):
            length, day = length + 1, day - DAY
        return length

    @property
    def present_streak(self) -> int:
        """It lasts until today is over."""
        return self.streak(today()) or self.streak(today() - DAY)

    def unfinished(self, day: date, game: AnyGame) -> SavedGame | None:
        """The day's latest game with these options, if it can go on."""
        games = (played.entry for played in reversed(self.tries.get(day, ())))
        same = (e for e in games if e.cover and e.cover.summary.variant == game.variant)
        latest = next(same, None)
        return latest if latest and (latest.shelf, latest.state) == ("own", "unfinished") else None

    def result(self, day: date) -> str:
        """A line to paste, which names no card: the day's first win, or else its first try."""
        tries = self.tries.get(day)
        if not tries:
            return ""
        number = next((n for n, played in enumerate(tries) if played.standing.status == "won"), 0)
        entry, cover, standing = tries[number]
        given_up = standing.status == "playing" and len(tries) > 1
        words = _RESULTS["lost" if given_up else standing.status]
        words += f" on try {number + 1}" if number else ""
        if set(cover.assists) - {"known-deal"}:
            words += ", with help"
        parts = [f"{entry.game}, daily {day}: {words}"]
        if standing.score is not None or cover.seconds is not None:
            for_money = cover.stake is not None
            parts.append(score_line(standing.score, for_money, cover.seconds, cover.ply))
        if (streak := self.streak(day)) > 1:
            parts.append(f"{streak} days in a row")
        return " · ".join(parts)


def _begun_on(played: Played) -> date:
    return played.cover.started.astimezone().date()


def read_diary(game: AnyGame) -> Diary:
    tries: dict[date, list[Played]] = defaultdict(list)
    own = [entry for entry in read_games() if entry.cover and entry.cover.game == game.name]
    games = (played for deal in games_by_deal(own) for played in deal)
    for played in sorted(games, key=lambda played: played.cover.started):
        if day := day_of(played.cover.seed):
            tries[day].append(played)
    return Diary(dict(tries))
