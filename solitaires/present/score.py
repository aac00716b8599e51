"""Score, time and moves in words."""

from solitaires.core.numbers import dollars
from solitaires.core.text import counted
from solitaires.play.session import Session
from solitaires.play.settings import Settings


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


def final_lines(session: Session, settings: Settings) -> list[str]:
    """For the end of a game. The time bonus is never part of the score."""
    lines = [line_so_far(session, settings)]
    scorer, seconds = session.game.scorer, session.stopwatch.seconds
    if scorer and seconds and session.status == "won" and not settings.hide_score:
        bonus = 0 if settings.hide_time else scorer.time_bonus(int(seconds))
        lines.append(f"Time bonus {bonus:,}" if bonus else "")
    return list(filter(None, lines))
