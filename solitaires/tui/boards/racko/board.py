"""RACK-O's table: its keys, the mouse, and what it tells a newcomer."""

from functools import partial

from solitaires.core.errors import InputError
from solitaires.core.text import counted
from solitaires.games.racko.game import Racko
from solitaires.games.racko.placement import Placement
from solitaires.games.racko.rack import SLOTS, ascending_start, cards_away, placed
from solitaires.games.racko.rules import KEEPS, TAKES, slot_of
from solitaires.games.racko.view import View
from solitaires.play.snapshot import Pointers
from solitaires.present.games.racko import figure_text
from solitaires.tui.boards.base import Board, EndingCard, Host
from solitaires.tui.boards.racko.felt import DISCARDS, STOCK, Felt
from solitaires.tui.boards.racko.racks import Overlays
from solitaires.tui.drawing.canvas import CachedDrawing, Canvas
from solitaires.tui.drawing.cards import Look
from solitaires.tui.keys import Key

_SLOT_KEYS = "1234567890"


class RackoBoard(Board[Racko, View]):
    def __init__(self, host: Host[Racko, View]) -> None:
        super().__init__(host)
        self._cursor: object = None  # a slot or a pile
        self._show_keepers = self._show_scores = False
        self._felt = CachedDrawing()

    def changed(self, forward: bool) -> None:
        # Without a cursor, an Enter that was meant to hurry the bots plays nothing.
        self._cursor, self._show_scores = None, False
        if forward and self.view.ending and self.view.ending.winner == self.view.seat:
            self.host.begin("win", 1.5)

    @property
    def _offered(self) -> int | None:
        """The card that a slot key would play."""
        return (self.view.drawn or self.view.face_up) if self.view.my_turn else None

    @property
    def _pile(self) -> str:
        """Where to click instead of placing that card."""
        return DISCARDS if self.view.holding else STOCK

    @property
    def _chosen(self) -> object:
        """What is previewed: the cursor's place, or else the hint's."""
        if self.now.kind == "replay" or not self.view.my_turn:
            return None
        if self._cursor is None and (hint := self.now.hint):
            return self._place_of(hint[0].moves[0])
        return self._cursor

    def _place_of(self, move: str) -> object:
        slot = slot_of(move)
        return self._pile if slot is None else slot

    # Keys and the mouse

    def keys(self) -> list[Key]:
        view = self.view
        if view.ending:
            return [] if view.game_over else [Key("space", "next deal", self.play.step)]
        verb, other = ("keep", "discard") if view.holding else ("take", "draw")
        first, *others = (partial(self._act, slot) for slot in range(SLOTS))
        keys = [
            Key("1", verb, first, "Put the card in slot 1 to 10", "1-9 0"),
            *(Key(name, "", act) for name, act in zip(_SLOT_KEYS[1:], others, strict=True)),
            Key("d", other, partial(self._act, self._pile), "Draw blind, then discard"),
            Key("right", "", partial(self._step, 1), "Try the card in each slot", "←→"),
            Key("left", "", partial(self._step, -1)),
            Key("up down", "", self._cross, "Between the rack and the piles", "↑↓"),
            Key("k", "what to keep", self._toggle_keepers, "Show the cards worth keeping"),
        ]
        if not view.rules.single:
            keys.append(Key("s", "", self._toggle_scores, "Show the score sheet"))
        if self._cursor is not None:
            play = partial(self._act, self._cursor)
            keys.append(Key("enter", "", play, "Play what you are trying"))
            keys.append(Key("escape", "", partial(self.hover, None)))
        return keys

    def _act(self, place: object) -> None:
        view = self.view
        if isinstance(place, int):
            self.play.move((KEEPS if view.holding else TAKES)[place])
        elif place == self._pile:
            self.play.move("discard" if view.holding else "draw")
        else:
            self.host.say(f"Now click the slot for the {self._offered}, or drag it there.")

    def _step(self, slots: int) -> None:
        if isinstance(self._cursor, int):
            self._cursor = (self._cursor + slots) % SLOTS
        else:
            self._cursor = ((self._offered or 1) - 1) * SLOTS // self.view.rules.top

    def _cross(self) -> None:
        if self._cursor == self._pile:
            self._step(0)
        else:
            self._cursor = self._pile

    def _toggle_keepers(self) -> None:
        self._show_keepers = not self._show_keepers

    def _toggle_scores(self) -> None:
        self._show_scores = not self._show_scores

    def hover(self, target: object) -> None:
        self._cursor = target if isinstance(target, int) or target == self._pile else None

    def click(self, target: object, double: bool) -> None:
        if self.view.ending:
            if target == STOCK:
                self.play.step()
        elif target is not None and not double:
            self._act(target)

    def drop(self, source: object, target: object) -> None:
        if self.view.ending:
            return
        if isinstance(source, int):
            raise InputError("cards never move within the rack; put a new card in that slot")
        if source != self._pile:
            self._act(target)
        elif source == STOCK:
            self._act(STOCK)
        else:
            raise InputError(f"you drew blind, so the {self.view.face_up} is no longer on offer")

    @property
    def is_holding(self) -> bool:
        return self._cursor is not None

    def tip(self) -> str:
        view, slot = self.view, self._cursor
        if view.game_over:
            return f"Enter starts a new {'deal' if view.rules.single else 'match'}."
        if view.ending:
            return "Space starts the next deal. The marked cards rise from slot 1, and score."
        if not view.my_turn:
            return "The bots are playing. Space hurries them."
        if isinstance(slot, int):
            return self._preview_words(slot)
        if slot is not None:
            return f"Enter discards the {view.drawn}." if view.drawn else "Enter draws blind."
        if self._show_scores:
            return "s puts the score sheet away."
        if view.holding:
            return f"Keep the {view.drawn} with a slot's key (0 for 10); d discards it."
        if view.rules.run_rule and ascending_start(view.rack) == SLOTS:
            return "Your rack rises, but it still needs a run of three."
        if view.deal and view.round == 1:
            return f"A slot's key takes the {view.face_up}, d draws, s shows the scores."
        return f"Take the {view.face_up} with a slot's key (0 for 10), or draw with d."

    def _preview_words(self, slot: int) -> str:
        view = self.view
        card = view.drawn or view.face_up
        words = f"Enter puts {card} in place of {view.rack[slot]}"
        if self.odds_hidden:
            return f"{words}."
        if away := cards_away(placed(view.rack, slot, card), view.rules):
            still = "still " if away == view.cards_away else ""
            return f"{words}: {still}{counted(away, 'card')} to change."
        return f"{words}, and you go out!"

    # Drawing

    @property
    def _overlays(self) -> Overlays:
        pointers = self.now.pointers or Pointers()
        sides: dict[Look, tuple[str, ...]] = {"bad": pointers.played, "good": pointers.better}
        moves = tuple((self._place_of(line[0]), look) for look, line in sides.items() if line)
        named = frozenset(map(int, pointers.named))
        kept = Placement(self.view, pointers.better[0]).kept if pointers.better else None
        slot = slot_of(pointers.played[0]) if pointers.played else None
        thrown = None if slot is None else self.view.rack[slot]
        return Overlays(
            self._chosen, self._show_keepers, self._show_scores, moves, named, kept, thrown
        )

    def marked_cards(self) -> dict[str, Look]:
        overlays = self._overlays
        return {str(card): overlays.look(card) for card in overlays.named}

    def draw(self, canvas: Canvas) -> None:
        overlays = self._overlays
        view, figures = self.view, {} if self.odds_hidden else self.figures
        away = tuple(figure_text(figures, f"away_{seat}") for seat in range(len(view.scores)))
        self._felt.draw(
            canvas,
            (view, view.names, view.score_sheet, away, overlays),
            lambda felt: Felt(felt.fill("felt"), view, away, overlays).draw(),
        )

    def ending_card(self) -> EndingCard:
        again = ("enter", "new deal" if self.view.rules.single else "new match")
        go_on = again if self.view.game_over else ("space", "next deal")
        return EndingCard((go_on, ("v", "review")), place=0.5)
