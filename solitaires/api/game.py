"""A game in progress."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from solitaires.api.arguments import optional_count, path_of, plain, text_of
from solitaires.api.figures import Choice, Figures
from solitaires.api.reports import Report
from solitaires.api.views import public_view
from solitaires.core.errors import InputError
from solitaires.core.game import Status
from solitaires.core.jobs import final
from solitaires.core.options import Value
from solitaires.play.analysis.review import review
from solitaires.play.controller import Controller
from solitaires.play.deals import Deal, name_deal
from solitaires.play.session import Session
from solitaires.play.stored import saves
from solitaires.present.review import deal_json, review_report
from solitaires.render.progress import with_progress


class Game:
    """A game in progress. Get one from `start` or `load`."""

    def __init__(self, session: Session) -> None:
        self._controller = Controller(session)
        self._session = session
        self._let_bots_move()

    def __repr__(self) -> str:
        return f"<Game {self.name} seed={self.seed!r} moves={len(self.history)} {self.status}>"

    def __str__(self) -> str:
        """The table in words, as the player sees it."""
        return "\n".join(self._session.game.describe(self._session.view))

    @property
    def name(self) -> str:
        return self._session.game.name

    @property
    def seed(self) -> str | None:
        """None for a deal that was given as cards."""
        return self._session.deal.seed

    @property
    def status(self) -> Status:
        """`playing`, `won`, `lost` or `done`."""
        session = self._session
        return session.game.status(session.view_at(session.ply, session.people[0]))

    @property
    def history(self) -> tuple[str, ...]:
        """The moves so far, the bots' too."""
        return tuple(self._session.moves[: self._session.ply])

    @property
    def legal_moves(self) -> tuple[str, ...]:
        return self._session.game.moves(self._session.view)

    @property
    def view(self) -> Any:
        """What the person to move has seen, as frozen data. Each game has its own fields."""
        return public_view(self._session.game, self._session.view)

    def move(self, move: str | int | None = None) -> None:
        """Make a move, or without one the move where no choice matters; any bots reply."""
        move = self._controller.obvious_move() if move is None else move
        if move is None:
            raise InputError("name a move" if self.legal_moves else "the game is over")
        self._controller.act(str(move))
        self._let_bots_move()

    def undo(self) -> None:
        """Take back your last move, with the bots' replies."""
        self._controller.undo()
        self._let_bots_move()

    def figures(self, samples: int | None = None) -> Figures:
        """The position's figures by name. `samples` fixes the effort behind any estimates."""
        self._controller.analysis.start_figures(self._session, optional_count("samples", samples))
        return Figures.of(self._session.figures)

    def hint(self, samples: int | None = None) -> tuple[Choice, ...]:
        """The choices, best first; empty when nothing is worth playing. It counts as help."""
        if self._session.game.adviser and self._session.status == "playing":
            self._controller.ask_hint(optional_count("samples", samples))
        return tuple(map(Choice.of, self._controller.hint))

    def change(self, samples: int | None = None) -> dict[str, Any] | None:
        """What your last move did: `choice`, `luck`, `revision`, and in Vegas `money`."""
        self._controller.start_analysis(optional_count("samples", samples))
        change = self._controller.analysis.change(self._session)
        return change.to_json() if change else None

    def review(self, samples: int | None = None) -> tuple[Report, ...]:
        """A report on each deal so far. It looks at no hidden card, and so is no spoiler."""
        session = self._session.branch(self._session.ply)
        session.seat, reports = self._session.seat, []
        steps = review(session, optional_count("samples", samples), spoilers=False)
        for deal in with_progress(steps):
            if deal.complete:
                report = review_report([deal], session)
                data = deal_json(deal, session)
                reports.append(Report(report.title, report.blocks, data))
        return tuple(reports)

    def save(self, path: str | PathLike[str]) -> None:
        """Write a save. An existing file is replaced only if it is a readable save."""
        saves.write_save(saves.save_of(self._session), path_of(path))

    def _let_bots_move(self) -> None:
        self._controller.move_bots()
        self._controller.lift_curtain()  # a program plays for whichever person is to move


def start(
    game: str,
    seed: str | int | None = None,
    *,
    cards: str | Iterable[str | int] | None = None,
    **options: Value,
) -> Game:
    """Deal a game from a seed or share code, from its whole deck in order, or else at random.

    The options are the game's command-line flags: `start("racko", "5", players=2, bonus=True)`.
    """
    return Game(Session(deal_of(game, seed, cards, options)))


def deal_of(
    game: str,
    seed: str | int | None,
    cards: str | Iterable[str | int] | None,
    options: Mapping[str, Value],
) -> Deal:
    cards = None if cards is None else text_of(cards)
    deal = name_deal(str(game), plain(options), None if seed is None else str(seed), cards)
    return final(deal.settled()) or deal


def load(path: str | PathLike[str]) -> Game:
    """Open a save where it was left. If bots were to move, they do."""
    return Game(saves.load(path_of(path)))
