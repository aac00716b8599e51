"""RACK-O: the opponents across the table, your rack, and the two piles beside it."""

from functools import partial

from solitaires.core.errors import InputError
from solitaires.games.racko.game import Racko
from solitaires.games.racko.rack import SLOTS, ascending_start, cards_away, placed
from solitaires.games.racko.rules import KEEPS, TAKES, slot_of
from solitaires.games.racko.view import View
from solitaires.games.racko.words import choice_words, result_words
from solitaires.tui.boards.base import Board, Stage
from solitaires.tui.boards.racko.odds import draw_rack_odds, figure_text
from solitaires.tui.boards.racko.piles import DISCARDS, STOCK, draw_piles
from solitaires.tui.boards.racko.rack import SLOT_KEYS, Strip, draw_strips, keeper_strips, slot_area
from solitaires.tui.boards.racko.seats import (
    STANDING_ROWS,
    Place,
    draw_lying,
    draw_slot_numbers,
    draw_standing,
)
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key

_LEAST_RACK = SLOTS + 2  # rows, with the name plate and the tray's lip
_LEAST_FOR_STANDING = 73  # columns, for three opponents' racks side by side
_KEY_WIDTH = 4
_LESSONS = (  # one a round, in the first deal
    "Make it rise from slot 1.",
    "↑↓ or the mouse try a slot.",
    "◂ marks a break in order.",
    "k shows the cards to keep.",
    "Everyone sees what you take.",
    "h ranks your choices.",
)


