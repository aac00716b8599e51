"""The tally of a sitting's games of frustration."""

from gmpy2 import mpq

from solitaires.games.frustration.game import Frustration
from solitaires.games.frustration.table import View
from solitaires.play.snapshot import Snapshot
from solitaires.tui.drawing.sheet import Sheet


class Run:
    def __init__(self) -> None:
        self._deal = 0
        self._finished = self._won = self._furthest = 0
        self._counted = False

    def note(self, now: Snapshot[Frustration, View]) -> None:
        """Each deal counts once, as it first ends; one that is left unfinished does not."""
        if now.deals != self._deal:
            self._deal, self._counted = now.deals, False
        view = now.view
        reached = view.matches[0] if view.matches else len(view.turned)
        self._furthest = max(self._furthest, reached)
        if now.status != "playing" and not self._counted:
            self._counted = True
            self._finished += 1
            self._won += now.status == "won"

    def draw(self, sheet: Sheet, chance: mpq | None) -> None:
        if not self._finished:
            return
        sheet.heading("Since you sat down")
        sheet.row("games won", f"{self._won:,} of {self._finished:,}", "text")
        if chance is not None:
            expected = float(self._finished * chance)
            sheet.row(
                "wins expected", "<0.01" if 0 < expected < 0.01 else f"{expected:,.2f}", "text"
            )
        sheet.row("furthest card", f"{self._furthest:,}", "text")
