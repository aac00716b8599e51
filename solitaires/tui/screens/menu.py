"""The menu: every game with its odds, and the way to everything else."""

from functools import lru_cache, partial
from pathlib import Path

from solitaires.core.errors import InputError
from solitaires.core.exact import ExactGame
from solitaires.core.figures import Exact, Number
from solitaires.core.game import AnyGame
from solitaires.core.numbers import number_text, one_in
from solitaires.core.options import Value, changes_of, options_of, values_of
from solitaires.core.shuffle import shuffled
from solitaires.games import GAMES, game_class, make_game
from solitaires.play.deals import fresh_deal, read_typed_deal, seeded_deal
from solitaires.play.stored.library import last_game, latest_unfinished
from solitaires.play.stored.saves import Save, load
from solitaires.tui.drawing.canvas import Canvas, clipped
from solitaires.tui.drawing.cards import draw_card, largest_size
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.shell.widgets import RowList, WidgetScreen, mark_row

_NAME = (
    "▄▀▀▀ ▄▀▀▄ █   █ ▀█▀ ▄▀▀▄ █ █▀▀▄ █▀▀ ▄▀▀▀",
    " ▀▀▄ █  █ █   █  █  █▀▀█ █ █▀█  █▀   ▀▀▄",
    "▀▀▀   ▀▀  ▀▀▀ ▀  ▀  ▀  ▀ ▀ ▀  ▀ ▀▀▀ ▀▀▀ ",
)
_NAME_WIDTH = len(_NAME[0])
_RECENT = 600  # saves looked through for the resume line; the r key looks through all
# A place, its key on the menu, its name there, and what it is for.
PLACES = (
    ("puzzles", "p", "Puzzles", "Find the better move, and mend your own mistakes"),
    ("how to win", "w", "How to win", "Rules that you can follow, and what each is worth"),
    ("library", "l", "Saved games", "Resume, replay, name or share a game"),
    ("record", "y", "Your record", "Your wins, your streak and your luck"),
    ("advise", "h", "Help with my game", "Klondike from another app or a real table"),
    ("lab", "x", "The lab", "Experiments behind every number"),
    ("audit", "a", "Is my app rigged?", "Test another program's shuffle"),
)


