"""RACK-O's seats: who sits there, and what the whole table knows of an opponent's rack."""

from dataclasses import dataclass

from solitaires.core.figures import Figures
from solitaires.games.racko.rack import SLOTS, ascending_start
from solitaires.games.racko.view import View
from solitaires.games.racko.words import turn_words
from solitaires.tui.boards.racko.odds import figure_text
from solitaires.tui.boards.racko.rack import Strip, draw_strips
from solitaires.tui.drawing.canvas import Align, Canvas, Span, clipped
from solitaires.tui.drawing.cards import paper

STANDING_ROWS = SLOTS + 3
_BLIND = "drawn blind"
_NAME_WIDTH, _CLOSENESS_WIDTH, _ASIDE_WIDTH = 8, 11, 19


@dataclass(frozen=True)
class Place:
    view: View
    number: int
    level: str  # empty for a person
    figures: Figures  # empty while the odds are hidden

    @property
    def to_play(self) -> bool:
        return not self.view.ending and self.view.mover == self.number

    @property
    def went_out(self) -> bool:
        return self.view.ending is not None and self.view.ending.winner == self.number

    @property
    def name(self) -> Span:
        mark = "▸" if self.to_play else "★" if self.went_out else " "
        return (
            f"{mark} {self.view.names[self.number]}",
            "text bold" if mark == " " else "accent bold",
        )

    @property
    def score(self) -> str:
        return "" if self.view.rules.single else f"{self.view.scores[self.number]} pts"

    @property
    def gain(self) -> str:
        return f"+{self.view.ending.points[self.number]}" if self.view.ending else ""

    @property
    def tally(self) -> list[Span]:
        return [
            (f"{self.gain} ", "good bold"),
            (f"{'→ ' * bool(self.gain and self.score)}{self.score}", "dim"),
        ]

    @property
    def closeness(self) -> Span:
        if self.went_out:
            return "RACK-O!", "accent bold"
        if self.view.ending:
            return f"{self.view.all_away[self.number]} away", "text bold"
        name = "cards_away" if self.number == self.view.seat else f"away_{self.number}"
        return f"{figure_text(self.figures, name)} away" if self.figures else "", "text bold"

    @property
    def doing(self) -> Span:
        """This seat's latest turn, bright until the next one is over."""
        view = self.view
        if self.to_play and view.holding:
            return "drew blind…", "accent"
        latest = view.turns[-view.rules.players :]
        turn = next((turn for turn in latest if turn.seat == self.number), None)
        if turn is None:
            return "", "dim"
        words = turn_words(turn)
        return words, "accent" if turn is view.last_turn else "dim"

    @property
    def strips(self) -> list[Strip]:
        """Face up once the deal is over, with the cards that scored marked."""
        view = self.view
        if view.ending:
            rack = view.ending.racks[self.number]
            scored = ascending_start(rack)
            return [Strip(c, "good" if s < scored else "plain") for s, c in enumerate(rack)]
        turn = view.last_turn
        changed = turn.slot if turn and turn.seat == self.number else None
        return [
            Strip(
                view.rack[index] if self.number == view.seat else slot.card,
                "lit" if index == changed and self.number != view.seat else "plain",
                _BLIND * (slot.came == "drawn" and self.number != view.seat),
            )
            for index, slot in enumerate(view.slots[self.number])
        ]


def draw_standing(canvas: Canvas, seat: Place) -> None:
    """An opponent's whole rack, under a name plate."""
    canvas.spans(0, 0, [seat.name, (f" {seat.level}" * (not seat.gain), "dim")])
    canvas.spans(canvas.width, 0, seat.tally, "right")
    tray = canvas.part(0, 1, canvas.width, SLOTS + 1).fill("shade")
    draw_strips(tray.part(2, 0, tray.width - 3, SLOTS), seat.strips, seat.view.rules.top)
    for slot in range(SLOTS):
        tray.text(0, SLOTS - 1 - slot, f"{slot + 1:2}", "dim")
    tray.line(SLOTS, *seat.closeness, "centre")
    _draw_doing(canvas.part(0, SLOTS + 2, canvas.width, 1), seat, "centre")


def _draw_doing(canvas: Canvas, seat: Place, align: Align) -> None:
    words, ink = seat.doing
    canvas.line(0, words if len(words) <= canvas.width else words.replace(" slot", ""), ink, align)


def _chip_area(canvas: Canvas, slot: int) -> Canvas:
    pitch = min(max((canvas.width - _NAME_WIDTH - _ASIDE_WIDTH) // SLOTS, 3), 5)
    return canvas.part(_NAME_WIDTH + slot * pitch, 0, pitch - 1, 1)


def draw_slot_numbers(canvas: Canvas) -> None:
    """A heading for the rows of `draw_lying`."""
    canvas.text(2, 0, "slot", "dim")
    for slot in range(SLOTS):
        _chip_area(canvas, slot).line(0, f"{slot + 1:2}", "dim", "centre")


def draw_lying(canvas: Canvas, seat: Place) -> None:
    """An opponent's rack as a row, front first; a second row tells of the latest turn."""
    name, ink = seat.name
    canvas.text(0, 0, clipped(name, _NAME_WIDTH), ink)
    for slot, strip in enumerate(seat.strips):
        _draw_chip(_chip_area(canvas, slot), strip)
    canvas.line(0, *seat.closeness, "right")
    if canvas.height == 1:
        canvas.text(
            canvas.width - _CLOSENESS_WIDTH, 0, seat.score or seat.gain, "dim", None, "right"
        )
        return
    canvas.spans(canvas.width, 1, seat.tally, "right")
    if seat.went_out or not seat.gain:
        room = canvas.width - _NAME_WIDTH - sum(len(text) for text, _ in seat.tally)
        _draw_doing(canvas.part(_NAME_WIDTH, 1, room, 1), seat, "left")


def _draw_chip(canvas: Canvas, strip: Strip) -> None:
    if strip.card is not None:
        canvas.fill(paper(strip.look)).line(0, f"{strip.card:2}", "black bold", "centre")
    elif strip.note:
        canvas.fill("paper_lit" if strip.look == "lit" else "back")
        canvas.line(0, "??", "black bold" if strip.look == "lit" else "paper bold", "centre")
    else:
        canvas.fill("back", "░", "back_ink")
