"""The running line over a sitting's games of frustration."""

from gmpy2 import mpq

from solitaires.core.numbers import scientific
from solitaires.core.text import counted
from solitaires.games.frustration.game import Frustration
from solitaires.games.frustration.table import View
from solitaires.play.snapshot import Snapshot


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

    def words(self, chance: mpq | None) -> str:
        games = self._finished + (not self._counted)
        parts = [f"game {games:,}", f"furthest {counted(self._furthest, 'card')}"]
        if chance is not None:
            expected = games * chance
            amount = f"{float(expected):.2f}" if not 0 < expected < 0.005 else scientific(expected)
            parts.append(f"{amount} wins expected")
        if self._won:
            parts[0] += f" ({self._won} won)"
        return ", ".join(parts)