class MenuScreen(WidgetScreen):
    has_stock_widgets = False
    about = (
        "Card games with your true chance of winning beside the table. Every move is saved. Each "
        "deal has a seed, a few letters that give the same cards on any computer.",
        "A chance marked ≈ is an estimate; the others are exact. None peeks at a hidden card.",
    )

    def __init__(self) -> None:
        super().__init__()
        self._list: RowList[AnyGame] = RowList(self, self._draw_game, lambda _: self._deal())
        self.widgets = [self._list]
        self._unfinished: tuple[Path, Save] | None = None
        self.program.last_game = self.program.last_game or last_game() or next(iter(GAMES))
        self.came_back()

    @property
    def _game(self) -> AnyGame:
        return self._list.rows[self._list.highlighted or 0]

    def came_back(self) -> None:
        played, self.program.last_game = self.program.last_game, None
        place = list(GAMES).index(played) if played else self._list.highlighted
        self._list.show([self.program.settings.game(name) for name in GAMES], place)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self.read_library, self._look_for_unfinished, self._offer)

    def _offer(self, found: tuple[Path, Save] | None) -> None:
        self._unfinished = found
        self.redraw()

    def _look_for_unfinished(self) -> tuple[Path, Save] | None:
        self.program.wait_for_saves()
        return latest_unfinished(_RECENT)

    def heading(self) -> tuple[str, str, str]:
        return "solitaires", "your true odds, after every move", ""

    def tip(self) -> str:
        real = " With a real deck, press t." * isinstance(self._game, ExactGame)
        return f"Enter deals a game of {self._game.title}.{real}"

    def pinned_keys(self) -> list[Key]:
        return super().pinned_keys()[1:]

    def keys(self) -> list[Key]:
        numbers = [
            Key(str(index + 1), "", partial(self._deal, index), "Play that game", f"1-{len(GAMES)}")
            for index in range(len(GAMES))
        ]
        real = Key("t", "real deck", self._real_deck, "Play with a real deck, typing each card")
        options = Key("e", "options", self._edit_options, "Change the game's options")
        return [
            *self._list.keys("Choose a game"),
            Key("enter space", "play", self._deal, "Play a new deal"),
            *numbers,
            Key("s", "seed", self._ask_seed, "Play a seed or a share code"),
            *([options] if options_of(self._game) else []),
            Key("d", "daily", self._daily, "The daily deal, and its calendar"),
            Key("f", "file", self._ask_cards, "Play typed cards, or a deal from a file"),
            *([real] if isinstance(self._game, ExactGame) else []),
            *self._places(),
        ]

    def _places(self) -> list[Key]:
        return [
            Key("r", "", self._resume, "Resume your last game"),
            *(
                Key(key, "", partial(self.program.visit, place, self._game.name), title)
                for place, key, title, _ in PLACES
            ),
            Key(",", "", self.program.edit_settings, "Settings"),
        ]

    def _deal(self, index: int | None = None) -> None:
        if index is not None:
            self._list.choose(index)
        self.program.start(fresh_deal(self._game))

    def _daily(self) -> None:
        from solitaires.tui.screens.daily import DailyScreen

        self.program.open(DailyScreen(self._game))

    def _real_deck(self) -> None:
        from solitaires.tui.screens.real import RealScreen

        self.program.open(RealScreen(self._game))

    def _resume(self) -> None:
        def resume(found: tuple[Path, Save] | None) -> None:
            if not found:
                raise InputError("no game is unfinished; l lists the saved ones")
            if self.is_active:
                self.program.play(load(found[0]), found[0])

        self.program.wait_for_saves()
        if self.program.resume_unsaved():
            return
        self.read_library(latest_unfinished, lambda found: self.attempt(partial(resume, found)))

    def _ask_seed(self) -> None:
        def accept(text: str) -> None:
            game = self._game
            self.program.start(seeded_deal(game, text) if text.strip() else fresh_deal(game))

        hint = "Any text, or a share code. The same seed always gives the same cards."
        self.ask(f"{self._game.title}: seed", hint, accept)

    def _ask_cards(self) -> None:
        hint = "A file's path, or paste the whole deck in order."
        self.ask(
            f"{self._game.title}: a deal of your own",
            hint,
            lambda text: self.program.start(read_typed_deal(self._game, text)),
        )

    def _edit_options(self) -> None:
        name = self._game.name

        def apply(changes: dict[str, Value]) -> None:
            settings = self.program.settings
            game = make_game(name, values_of(settings.game(name)) | changes)
            self.program.change_settings(games=settings.games | {name: changes_of(game)})

        self.program.edit(f"{self._game.title}: options", self._game, apply)

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        canvas.fill("felt")
        count = len(GAMES)
        pitch = 3 if canvas.height >= 38 else 2 if canvas.height >= 21 else 1
        banner = 11 if canvas.height >= 36 else 5
        rows = banner + count * pitch + 4 + (pitch != 2) + (pitch == 1)
        page = Sheet(canvas.centred(min(canvas.width - 4, 94), rows))
        top = page.take(banner).part(2, 1, page.width - 3, banner - 2 - (banner > 5) * 2)
        _draw_name(top.part(0, (top.height - 2) // 2, _NAME_WIDTH, 3))
        _draw_fan(top.part(_NAME_WIDTH + 2, 0, top.width - _NAME_WIDTH - 2, top.height), self._game)
        self._list.row_height = pitch
        page.take(count * pitch).hit_region(self._list)
        if pitch == 1:
            page.take(1).line(0, self._game.blurb, "dim", "centre")
        page.take(pitch != 2)
        self._draw_places(page.take(4).part(2, 0, page.width - 4, 4))

    def _draw_game(self, canvas: Canvas, game: AnyGame, chosen: bool) -> None:
        mark_row(canvas.fill("felt").part(0, 0, canvas.width, 2), chosen, ("felt", "shade"))
        row = canvas.part(2, 0, canvas.width - 3, 2)
        chance, meaning = ("", "") if self.program.settings.hide_odds else _odds_words(game)
        ink = "accent bold" if chosen else "text bold"
        number = list(GAMES).index(game.name) + 1
        x = row.spans(0, 0, [(f"{number}  ", "accent"), (game.title, ink)])
        row.text(x + 1, 0, clipped(game.variant, row.width - x - len(chance) - 2), "dim")
        row.line(0, chance, ink, "right")
        row.text(3, 1, clipped(game.blurb, row.width - len(meaning) - 4), "dim")
        row.line(1, meaning, "dim", "right")

    def _draw_places(self, canvas: Canvas) -> None:
        resume, *places = self._places()
        if self._unfinished:
            save = self._unfinished[1]
            title = game_class(save.game).title if save.game in GAMES else save.game
            words = clipped(f" {save.name or title}, {save.summary.progress}", canvas.width - 9)
            canvas.spans(0, 0, [("r  ", "accent"), ("Resume", "text bold"), (words, "text")])
            canvas.part(0, 0, canvas.width, 1).hit_region(resume.run)
        width = canvas.width // 3
        for index, key in enumerate(places):
            cell = canvas.part(index % 3 * width, 1 + index // 3, width + 2, 1).hit_region(key.run)
            cell.spans(0, 0, [(f"{key.sign}  ", "accent"), (key.help, "text")])


def _draw_name(canvas: Canvas) -> None:
    if canvas.palette.ascii:
        canvas.text(0, 1, "S O L I T A I R E S", "accent bold")
        return
    for y, row in enumerate(_NAME):
        canvas.text(0, y, row, "accent bold")


def _draw_fan(canvas: Canvas, game: AnyGame) -> None:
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
def _odds_words(game: AnyGame) -> tuple[str, str]:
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
