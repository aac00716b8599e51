"""`play --plain`: a game line by line, for screen readers and pipes."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from solitaires.cli.games import settled
from solitaires.cli.output import print_report, report_unsaved, with_progress
from solitaires.cli.positions import status_words, title_of
from solitaires.cli.terminal import next_line, on_signals
from solitaires.core.cards import FRENCH
from solitaires.core.errors import InputError
from solitaires.core.figures import Table
from solitaires.core.notation import words
from solitaires.core.report import Prose, Report
from solitaires.play.analysis.review import is_judged, review, review_totals
from solitaires.play.background.jobs import RunNow
from solitaires.play.background.writer import Writer
from solitaires.play.controller import Controller, Event
from solitaires.play.puzzles.misplays import Misplay, find_last_misplay
from solitaires.play.puzzles.tutor import Tutor
from solitaires.play.session import Session
from solitaires.play.settings import Settings, read_settings
from solitaires.play.snapshot import Curtain, Snapshot
from solitaires.play.stopwatch import awake
from solitaires.play.stored.autosave import Autosave
from solitaires.play.stored.edits import keep_review
from solitaires.play.stored.ledger import DailyResults, ledger
from solitaires.present.panel import Cards, Grid, Headline, Item, Part, Row, Section
from solitaires.present.score import daily_line
from solitaires.present.table import NO_MISTAKE, Presenter
from solitaires.render.figures import number_lines, table_line

_HELP = (
    "Type a move, or press Enter where no choice matters. Other words: moves, table, odds, why, "
    "ask, hint, auto, undo, redo, new, pause, {}rules, tips, help, quit."
)
_TUTORS_HELP = "Type anyway to play it, why to see why, or another move."
_FOR_A_BALANCE = 0.5  # seconds; the balance of a longer library joins a later move
_OFF_THE_SCREEN = 100  # blank lines that take a rack out of the next person's sight


class PlainGame:
    def __init__(self, controller: Controller, writer: Writer, samples: int | None) -> None:
        self._controller, self._writer, self._samples = controller, writer, samples
        controller.listener = self._tell
        self._reviewed: object = None  # the game and the moves that were last reviewed
        settings = Settings()
        with suppress(InputError):  # a damaged file leaves the defaults
            settings = read_settings()
        self._presenter = Presenter(controller, lambda: settings)
        own = self._presenter.game.typed_commands()
        self._own_commands = {usage.split()[0]: command for usage, command in own.items()}
        self._tutor = Tutor(controller, lambda: self._has_tutor, self._stop)
        self._has_tutor = settings.tutor
        self._stopped: Misplay | None = None  # the blunder that the tutor has just stopped
        coaching: dict[str, Callable[[], object]] = {
            "mistake": partial(find_last_misplay, controller, self._explain),
            "review": self._review,
            "again": self._try_again,
            "tutor": self._toggle_tutor,
        }
        coaching = coaching if controller.game.adviser else {}
        self.help = _HELP.format("".join(f"{usage}, " for usage in [*own, *coaching]))
        is_read = threading.Event()
        ledger().refresh(is_read.set)
        is_read.wait(_FOR_A_BALANCE if controller.game.money_name else 0)
        self._commands: dict[str, Callable[[], object]] = {
            "moves": lambda: print("Moves:", ", ".join(self._legal_moves) or "none"),
            "table": self.show,
            "odds": self._odds,
            "why": self._why,
            "hint": self._hint,
            "auto": self._auto,
            "undo": partial(self._go, controller.undo),
            "redo": partial(self._go, controller.redo),
            "new": self._new,
            "pause": self._pause,
            "rules": lambda: print(*controller.game.rules, sep="\n"),
            "tips": self._tips,
            "help": lambda: print(self.help),
            "?": lambda: print(self.help),
            **coaching,
        }

    @property
    def _legal_moves(self) -> tuple[str, ...]:
        return self._controller.game.moves(self._controller.snapshot.view)

    def obey(self, line: str) -> None:
        controller, word = self._controller, line.strip().lower()
        controller.set_at_table(True)
        if self._answers_tutor(word):
            return
        if controller.curtain and word not in ("undo", "redo", "new", "rules", "help", "?"):
            if word in ("y", "yes"):
                controller.lift_curtain()
            self.show()
        elif command := self._commands.get(word):
            command()
        elif word.partition(" ")[0] == "ask":
            self._ask(line.strip()[len("ask") :].strip())
        elif own := self._own_commands.get(word.partition(" ")[0]):
            if isinstance(answer := own(word.partition(" ")[2].strip()), str):
                print(answer)
            else:
                self._go(partial(self._tutor.propose, *answer))
        else:
            for move in words(line) or [self._obvious_move()]:
                # The rest of the line is not for the next person, nor for after a blunder.
                if controller.curtain or self._stopped:
                    break
                self._tutor.propose(move)
                controller.move_bots()
            self.show()

    def show(self) -> None:
        if self._stopped:
            _print_lesson(self._stopped, is_stopped=True, tells_why=False)
        elif curtain := self._controller.curtain:
            self._show_curtain(curtain)
        else:
            self._show_table()
        if self._controller.snapshot.status != "playing":
            self.keep_review()
        if not self._writer.flush():
            print(f"Not saved yet: {self._writer.trouble}. Play goes on.", file=sys.stderr)

    def keep_review(self) -> None:
        """For the record. An open game is reviewed only if that keeps nobody waiting."""
        played = self._controller.copy()
        is_new = played.moves and self._reviewed != (played.started, played.moves)
        counts = played.game.adviser and not (played.shared or played.imported)
        if is_new and counts and (played.is_over or is_judged(played)):
            [reviewed] = with_progress(review_totals(played, self._samples))
            self._writer.submit(partial(keep_review, played, reviewed))
            self._reviewed = played.started, played.moves

    def _show_curtain(self, curtain: Curtain) -> None:
        if sys.stdout.isatty():
            print("\n" * _OFF_THE_SCREEN)
        name = curtain.waiting_for.name if curtain.waiting_for else ""
        print(*curtain.news, f"{name}'s turn. Type y when nobody else can see.", sep="\n")

    def _show_table(self) -> None:
        """The time waits for the end: read out after every move, it would only be noise."""
        controller, presenter, now = self._controller, self._presenter, self._worked_out()
        presenter.game.changed()
        if now.game.money_name:
            self._writer.flush()  # the balance is read from the saves
        panel, ending, lines = presenter.panel(), presenter.ending(), now.game.describe(now.view)
        lines += presenter.stock_lines()
        lines += [] if ending else [presenter.score(timed=False), presenter.balance()]
        for section in (panel.headline, now.before is not None and panel.news, panel.hopes):
            lines.append(section_line(section) if section else "")
        if mistake := presenter.mistake_words():
            lines.append(f"{mistake} Type mistake to see why.")
        if ending:
            lines += [ending.result, *ending.facts]
        if now.status != "playing":
            result = f"{status_words(now.status)} " if len(controller.people) == 1 else ""
            lines.append(f"{result}Type new to deal again.")
        if (day := controller.finished_day) and self._writer.flush():
            lines.append(daily_line(DailyResults(now.game), day))
        print(*filter(None, lines), sep="\n")

    def _pause(self) -> None:
        if not self._controller.game.scorer:
            raise InputError("this game has no clock")
        self._controller.set_at_table(False)
        print("Paused, until you next type something.")

    def _worked_out(self) -> Snapshot[Any, Any]:
        self._controller.start_analysis(self._samples)
        return self._controller.snapshot

    def _tell(self, event: Event) -> None:
        if event == "moved" and not self._controller.curtain:
            print(self._controller.snapshot.narration)

    def _obvious_move(self) -> str:
        if move := self._controller.obvious_move():
            return move
        if self._legal_moves:
            raise InputError("type a move; moves lists them")
        raise InputError("the game is over")

    def _auto(self) -> None:
        controller = self._controller
        controller.act(controller.safe_move() or self._obvious_move())
        while move := controller.safe_move() or controller.obvious_move():
            controller.act(move)
        self._go(lambda: None)

    def _go(self, somewhere: Callable[[], None]) -> None:
        somewhere()
        self._controller.move_bots()
        self.show()

    def _new(self) -> None:
        self.keep_review()
        session = Session(settled(self._controller.next_deal()))
        print(title_of(session))
        self._controller.switch_to(session)
        self._go(lambda: None)

    def _odds(self) -> None:
        game, figures = self._controller.game, self._worked_out().figures
        tables = [table_line(game, name, f) for name, f in figures.items() if isinstance(f, Table)]
        print(*number_lines(game, figures), *tables, sep="\n")

    def _why(self) -> None:
        now = self._worked_out()
        print_report(now.game.explain(now.view, now.figures))

    def _ask(self, text: str) -> None:
        from solitaires.counting.questions import count_answer, read_question
        from solitaires.play.real_deck import exact
        from solitaires.present.questions import answer_report, question_guide

        game, view = exact(self._controller.game), self._controller.snapshot.view
        if not text:
            print_report(Report("Type ask and then a question", question_guide(game)))
            return
        question = read_question(game.quantities, text)
        [answer] = with_progress(count_answer(game, view, question))
        print_report(answer_report(game, view, question, answer))

    def _tips(self) -> None:
        from solitaires.present.games.how_to_win import GUIDES, how_to_win

        if (name := self._controller.game.name) not in GUIDES:
            raise InputError("no choice matters in this game, so there are no tips")
        print_report(how_to_win(name))

    def _hint(self) -> None:
        if not self._controller.game.adviser:
            raise InputError("there is no choice here that a hint could help with")
        self._controller.ask_hint(self._samples)
        for advice in (choices := self._presenter.advice()):
            words = ", ".join(filter(None, [advice.action, advice.worth]))
            print(*filter(None, [f"{words}.", advice.why, "Type:"]), *advice.moves)
        if not choices:
            print(self._presenter.game.no_hint())

    # The coach

    def _explain(self, misplay: Misplay | None) -> None:
        if misplay:
            _print_lesson(misplay)
        else:
            print(NO_MISTAKE)

    def _finished_game(self) -> Session:
        if not self._presenter.ending():
            raise InputError("that is for a deal that is over; mistake gives your last one")
        return self._controller.copy()

    def _review(self) -> None:
        from solitaires.present.review import review_report

        played = self._finished_game()
        deals = with_progress(review(played, self._samples, spoilers=played.is_over))
        print_report(review_report([deal for deal in deals if deal.complete], played))

    def _try_again(self) -> None:
        from solitaires.cli.practice import try_again_plainly

        try_again_plainly(self._finished_game(), self._samples)
        print("You are back at your game.")

    def _toggle_tutor(self) -> None:
        self._has_tutor = not self._has_tutor
        is_on = "on, until you quit. A game in which it judges a move counts as assisted"
        print(f"The tutor is {is_on if self._has_tutor else 'off'}.")

    def _stop(self, blunder: Misplay) -> None:
        self._stopped = blunder

    def _answers_tutor(self, word: str) -> bool:
        """Anything else leaves the blunder unmade, and is obeyed as usual."""
        if self._stopped and word in ("why", "mistake"):
            _print_lesson(self._stopped, is_stopped=True)
            return True
        stopped, self._stopped = self._stopped, None
        if stopped and word in ("anyway", ""):
            self._go(self._tutor.play_anyway if word else self._tutor.think_again)
        return bool(stopped) and word in ("anyway", "")


def _print_lesson(misplay: Misplay, is_stopped: bool = False, tells_why: bool = True) -> None:
    from solitaires.play.puzzles.study import Study
    from solitaires.present.lesson import lesson_lines, page_lines, page_of

    study = Study.of(misplay, "warning" if is_stopped else "explained")
    lines = lesson_lines(study) if tells_why else page_lines(page_of(study))
    print(*lines, *[_TUTORS_HELP] * is_stopped, sep="\n")


def section_line(section: Headline | Section) -> str:
    """A part of the panel as one line."""
    if isinstance(section, Headline):
        figure = ", ".join(filter(None, [section.figure, section.beside]))
        kind, trend = section.kind and f" ({section.kind})", section.trend and f", {section.trend}"
        return f"{section.label}: {figure}{kind}{trend}"
    title = f"{section.title} ({section.aside})" if section.aside else section.title
    phrases = [phrase for item in section.items for phrase in _phrases(item)]
    return f"{title}: {'; '.join(phrases)}" if phrases else ""


def _phrases(item: Item) -> Iterator[str]:
    """Charts are only on the second page, whose figures `odds` prints."""
    match item:
        case Prose():
            yield item.text
        case Row():
            yield ", ".join(filter(None, [item.label.strip(), item.value]))
        case Part():
            yield ", ".join(filter(None, [item.event, item.verdict, item.step]))
        case Cards():
            yield " ".join(FRENCH.show(card) for card in item.cards if card)
        case Grid():
            for row in item.rows:
                yield ", ".join(map(" ".join, zip(item.titles, row, strict=True)))


def play_plainly(session: Session, path: Path | None, samples: int | None) -> None:
    writer = Writer()
    controller = Controller(session, RunNow(with_progress), Autosave(writer, path, session))
    game = PlainGame(controller, writer, samples)
    if isinstance(sys.stdin, TextIOWrapper) and sys.stdin.isatty():
        sys.stdin.reconfigure(errors="replace")  # a stray byte is only a move that is refused
    leaving = False

    def leave(number: int, _: object) -> None:
        if not leaving:  # or it would cut the saving short
            sys.exit(128 + number)

    with on_signals(SIGTERM=leave, SIGHUP=leave, SIGTSTP=awake.stop, SIGCONT=awake.skip_gap):
        try:
            print(title_of(session), game.help, sep="\n")
            controller.set_at_table(True)
            controller.move_bots()
            game.show()
            while (line := next_line()) is not None:
                try:
                    game.obey(line)
                except InputError as error:
                    print(f"No: {error}.")
            game.keep_review()
        finally:
            leaving = True
            controller.close()
            report_unsaved(writer.close())
