"""The page of rules to follow, one game at a time."""

from solitaires.games import game_class
from solitaires.present.games.how_to_win import GUIDES, how_to_win
from solitaires.tui.keys import Key
from solitaires.tui.screens.page import PageScreen


class HowToWinScreen(PageScreen):
    def __init__(self, game: str = "") -> None:
        """It opens on this game, if that has rules."""
        self._games = sorted(GUIDES, key=lambda name: name != game)
        super().__init__(lambda: how_to_win(self._games[0]))

    def keys(self) -> list[Key]:
        title = game_class(self._games[1 % len(self._games)]).title
        return [Key("tab left right", title, self._turn, "The other game's rules"), *super().keys()]

    def _turn(self) -> None:
        self._games.append(self._games.pop(0))
        self._view.scroll_home(animate=False)
        self.rewrite()
