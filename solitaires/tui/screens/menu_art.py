"""What the menu shows besides its choices: the name, a fan of cards, and each game's odds."""

from functools import lru_cache

from solitaires.core.figures import Exact, Number
from solitaires.core.game import AnyGame
from solitaires.core.numbers import number_text, one_in
from solitaires.core.shuffle import shuffled
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import draw_card, largest_size

_NAME = (
    "▄▀▀▀ ▄▀▀▄ █   █ ▀█▀ ▄▀▀▄ █ █▀▀▄ █▀▀ ▄▀▀▀",
    " ▀▀▄ █  █ █   █  █  █▀▀█ █ █▀█  █▀   ▀▀▄",
    "▀▀▀   ▀▀  ▀▀▀ ▀  ▀  ▀  ▀ ▀ ▀  ▀ ▀▀▀ ▀▀▀ ",
)
NAME_WIDTH = len(_NAME[0])


def draw_name(canvas: Canvas) -> None:
    if canvas.palette.ascii:
        canvas.text(0, 1, "S O L I T A I R E S", "accent bold")
        return
    for y, row in enumerate(_NAME):
        canvas.text(0, y, row, "accent bold")


def draw_fan(canvas: Canvas, game: AnyGame) -> None:
    """A few cards of the game's own pack."""
    width, height = largest_size(canvas.width, canvas.height)
    step = width + 1
    cards = _some_cards(game)[: (canvas.width - width) // step + 1]
    for index, card in enumerate(cards):
        x = canvas.width - width - (len(cards) - 1 - index) * step
        draw_card(canvas.part(x, 0, width, height), game.pack, card)


@lru_cache(maxsize=16)
def _some_cards(game: AnyGame) -> tuple[str, ...]:
    return shuffled(game.pack.cards[:60], game.name)[:5]


@lru_cache(maxsize=16)
def odds_words(game: AnyGame) -> tuple[str, str]:
    """The chance before any card is seen, and what it means."""
    if game.headline_name is None:
        return "", "nothing to win"
    figure = game.odds().get(game.headline_name)
    if not isinstance(figure, Number):
        return "", ""
    if isinstance(figure, Exact):
        return f"{number_text(figure)} to win", one_in(figure.ratio).replace(" in ", " deal in ")
    if isinstance(money := game.odds().get(game.money_name or ""), Number):
        return f"{number_text(money)} a deal", "if played well"
    at_best = game.headline_name == game.ceiling_name
    return f"{number_text(figure)} to win", "at the very best" if at_best else "if played well"
