"""Help with a game of Klondike in another program or on a real table."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from solitaires.core import storage
from solitaires.core.cards import FRENCH, Deck
from solitaires.core.documents import read_document
from solitaires.core.errors import InputError
from solitaires.core.options import Value, configured, values_of
from solitaires.core.report import Report
from solitaires.core.text import (
    Source,
    counted,
    sentence,
    source_name,
    typed_path,
    user_path,
)
from solitaires.games.klondike.external.game import rules_words
from solitaires.games.klondike.external.unknown_cards import check_new, read_cards
from solitaires.games.klondike.formats.programs import marked_words
from solitaires.games.klondike.game import Klondike
from solitaires.games.klondike.table import COLUMNS, UNSEEN, View
from solitaires.play.session import Session
from solitaires.play.stored.advise_notes import Notes, NotesFile, Options, cards_wanted, read_notes
from solitaires.present.advise import ExternalPresenter, caveat, just_played
from solitaires.render.figures import figure_blocks
from solitaires.tui.boards.base import Actions
from solitaires.tui.boards.klondike.board import ExternalBoard
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.table.panel import draw_headline
from solitaires.tui.table.typing import Typing, TypingTable

_PLAYED_ROWS = 5


class _Typing(Typing):
    def __init__(self, view: View, count: int, text: str, offered: bool) -> None:
        super().__init__(count, text, offered)
        self._view = view
        # Of cards that were drawn together, only the top one has to be named.
        self.may_skip = count > 1 and UNSEEN not in view.tops

    def read(self, text: str) -> Deck:
        cards = read_cards(text)
        check_new(self._view, cards)
        if len(cards) > self.count:
            raise InputError(f"that is {counted(len(cards), 'card')}; type only {self.count}")
        return cards

    @property
    def shown(self) -> Deck:
        """A card, or UNSEEN, for each place."""
        return (self.so_far + (UNSEEN,) * self.count)[: self.count]

    @property
    def title(self) -> str:
        if self.count == COLUMNS:
            return "Type the 7 face-up cards"
        return f"Type the {self.count} new cards" if self.count > 1 else "Type the new card"

    def draw(self, sheet: Sheet) -> None:
        sheet.take(1).line(0, self.title, "text bold")
        plate = sheet.take(3 if sheet.roomy else 1).fill("accent")
        plate.text(1, plate.height // 2, self.line(plate.width - 2), "on_accent bold")
        sheet.note(self._where(), "text")

    def _where(self) -> str:
        if self.count == COLUMNS:
            return "From left to right, as your game dealt them."
        if self.may_skip:
            return "The top card comes last. Type ? for one that you cannot see."
        columns = [up for _, up in self._view.columns]
        if (UNSEEN,) in columns:
            return f"The one that turned up in column {columns.index((UNSEEN,)) + 1}."
        return "The one that is now on top of the waste."


class AdviseScreen(TypingTable):
    about = (
        "Type the cards that you can see in another program or on a real table. Make each move "
        "there and here, and type each card as it turns.",
        "The game is kept until you start a new one. It never counts in your record.",
    )
    board_class, presenter_class = ExternalBoard, ExternalPresenter
    board: ExternalBoard
    typing: _Typing | None

    def __init__(self, game: Klondike | None = None) -> None:
        """`game` has the rules that were asked for. Without it, those of the last game hold."""
        self._file = NotesFile(self.program.writer, partial(self.program.call_later, self._forked))
        kept = self._file.notes
        usual = self.program.settings.game(Klondike.name)
        assert isinstance(usual, Klondike)
        self._next_rules = kept.rules if kept and not game else Options.of(game or usual)
        goes_on = kept and not kept.is_blank and kept.session().status == "playing"
        self._notes = kept if kept and goes_on else Notes(self._next_rules)
        super().__init__(self._notes.session())
        self.board.play = Actions(move=self.controller.act)
        self._draft = self._notes.draft  # for the next position that waits for cards

    def on_mount(self) -> None:
        if self._file.damaged:
            self.say(f"{self._file.path.name} cannot be read; starting a new game", "bad")
        elif not self._notes.is_blank:
            self.say("This is the game that you left. n starts a new one.")

    # The position

    def changed(self, forward: bool) -> None:
        count, undone = cards_wanted(self.controller)
        text = self._draft or " ".join(undone).replace("T", "10").lower()
        self.typing = _Typing(self.now.view, count, text, not self._draft) if count else None
        self._draft = ""
        self.typed()
        super().changed(forward)
        if not count and not self.presenter.ending():
            self.hints.ask()
        if forward and self.now.status == "won":
            self.begin("win", 2.5)

    def typed(self) -> None:
        """Every key is written down, so that leaving loses nothing."""
        typing = self.typing
        self.board.typed = typing.shown if typing else ()
        draft = typing.text if typing and typing.has_begun else ""
        if (notes := self._notes.following(self.controller, draft)) != self._notes:
            self._keep(notes)

    def _keep(self, notes: Notes) -> None:
        self._notes = notes
        self._file.keep(notes)

    def _forked(self, path: Path) -> None:
        words = f"Another copy has typed a game, so this one is kept as {path.name}."
        self.say(f"{words} To come back to it later, press p and type that name.")

    def see(self, cards: Deck) -> None:
        self._notes.see(self.controller, cards)

    def _open(self, notes: Notes, session: Session) -> None:
        self._keep(notes)
        self._next_rules, self._draft = notes.rules, notes.draft
        self.controller.switch_to(session)

    def _new(self) -> None:
        notes = Notes(self._next_rules)
        self._open(notes, notes.session())

    def _change_rules(self, changes: dict[str, Value]) -> None:
        rules = configured(Options, "klondike", values_of(self._notes.rules) | changes)
        notes = replace(self._notes, rules=rules)
        try:
            session = notes.session()
        except InputError as error:
            raise InputError(f"this game does not fit those rules: {error}") from error
        self._open(notes, session)

    def _read(self, text: str) -> None:
        """A whole position, or the file that holds one."""
        path, source = typed_path(text), Source()
        has_cards = any(card for _, card in marked_words(text[:10_000])) or path[:100].isdigit()
        is_file = os.path.isfile(user_path(path))  # noqa: PTH113 - never raises
        own = self._file.path.parent / user_path(path)
        kept = read_notes(storage.read(own)) if own.match("advise*.json") else None
        if not kept and (is_file or not (has_cards or path in ("", "-")) or _is_path(path)):
            source = Source(source_name(path))
            text = read_document(path, FRENCH, source)
        notes = kept or Notes(self._notes.rules, text or " ")
        session = notes.session(source)

        def take() -> None:
            self._open(notes, session)
            if source.choices:
                self.say(" ".join(f"{sentence(choice)}." for choice in source.choices))

        if self._notes.opening or self._notes.moves:
            self.confirm("Leave this game for the one that you pasted?", take)
        else:
            take()

    def take_paste(self, text: str) -> None:
        self.interrupt()
        with suppress(InputError):
            if self.typing and 0 < len(read_cards(text[:1_000])) <= self.typing.count:
                self.type(f" {text}")
                return
        self.attempt(partial(self._read, text))

    def _ask_position(self) -> None:
        hint = "A file's path, or paste a deal or a position with ?? for each unseen card."
        self.ask("A game from another program", hint, self._read)

    # Keys and the mouse

    def keys(self) -> list[Key]:
        typing = self.typing
        if typing is None:
            play = self.hints.keys()[:1] if not self.board.tip() else []
            play = [replace(key, label="play the hint", help="Play the hint") for key in play]
            why = Key("w", "", lambda: self.program.show(self._basis), "What the odds assume")
            return [*play, *self.board.keys(), *self._shared_keys(), why]
        return self.typing_keys(typing, self._shared_keys())

    def _shared_keys(self) -> list[Key]:
        now, controller = self.now, self.controller
        at_start = not (now.ply or self._notes.opening)
        edit = partial(self.program.edit, "Your game's rules", self._notes.rules)
        new = Key("n", "" if at_start else "new", self._new, "Forget this game, and start anew")
        return [
            Key("u", "undo" if now.ply else "", controller.undo, "Undo a move or a typed card"),
            Key("r", "redo" if now.ply < controller.last_ply else "", controller.redo, "Redo"),
            new if now.status == "won" else self.with_confirmation(new),
            Key("o", "rules", lambda: edit(self._change_rules), "Set the draw, passes and Vegas"),
            Key("p", "paste a game" * at_start, self._ask_position, "Read a position or a file"),
        ]

    @property
    def takes_the_mouse(self) -> bool:
        return not self.typing

    # Drawing

    def heading(self) -> tuple[str, str, str]:
        game = self.board.game
        return "Your Klondike", rules_words(game), game.progress(self.now.view)

    def tip(self) -> str:
        if self.typing:
            return self.typing.tip()
        if self.board.tip() or self.presenter.ending():
            return self.board.tip()
        return self.hints.words() if self.hints.showing else self.presenter.game.no_hint()

    def folded_line(self) -> str:
        typing = self.typing
        return f"{typing.title}: {typing.line(32)}" if typing else super().folded_line()

    def panel_key(self) -> object:
        return super().panel_key(), self.typing and self.typing.text

    def draw_panel(self, sheet: Sheet) -> None:
        top = Sheet(sheet.take(sheet.room - _PLAYED_ROWS), sheet.roomy)
        if self.typing:
            self.typing.draw(top)
        else:
            draw_headline(top, self.presenter.headline())
            top.note(caveat(self.now.view))
        if self.hints.showing:
            self.hints.draw(top)
        if played := just_played(self.controller):
            foot = Sheet(sheet.take(_PLAYED_ROWS))
            foot.heading("Just played")
            foot.note(played, "text")

    def _basis(self) -> Report:
        return Report("What the odds assume", figure_blocks(self.now.game, self.now.figures))


def _is_path(text: str) -> bool:
    """A name such as 9c.txt or deals/as.json, which holds a card by chance."""
    return bool(re.fullmatch(r"[^\n{]*\.[A-Za-z]{3,4}", text))