class RackoBoard(Board[Racko, View]):
    def __init__(self, stage: Stage[Racko, View]) -> None:
        super().__init__(stage)
        self._cursor: object = None  # a slot or a pile
        self._show_keepers = False

    def changed(self, forward: bool) -> None:
        # Without a cursor, an Enter that was meant to hurry the bots plays nothing.
        self._cursor = None
        if forward and self.view.ending and self.view.ending.winner == self.view.seat:
            self.stage.begin("win", 1.5)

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
        if not (self.now.live and self.view.my_turn):
            return None
        if self._cursor is None and (hint := self.now.hint):
            slot = slot_of(hint[0].moves[0])
            return self._pile if slot is None else slot
        return self._cursor

    # Keys and the mouse

    def keys(self) -> list[Key]:
        view = self.view
        if view.ending:
            return [] if view.game_over else [Key("space", "next deal", self.play.step)]
        verb, other = ("keep", "discard") if view.holding else ("take", "draw")
        first, *others = (partial(self._act, slot) for slot in range(SLOTS))
        keys = [
            Key("1", verb, first, "Put the face-up or drawn card in slot 1 to 10", "1-0"),
            *(Key(name, "", act) for name, act in zip(SLOT_KEYS[1:], others, strict=True)),
            Key("d", other, partial(self._act, self._pile), "Draw blind; then, discard that card"),
            Key("up", "try", partial(self._step, 1), "Preview the card in each slot", "↑↓"),
            Key("down", "", partial(self._step, -1)),
            Key("left right", "", self._cross, "Between the rack and the piles", "←→"),
            Key("k", "keepers", self._toggle_keepers, "Show or hide the cards worth keeping"),
        ]
        if self._cursor is not None:
            keys.append(Key("enter", "", partial(self._act, self._cursor), "Play the preview"))
            keys.append(Key("escape", "", partial(self.hover, None)))
        return keys

    def _act(self, place: object) -> None:
        view = self.view
        if isinstance(place, int):
            self.play.move((KEEPS if view.holding else TAKES)[place])
        elif place == self._pile:
            self.play.move("discard" if view.holding else "draw")
        else:
            self.stage.say(f"Now click the slot for the {self._offered}, or drag it there.")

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

    def tip(self) -> str:
        view, slot = self.view, self._cursor
        if view.ending:
            return f"{result_words(view)} Enter deals{' again' if view.game_over else ''}."
        if not view.my_turn:
            return f"{self.now.narration or 'The bots begin'}. Space hurries them."
        if isinstance(slot, int):
            return self._preview_words(slot)
        if view.holding:
            return f"1 to 0 keep the {view.drawn} in that slot, d discards it."
        if view.rules.run_rule and ascending_start(view.rack) == SLOTS:
            return "The rack rises, but it also needs a run of three numbers."
        keys = f"1 to 0 take the {view.face_up}, d draws."
        learning = not view.deal and view.round <= len(_LESSONS)
        return f"{keys} {_LESSONS[view.round - 1]}" if learning else keys

    def _preview_words(self, slot: int) -> str:
        view = self.view
        words = f"Enter: {choice_words(view, TAKES[slot])}"
        if self.odds_hidden:
            return f"{words}."
        away = cards_away(placed(view.rack, slot, view.drawn or view.face_up), view.rules)
        if not away:
            return f"{words}, and go out!"
        same = away == view.cards_away
        return f"{words}. Cards away: {'still' if same else f'{view.cards_away} →'} {away}."

    # Drawing

    def draw_figures(self, sheet: Sheet) -> None:
        draw_rack_odds(sheet, self.view, self.figures)

    def folded_odds(self) -> str:
        if self.view.ending:
            return super().folded_odds()
        text = partial(figure_text, self.figures)
        return f"Out first {text('win')} · draw helps {text('improve')} · out now {text('go_out')}"

    def draw(self, canvas: Canvas) -> None:
        figures = {} if self.odds_hidden else self.figures
        seats = [Place(self.view, n, seat.bot, figures) for n, seat in enumerate(self.now.seats)]
        me, *others = seats[self.view.seat :] + seats[: self.view.seat]
        margin = 1 if canvas.width < 80 else 3
        area = canvas.centred(min(canvas.width - 2 * margin, 120), min(canvas.height, 56))
        sheet = Sheet(area)
        self._draw_opponents(sheet, others)
        near = sheet.take(sheet.room - (sheet.room > _LEAST_RACK + 1))
        piles = min(max(near.width // 6, 11), 17)
        self._draw_rack(near.part(0, 0, near.width - piles - margin, near.height), me)
        draw_piles(near.part(near.width - piles, 0, piles, near.height), self.view, self._chosen)

    def _draw_opponents(self, sheet: Sheet, seats: list[Place]) -> None:
        spare = sheet.room - _LEAST_RACK
        if spare >= STANDING_ROWS + 2 and sheet.width >= _LEAST_FOR_STANDING:
            sheet.take(1)
            width = (sheet.width - 4) // 3
            row = sheet.take(STANDING_ROWS).centred(len(seats) * (width + 2) - 2, STANDING_ROWS)
            for index, seat in enumerate(seats):
                draw_standing(row.part(index * (width + 2), 0, width, STANDING_ROWS), seat)
        else:
            rows = min(spare // len(seats), 2)
            draw_slot_numbers(sheet.take(spare > rows * len(seats)))
            for seat in seats:
                draw_lying(sheet.take(rows), seat)
        sheet.take(sheet.room > _LEAST_RACK)

    def _draw_rack(self, canvas: Canvas, me: Place) -> None:
        pitch = min((canvas.height - 2) // SLOTS, 3)
        height = min(canvas.height - 2, SLOTS * pitch + 2)
        canvas = canvas.centred(canvas.width, height + 2)
        canvas.spans(0, 0, [me.name, (" ", "dim"), *me.tally])
        tray = canvas.part(0, 1, canvas.width, height + 1).fill("shade")
        strips, chosen = self._strips(me), self._chosen
        cards = tray.part(_KEY_WIDTH, 0, tray.width - _KEY_WIDTH - 1, height)
        draw_strips(cards, strips, self.view.rules.top, self._offered)
        for slot, key in enumerate(SLOT_KEYS):
            row = slot_area(tray.part(0, 0, tray.width, height), slot).spot(slot)
            ink = "accent bold" if self.view.my_turn else "dim"
            row.text(1, (pitch - 1) // 2, f"{key}{' ▸' * (slot == chosen)}", ink)
        tray.text(_KEY_WIDTH, height, "low", "dim")
        tray.line(height, "high ", "dim", "right")
        tray.text(_KEY_WIDTH + cards.width // 2, height, *me.closeness, align="centre")

    def _strips(self, me: Place) -> list[Strip]:
        view, slot = self.view, self._chosen
        keepers = self._show_keepers and not view.ending
        strips = keeper_strips(view.rack, view.gaps) if keepers else me.strips
        if isinstance(slot, int):
            strips[slot] = Strip(self._offered, "lit", leaving=view.rack[slot])
        return strips
