"""Klondike's keys and mouse: name the pile to take from, then the pile to put on.

`ExternalBoard` is the same board for a game that is played elsewhere.
"""

from functools import partial

from msgspec import structs

from solitaires.core.cards import FRENCH, Card, Deck
from solitaires.core.parts import Move
from solitaires.games.klondike import assist, stock
from solitaires.games.klondike.external.unknown_cards import is_waiting, placed, until_waiting
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.rules import DRAW, FOUNDATION, after, apply, parts_of, run_from
from solitaires.games.klondike.steps import Line
from solitaires.games.klondike.table import COLUMNS, SUIT, View
from solitaires.play.snapshot import Pointers
from solitaires.tui.boards.base import Board, EndingCard, Host
from solitaires.tui.boards.klondike import selection
from solitaires.tui.boards.klondike.felt import Felt, Layout, Marks, draw_cascade
from solitaires.tui.boards.klondike.selection import SPREAD, STOCK, WASTE, Selection
from solitaires.tui.drawing.canvas import CachedDrawing, Canvas
from solitaires.tui.drawing.cards import Look
from solitaires.tui.keys import Key

_SLIDE = 0.14  # seconds
_MOVES_A_LESSON = 8
_LESSONS = (
    "To move a card, press its column's number, then where it goes. Or click.",
    "e picks up the waste's top card, and f sends a card to its foundation.",
    "Press a number twice, or double-click, and the card finds its own place.",
    "A card marked ▾ is within reach. Click it to draw to it, or pick it with j.",
    "h gives a hint, which sees only what you see.",
    "b brings a card back down from the foundations.",
    "t stops the time. The settings, under the comma, can hide it.",
)
_AFTER_A_LOSS = (("v", "review"), ("u", "undo"), ("R", "retry"), ("n", "new deal"))
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class KlondikeBoard(Board[Klondike, View]):
    confetti = False

    def __init__(self, host: Host[Klondike, View]) -> None:
        super().__init__(host)
        self._held: Selection | None = None
        self._cursor: Selection | None = None  # shown from the first arrow key on
        self._shown = self._before = self.view
        self._warned = False  # that going through the stock uses up a pass
        self._drawing_to: Card | None = None  # the tutor lets such draws through one at a time
        self._felt = CachedDrawing()

    def changed(self, forward: bool) -> None:
        self._before, self._shown, self._held = self._shown, self.view, None
        self._warned = False
        if forward and self._drawing_to in self.view.waste[-1:]:
            self._held, self._drawing_to = Selection(WASTE, self._drawing_to), None
        if self._cursor:
            self._cursor = selection.whole_pile(self.view, self._cursor.pile)
        if forward:
            self.host.begin("slide", _SLIDE)

    @property
    def _run(self) -> Deck:
        return selection.run_at(self.view, self._held) if self._held else ()

    @property
    def _held_in_spread(self) -> Card | None:
        return self._held.card if self._held and self._held.pile == SPREAD else None

    @property
    def _has_spread(self) -> bool:
        """An ending's card takes its place. A lesson cannot do without it."""
        return self.now.pointers is not None or not (
            self.host.stock_hidden() or self.host.has_ended()
        )

    # Keys and the mouse

    def keys(self) -> list[Key]:
        view = self.view
        if view.won:
            return []
        first, *columns = (partial(self._name_pile, pile) for pile in range(COLUMNS))
        left, *arrows = (Key(name, "", partial(self._arrow, name)) for name in _ARROWS)
        finish = bool(assist.finishing_move(view))
        keys = [
            Key("1", "move", first, "Pick up from a column, then put on one; twice: move", "1-7"),
            *(Key(str(number), "", run) for number, run in enumerate(columns, 2)),
            Key("e 0", "", partial(self._name_pile, WASTE), "Pick up the waste's top card"),
            Key(
                "d" if finish else "d space",
                "draw" if view.can_draw else "",
                self._draw,
                "Draw; so does Space",
            ),
            Key(
                "f",
                "send up",
                self._send_up,
                "The held card, or else the lowest, to its foundation",
            ),
            Key("l", "", self._go_through, "Look through the stock"),
            Key("b", "", self._bring_back, "Pick up a card to bring back from the foundations"),
            Key("left", "", left.run, "Move the cursor; Enter picks up and puts down", "←↑↓→"),
            *arrows,
        ]
        if self._has_spread:
            keys.append(Key("j", "", self._pick_in_spread, "Pick up a card within reach"))
        if card := self._held_in_spread:
            keys.insert(0, Key("enter", "draw to it", partial(self._draw_to, card)))
        elif self._cursor:
            keys.append(Key("enter", "", partial(self._choose, self._cursor)))
        if self._held or self._cursor:
            keys.insert(0, Key("escape", "cancel" if self._held else "", self._cancel))
        return keys

    def _draw(self) -> None:
        self._make((DRAW,))

    def _go_through(self) -> None:
        view, draws = self.view, stock.draws_through(self.view)
        if view.passes and not self._warned:
            self._warned = True
            which = "the last pass" if view.last_pass else f"pass {view.redeals + 1}"
            self.host.say(f"That uses up {which}. Do it again to go through the stock.")
        else:
            self._make(draws)

    def _pick_in_spread(self) -> None:
        self._held, self._cursor = selection.next_in_spread(self.view, self._held), None

    def _draw_to(self, card: Card) -> None:
        """It is then held, to be put down."""
        if draws := stock.draws_to(self.view, card):
            self._make(draws, card)
        else:
            self._held = Selection(WASTE, card)

    def _put(self, taken: Selection, run: Deck, pile: int) -> None:
        """A card of the spread is drawn to first, unless it would then be refused."""
        draws = stock.draws_to(self.view, run[0]) if taken.pile == SPREAD else ()
        move = selection.move_to(self.view, run, pile)
        if draws:
            apply(after(self.view, draws), move)
        self._make((*draws, move))

    def _make(self, line: Line, drawing_to: Card | None = None) -> None:
        self._drawing_to = drawing_to
        self.play.move(*line)

    def _name_pile(self, pile: int) -> None:
        self._cursor = None
        self._choose(Selection(pile))

    def _choose(self, chosen: Selection) -> None:
        """Pick up there, or put down there what is held."""
        held, run, self._held = self._held, self._run, None
        if chosen.pile == STOCK:
            self._draw()
        elif chosen == Selection(SPREAD):  # a card not seen yet
            self._go_through()
        elif chosen.pile == SPREAD and chosen.card:
            self._draw_to(chosen.card)
        elif held and held.pile == chosen.pile and chosen.card in (None, run[0]):
            self.play.move(selection.move_anywhere(self.view, run))
        elif held and chosen.pile not in (held.pile, WASTE):
            self._put(held, run, chosen.pile)
        else:
            selection.run_at(self.view, chosen)  # refuses what cannot be picked up
            self._held = chosen

    def _send_up(self) -> None:
        held, run, self._held = self._held, self._run, None
        if held:
            self._put(held, run, FOUNDATION)
        else:
            self.play.move(selection.move_up(self.view))

    def _bring_back(self) -> None:
        self._held = selection.next_to_bring_back(self.view, self._held)

    def _arrow(self, name: str) -> None:
        if card := self._held_in_spread:
            self._held = selection.beside_in_spread(self.view, card, sum(_ARROWS[name]))
        elif self._cursor:
            self._cursor = selection.move_cursor(self.view, self._cursor, *_ARROWS[name])
        else:
            self._cursor = selection.whole_pile(self.view, self._held.pile if self._held else 0)

    def _cancel(self) -> None:
        if not self._held:
            self._cursor = None
        self._held = None

    def click(self, target: object, double: bool) -> None:
        self._cursor = None
        if not isinstance(target, Selection) or self.view.won:
            self._held = None
        elif double and target.pile == SPREAD:  # the first click has drawn to it
            if self._held == Selection(WASTE, target.card):
                self._choose(self._held)
        elif double:
            if target in (self._held, Selection(STOCK)):  # not if the first click made a move
                self._choose(target)
        elif self._held and self._held.pile == target.pile:
            was_held, self._held = self._held == target, None
            if not was_held:
                self._choose(target)
        else:
            self._choose(target)

    def drop(self, source: object, target: object) -> None:
        if not (isinstance(source, Selection) and isinstance(target, Selection)) or self.view.won:
            return
        self._held = self._cursor = None
        if source.pile in (STOCK, target.pile) or source == Selection(SPREAD):
            self._choose(source)  # a slip of the mouse is still a click
            return
        run = selection.run_at(self.view, source)
        self._put(source, run[:1], target.pile)

    @property
    def is_holding(self) -> bool:
        return self._held is not None

    def tip(self) -> str:
        view = self.view
        if view.won:
            return ""
        if self._held:
            return self._held_words(self._run)
        if assist.finishing_move(view):
            return "This game is as good as won. Press a to finish it."
        if self.now.status == "lost":
            return "s can tell you whether this deal could have been won."
        if view.passes and view.waste and not view.stock:
            if view.last_pass:
                return "That was the last pass through the stock. Play on with what you see."
            return f"d turns the waste over, for pass {view.redeals + 2} of {view.passes}."
        if not self.odds_hidden and (chance := self.now.headline) and not chance.value:
            if view.vegas:
                return "No win is left from here, but each card sent up still pays $5."
            return "No win is left from here. u takes a move back, and n deals again."
        if self._cursor:
            return "Enter picks up and puts down. ↑↓ choose part of a run."
        return _LESSONS[self.now.ply // _MOVES_A_LESSON % len(_LESSONS)]

    def _held_words(self, run: Deck) -> str:
        cards = " to ".join(map(FRENCH.show, dict.fromkeys((run[0], run[-1]))))
        piles = sorted(selection.targets(self.view, run))
        keys = [str(pile + 1) if pile < COLUMNS else "f" for pile in piles]
        if card := self._held_in_spread:
            plays = f" Press {', '.join(keys)} to play it." if keys else " It fits nowhere."
            return f"{cards} is {stock.distance_words(self.view, card)}.{plays} ←→ or j: another."
        if not keys:
            return f"Holding {cards}, which fits nowhere. Esc puts it back."
        return f"Holding {cards}: press {', '.join(keys)} or click there. Esc puts it back."

    # Drawing

    def ending_card(self) -> EndingCard:
        return EndingCard(place=0.6) if self.view.won else EndingCard(_AFTER_A_LOSS, shrinks=True)

    def marked_cards(self) -> dict[str, Look]:
        marks, unseen = _lesson_marks(self.now.pointers or Pointers()), self.view.unseen
        return {FRENCH.show(card): look for card, look in marks.looks if card not in unseen}

    def panel_width(self, window_width: int) -> int:
        """Narrower than in other games: seven columns need the room."""
        return min(max(28, window_width * 26 // 100), 44)

    def draw(self, canvas: Canvas) -> None:
        view, marks, slide = self.view, self._marks(canvas), self.host.fraction("slide")
        before, has_spread = self._before if slide < 1 else None, self._has_spread
        has_keys = self.now.kind != "replay" and not is_waiting(self.now.view)

        def draw_felt(canvas: Canvas) -> None:
            Felt(canvas.fill("felt"), view, marks, has_spread, has_keys).draw(before, slide)

        key = (view, structs.replace(marks, cursor=None), slide, has_spread, has_keys)
        self._felt.draw(canvas, key, draw_felt)
        if marks.cursor:
            Felt(canvas, view, marks, has_spread).draw_cursor()
        if view.won:
            draw_cascade(canvas, Layout.of(canvas), self.host.fraction("win"))

    def _marks(self, canvas: Canvas) -> Marks:
        view = self.view
        if (pointers := self.now.pointers) and pointers != Pointers():
            return _lesson_marks(pointers)
        if self.now.kind == "replay" or view.won:
            return Marks()
        chosen, x, y = self.host.dragging() or (None, 0, 0)
        if isinstance(chosen, Selection) and chosen.card in selection.playable(view, chosen.pile):
            run = selection.run_at(view, chosen)
            targets = selection.targets(view, run[:1])
            return Marks(run, targets, carried_to=canvas.local(x, y), is_held=True)
        card = chosen.card if isinstance(chosen, Selection) and chosen.pile == SPREAD else None
        if card and card in stock.within_reach(view):
            return Marks((card,), selection.targets(view, (card,)), is_held=True)
        if not self._held and (hint := self.now.hint):
            return _hint_marks(view, hint[0].moves)
        return Marks(self._run, selection.targets(view, self._run), self._cursor, is_held=True)


def _hint_marks(view: View, moves: tuple[Move, ...]) -> Marks:
    """The first card to move and its place, with the stock if draws come before it."""
    stock = {STOCK} if moves[0] == DRAW else set()
    move = next((move for move in moves if move != DRAW), None)
    if move is None:
        return Marks(targets=stock)
    card, pile = parts_of(move)
    run = (card,) if view.column_of(card) is None else run_from(view, card)
    return Marks(run, stock | {pile + SUIT[card] * (pile == FOUNDATION)})


def _lesson_marks(pointers: Pointers) -> Marks:
    """The cards of each step, with a sign where the first goes. A card of both is only lit."""
    moved: dict[Card, Look] = {}
    signs = []
    sides: dict[Look, Line] = {"bad": pointers.played, "good": pointers.better}
    for look, line in sides.items():
        if moves := [parts_of(move) for move in line if move != DRAW]:
            moved |= {card: "lit" if card in moved else look for card, _ in moves}
            card, pile = moves[0]
            signs.append((pile + SUIT[card] * (pile == FOUNDATION), look, f"{FRENCH.show(card)}▾"))
        elif line:
            signs.append((STOCK, look, " draw"))
    named: dict[Card, Look] = dict.fromkeys(pointers.named, "lit")
    return Marks(looks=tuple((named | moved).items()), signs=tuple(signs))


class ExternalBoard(KlondikeBoard):
    """It shows cards while they are typed."""

    typed: Deck = ()  # a card, or UNSEEN, for each place that waits for one

    @property
    def view(self) -> View:
        return placed(self.now.view, self.typed) if self.typed else self.now.view

    def tip(self) -> str:
        if self._held:
            return self._held_words(self._run)
        return "Enter picks up and puts down. Esc goes back to the hint." if self._cursor else ""

    def _make(self, line: Line, drawing_to: Card | None = None) -> None:
        super()._make(until_waiting(self.view, line), drawing_to)

    def ending_card(self) -> EndingCard:
        return super().ending_card()._replace(presses=(("u", "undo"), ("n", "new game")))

    def _marks(self, canvas: Canvas) -> Marks:
        if is_waiting(self.now.view):
            return Marks()
        if self._cursor and not self._held:  # the hint is always there, and would hide it
            return Marks(cursor=self._cursor)
        return super()._marks(canvas)
