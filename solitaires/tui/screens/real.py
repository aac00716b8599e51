"""An exact game with a real deck: the usual board and panel, and a line to type each card in."""

from functools import partial

from solitaires.core.cards import Deck, Pack
from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.core.notation import read_cards, words_of
from solitaires.core.options import Value, options_of, values_of
from solitaires.games import make_game
from solitaires.play.real_deck import cards_wanted, exact, see, session_after
from solitaires.play.stored.real_decks import keep_cards, kept_session
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.keys import Key
from solitaires.tui.table.typing import Typing, TypingTable


class _Typing(Typing):
    def __init__(self, pack: Pack, count: int, offered: Deck) -> None:
        self._pack = pack
        super().__init__(count, " ".join(map(self._spelt, offered)), offered=True)
        step = len(pack.cards) // 4 + 1  # so that each suit's letter shows
        self.example = ", ".join(map(self._spelt, pack.cards[::step]))

    def _spelt(self, card: str) -> str:
        """So that it begins with no letter that is a key here, as a Spanish court's code might."""
        rank = self._pack.rank_of(card)
        return ((rank.sign if rank.sign.isascii() else rank.code) + card[len(rank.code) :]).lower()

    def read(self, text: str) -> Deck:
        return read_cards(text, self._pack)


class RealScreen(TypingTable):
    about = (
        "Play with a real deck, and type each card as you turn it. The panel gives the odds for "
        "the cards on your desk. In the chance solitaire, type the pile first, and then run its "
        "chains from the first card on.",
        "The game is kept until you finish it or start a new one. It never counts in your record.",
    )

    def __init__(self, game: AnyGame) -> None:
        self.program.wait_for_saves()
        super().__init__(kept_session(game))
        self._kept = self._seen
        self._cards = self._seen  # with any that were undone, which are offered again

    @property
    def _seen(self) -> Deck:
        return exact(self.now.game).seen(self.now.view)

    def on_mount(self) -> None:
        if self.now.ply:
            self.say("This is the game that you left. n starts a new one.")

    def changed(self, forward: bool) -> None:
        game, seen, count = self.now.game, self._seen, cards_wanted(self.controller)
        self._cards = seen + self._cards[len(seen) :]
        offered = self._cards[len(seen) :][:count]
        self.typing = _Typing(game.pack, count, offered) if count else None
        if seen != self._kept:
            self._kept = seen
            keep_cards(self.program.writer, game, seen)
        super().changed(forward)

    def see(self, cards: Deck) -> None:
        see(self.controller, cards)

    def take_paste(self, text: str) -> None:
        """A longer list than is wanted now is taken at once."""
        self.interrupt()
        typing, pack = self.typing, self.now.game.pack
        if typing and not typing.has_begun and len(words_of(text[:1_000], pack)) > typing.count:
            self.attempt(lambda: self.see(typing.read(text)))
        else:
            self.type(f" {text}")

    def _new(self) -> None:
        self._cards = ()
        self.controller.switch_to(session_after(self.now.game, ""))

    def _change_options(self, changes: dict[str, Value]) -> None:
        """The cards so far stay, so options that they do not fit are refused."""
        game = make_game(self.now.game.name, values_of(self.now.game) | changes)
        self.program.wait_for_saves()
        seen, kept = self._seen, kept_session(game)
        session = session_after(game, " ".join(seen), "your cards") if seen else kept
        left = exact(game).seen(kept.view)
        if seen and left != seen[: len(left)]:
            raise InputError(
                "you left another game with those options; set them on the menu to go on with it"
            )
        self._cards = self._kept = ()
        self.controller.switch_to(session)

    def keys(self) -> list[Key]:
        now = self.now
        new = Key("n", "new" * bool(now.ply), self._new, "Forget this game, and start anew")
        keys = [
            Key("u", "undo" * bool(now.ply), self.controller.undo, "Take back the last card"),
            *(key for key in self.odds_keys() if key.sign in ("tab", "w", "/")),
            self.with_confirmation(new) if self.typing else new,
        ]
        if options_of(now.game):
            title = f"{now.game.title}: options"
            edit = partial(self.program.edit, title, now.game, self._change_options)
            keys.append(Key("o", "options", edit, "Change the game's options"))
        return self.typing_keys(self.typing, keys) if self.typing else keys

    # Drawing

    def heading(self) -> tuple[str, str, str]:
        title, _, progress = super().heading()
        return title, " · ".join(filter(None, ["real deck", self.now.game.variant])), progress

    def tip(self) -> str:
        return self.typing.tip() if self.typing else "n starts a new game, and u mends a slip."

    def draw_felt(self, canvas: Canvas) -> None:
        if not self.typing:
            super().draw_felt(canvas)
            return
        rows = 3 if canvas.height >= 30 else 1
        super().draw_felt(canvas.part(0, 0, canvas.width, canvas.height - rows))
        plate = canvas.part(0, canvas.height - rows, canvas.width, rows).fill("accent")
        label = f"Type {exact(self.now.game).next_card(self.now.view)}: "
        if self.typing.has_begun and len(label + self.typing.text) + 3 > canvas.width:
            label = ""
        line = self.typing.line(canvas.width - 2 - len(label))
        plate.spans(1, rows // 2, [(label, "on_accent"), (line, "on_accent bold")])
