"""Playing a game: its screen, with the clock and the Vegas balance."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from textual import events
from textual.timer import Timer

from solitaires.core.cards import Deck
from solitaires.core.errors import InputError
from solitaires.core.parts import Move
from solitaires.play.controller import Controller
from solitaires.play.deals import typed_deal
from solitaires.play.session import Session
from solitaires.play.stored.autosave import Autosave
from solitaires.play.stored.ledger import DailyResults, ledger
from solitaires.present.score import daily_line
from solitaires.present.table import Presenter
from solitaires.tui.boards.base import Actions
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import draw_confetti
from solitaires.tui.keys import Key
from solitaires.tui.shell.screen import CanvasScreen
from solitaires.tui.table.aids import Spoilers
from solitaires.tui.table.autoplay import AutoMoves, BotTurns, Pacer
from solitaires.tui.table.coach import Coach
from solitaires.tui.table.screen import TableScreen


class PlayTimer:
    """The clock runs only while the player is there, and a key pauses it."""

    def __init__(self, screen: CanvasScreen, controller: Controller) -> None:
        self._screen, self._controller = screen, controller
        self.paused = False
        self._timer: Timer | None = None

    def update(self) -> None:
        """After anything that may start or stop it. It is read every second, shown or not."""
        screen, program = self._screen, self._screen.program
        self._controller.set_at_table(screen.is_active and program.app_focus and not self.paused)
        if self._timer:
            self._timer.stop()
        watch, self._timer = self._controller.stopwatch, None
        if watch.is_running:
            self._timer = screen.set_timer(1.01 - (watch.seconds or 0) % 1, self._tick)

    def _tick(self) -> None:
        self.update()
        self._screen.redraw()

    def toggle(self) -> None:
        self.paused = not self.paused
        self.update()

    def keys(self) -> list[Key]:
        if self.paused:
            return [Key("t space enter", "go on", self.toggle, "Go on with the game")]
        now = self._controller.snapshot
        runs = now.game.scorer and now.status == "playing"
        return [Key("t", "pause", self.toggle, "Time out: pause")] if runs else []

    def draw_pause(self, canvas: Canvas) -> None:
        """In place of the cards, so that a pause is no free time to think."""
        middle = canvas.fill("felt").hit_region(self.toggle).height // 2
        canvas.line(middle - 1, "Paused", "accent bold", "centre")
        canvas.line(middle + 1, "Press t or Space to go on.", "text", "centre")


class Balance:
    """The running balance of a game for money. It is shown once the other games have been read."""

    def __init__(self, screen: CanvasScreen, controller: Controller, presenter: Presenter) -> None:
        self._screen, self._controller, self._presenter = screen, controller, presenter
        self._asked = self._known = 0  # this table's deals, by number

    @property
    def words(self) -> str:
        return self._presenter.balance() if self._known == self._controller.deals else ""

    def changed(self) -> None:
        if self._asked != self._controller.deals:
            self.read()

    def read(self) -> None:
        """After the writes that are waiting. Any game needs the ledger, to find its place there."""
        program, self._asked = self._screen.program, self._controller.deals
        then = partial(program.call_later, self._show, self._asked, ledger().is_read)
        program.writer.submit(partial(ledger().refresh, then))

    def _show(self, deal: int, was_read: bool) -> None:
        self._known = deal
        if not was_read and self._screen.is_attached:
            self._controller.save()
        if self._controller.game.money_name:
            self._screen.program.redraw()


_NO_REVIEW_YET = "v reviews a game once it is over. To review it so far, press p and then v."


class PlayScreen(TableScreen):
    kind = "live"

    def __init__(self, session: Session, autosave: Autosave) -> None:
        super().__init__(session, autosave)
        controller, presenter = self.controller, self.presenter
        self.pacer = Pacer(self)  # any key stops it
        self._bots = BotTurns(self, controller)
        self._auto_moves = AutoMoves(self, controller, self.pacer)
        self._spoilers = Spoilers(self, controller, presenter, self.pacer)
        self._coach = Coach(self, controller, presenter)
        self._play_timer = PlayTimer(self, controller)
        self._balance = Balance(self, controller, presenter)
        controller.plays_safe_moves = lambda: (
            self.program.settings.safe_moves and not self.pacer.running
        )
        until_won = Key("W", "", self._auto_moves.deal_until_won, "Deal until you win")
        self.board.play = Actions(
            move=self._coach.tutor.propose,
            step=controller.step,
            auto_play=self._auto_moves.play_on,
            deal_again=self._deal_again,
            deal_until_won=self.with_confirmation(until_won).run,
            vary=controller.vary,
            set_up=self._set_up,
            play_as=self._play_as,
        )

    def on_mount(self) -> None:
        self.watch(self.app, "app_focus", self._play_timer.update, init=False)

    def on_unmount(self) -> None:
        self._review_later()

    def _review_later(self) -> None:
        if self.controller.game.adviser:
            self.program.review_later()

    def on_screen_resume(self) -> None:
        self._play_timer.update()

    def on_screen_suspend(self) -> None:
        self._play_timer.update()

    def came_back(self) -> None:
        self._balance.read()  # another game may have been played meanwhile

    def changed(self, forward: bool) -> None:
        self._play_timer.update()
        self._balance.changed()
        self._spoilers.close()
        super().changed(forward)
        self._bots.changed()
        if self.now.status != "playing" or (self.controller.deals > 1 and not self.now.ply):
            self._review_later()
        if forward:
            self._auto_moves.moved()
            if (ending := self.presenter.ending()) and ending.won:
                self.begin("win", 2.5)
        self._offer_guess()

    def _offer_guess(self) -> None:
        """In guess mode the box opens by itself, so that a guess is never taken for keys."""
        its_turn = self._is_my_turn and not self.pacer.running
        if self.guessing.on and its_turn and self.is_active and not self.presenter.ending():
            self.guessing.ask()

    def news(self) -> None:
        super().news()
        self._bots.news()
        self._coach.news()

    def take_key(self, event: events.Key) -> bool:
        return self._coach.holds_back(event) or super().take_key(event)

    def interrupt(self) -> None:
        super().interrupt()
        self.pacer.stop()
        self.program.app_focus = True  # a key shows it, even if the terminal has not said so
        self._play_timer.update()

    # Drawing

    def heading(self) -> tuple[str, str, str]:
        title, details, progress = super().heading()
        return title, details, self.presenter.score() or progress

    def draw(self, canvas: Canvas) -> None:
        if self._play_timer.paused:
            self._play_timer.draw_pause(canvas)
        else:
            super().draw(canvas)

    def draw_over_felt(self, canvas: Canvas) -> None:
        if (balance := self._balance.words) and not self.presenter.ending():
            foot = canvas.part(1, canvas.height - 1, len(balance), 1)
            if foot.is_all("felt"):  # a tall column of cards comes first
                foot.line(0, balance)
        if self.board.confetti:
            draw_confetti(canvas, self.motion.fraction("win"))

    def draw_felt(self, canvas: Canvas) -> None:
        super().draw_felt(canvas)
        self._spoilers.draw(canvas)

    def tip(self) -> str:
        if self._play_timer.paused:
            return ""
        if waiting := self._bots.words():
            return waiting
        if curtain := self.controller.curtain:
            return "y lifts the curtain." if curtain.waiting_for else "Space hurries the bots."
        if self._spoilers.offered:
            return "1, 2 or 3 looks at the hidden cards. Esc leaves them unseen."
        if self.hints.showing:
            return self.hints.words()
        if coaching := self._coach.words(self.odds_hidden or self.board.is_holding):
            return coaching
        if self.controller.finished_day:
            return "c copies your result, to show a friend. It gives no card away."
        return "Any key stops it." if self.pacer.running else self.board.tip()

    # The mouse

    @property
    def _is_my_turn(self) -> bool:
        return not (self.controller.bot_to_move or self.controller.curtained)

    @property
    def takes_the_mouse(self) -> bool:
        return self._is_my_turn and not (self._play_timer.paused or self._coach.tutor.is_judging)

    def click(self, target: object, double: bool) -> None:
        self._spoilers.offered = False
        if self.controller.bot_to_move:
            self._bots.hurry()
        else:
            super().click(target, double)

    def hover(self, target: object) -> None:
        self.board.hover(target)

    # Keys

    def pinned_keys(self) -> list[Key]:
        _, *others = super().pinned_keys()
        return [Key("escape", "", self.program.go_back, "Back to the menu"), *others]

    def keys(self) -> list[Key]:
        if self._play_timer.paused:
            return self._play_timer.keys()
        if self._coach.tutor.is_judging:
            return self._coach.waiting_keys()
        if self.pacer.running:
            return [Key("space a enter escape", "stop", lambda: None), *self._shared_keys()]
        if self.controller.bot_to_move:
            hurry = Key("space enter", "hurry", self._bots.hurry, "Hurry the bots")
            return [hurry, *self._shared_keys()]
        if self.controller.curtained:
            return [*self.curtain_keys(), *self._shared_keys()]
        offered, spoilers = self._spoilers.offered, self._spoilers.keys()
        keys = [*self.hints.keys(), *(spoilers if offered else self.board.keys())]
        keys += self._auto_moves.keys()
        if day := self.controller.finished_day:
            copy = partial(self._copy_result, day)
            keys.insert(0, Key("c", "copy result", copy, "Copy your result of this daily deal"))
        if self.now.status != "playing" or self.presenter.ending():
            keys.append(Key("enter", "", self._deal_again))
            keys.append(Key("v", "review", self._review, "Review: luck and mistakes"))
        elif self.controller.game.adviser:
            label = "" if self.controller.obvious_move() else "hint"
            keys.append(Key("h", label, self.hints.ask, "A hint, which does not peek"))
            keys.append(Key("v", "", partial(self.say, _NO_REVIEW_YET)))
        return keys + self._shared_keys() + ([] if offered else spoilers)

    def _shared_keys(self) -> list[Key]:
        controller = self.controller
        redo = "redo" if self.now.ply < controller.last_ply else ""
        odds = [] if controller.curtained else self.odds_keys()
        return [
            *([] if controller.curtained else self._coach.keys(self.odds_hidden)),
            Key("u", "undo", controller.undo, "Undo"),
            Key("r", redo, controller.redo, "Redo"),
            *odds[:2],
            Key("n", "new", self._deal_again, "A new deal"),
            *odds[2:],
            *self._play_timer.keys(),
            self.with_confirmation(Key("R", "", self._restart, "Restart this deal")),
            Key("p", "", self._replay, "Replay this game"),
            Key("*", "", self._star, "Star this game"),
        ]

    def _copy_result(self, day: date) -> None:
        self.program.wait_for_saves()
        if not (result := daily_line(DailyResults(self.controller.game), day)):
            raise InputError("the game is not saved yet, so it has no result")
        self.program.copy_to_clipboard(result)
        self.say(f"Copied, if your terminal allows it: {result}")

    def _deal_again(self) -> None:
        self.program.open_session(self.controller.next_deal(), self.controller.switch_to)

    def _set_up(self, deck: Deck, moves: Sequence[Move]) -> None:
        self.controller.switch_to(Session(typed_deal(self.controller.game, deck)))
        self.controller.act(*moves)

    def _play_as(self, name: str) -> None:
        """With the menu's options for that game, but for any that would pick other cards."""
        game = self.program.settings.game(name)
        if game.picker:
            game = replace(game, **game.picker.any_deal)
        # A deal whose cards were inspected first is only practice in a game for money.
        known = self.controller.deal.known or game.money_name is not None
        self.program.start(replace(self.controller.deal, game=game, known=known))

    def _restart(self) -> None:
        self.controller.switch_to(self.controller.branch(0))
        self.say("The same deal, from the start. The game you left stays saved.")

    def _star(self) -> None:
        self.say("★ Starred." if self.controller.star() else "No longer starred.")

    def _replay(self) -> None:
        self.program.replay(self.controller.copy(), self._spoiled)

    def _review(self) -> None:
        self.program.review(self.controller.copy(), self._spoiled)

    def _spoiled(self) -> None:
        if self.now.status == "playing":
            self.controller.assist("spoiler")
