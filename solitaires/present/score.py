"""Score, time, moves, the Vegas balance and a daily deal's result, in words."""

from datetime import date

from solitaires.core.numbers import dollars
from solitaires.core.text import counted
from solitaires.play.session import Session
from solitaires.play.settings import Settings
from solitaires.play.stored.ledger import DailyResults, ledger
from solitaires.play.stored.library import read_entry

_DAILY_RESULTS = {"won": "won", "lost": "not won", "done": "done", "playing": "unfinished"}
_BALANCE_NOTES = {
    "open": "",
    "frozen": " · frozen, as you have seen ahead",
    "practice": " · this deal is only practice",
}


def time_text(seconds: float) -> str:
    """'6:12', '1:06:12'."""
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


def score_text(score: int, for_money: bool) -> str:
    return dollars(score) if for_money else f"{score:,}"


def score_line(score: int | None, for_money: bool, seconds: float | None, moves: int | None) -> str:
    """'Score 85 · 6:12 · 41 moves', without whatever is None."""
    label = "This deal" if for_money else "Score"  # to tell it from the balance
    parts = [
        "" if score is None else f"{label} {score_text(score, for_money)}",
        "" if seconds is None else time_text(seconds),
        "" if moves is None else counted(moves, "move"),
    ]
    return " · ".join(filter(None, parts))


def line_so_far(session: Session, settings: Settings, timed: bool = True) -> str:
    """As much of the line as the player wants to see. Empty in a game that keeps no score."""
    if not session.game.scorer:
        return ""
    seconds = session.stopwatch.seconds if session.moves else 0
    return score_line(
        None if settings.hide_score else session.score,
        session.for_money,
        seconds if timed and not settings.hide_time else None,
        None if settings.hide_moves else session.ply,
    )


def balance_line(session: Session) -> str:
    """Empty unless the game is for money, and the other games have been read."""
    balance = ledger().balance(session)
    return f"Balance {dollars(balance.dollars)}{_BALANCE_NOTES[balance.state]}" if balance else ""


def daily_line(days: DailyResults, day: date) -> str:
    """A line to paste, which names no card: the day's first win, or else its first try."""
    if not (tries := days.tries.get(day)):
        return ""
    number = next((n for n, row in enumerate(tries) if row.won), 0)
    entry = read_entry(*tries[number].place)
    if (header := entry.header) is None:
        return ""
    result = header.result
    if not tries[number].won and header.unaided and header.unaided.status == "lost":
        result = header.unaided
    given_up = result.status == "playing" and len(tries) > 1
    words = _DAILY_RESULTS["lost" if given_up else result.status]
    words += f" on try {number + 1}" if number else ""
    if set(header.assists) - {"known-deal"}:
        words += ", with help"
    parts = [f"{entry.game}, daily {day}: {words}"]
    if result.score is not None or header.seconds is not None:
        seconds = header.seconds if result.seconds is None else result.seconds
        moves = result.moves or header.ply
        parts.append(score_line(result.score, header.stake is not None, seconds, moves))
    if (streak := days.streak(day)) > 1:
        parts.append(f"{streak} days in a row")
    return " · ".join(parts)
