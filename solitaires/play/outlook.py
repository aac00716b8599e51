"""The slow work on the position shown: its figures, the last change, and what to hope for."""

from collections.abc import Callable
from functools import partial

from solitaires.core.cards import Deck
from solitaires.core.figures import Figures, is_provisional
from solitaires.play.changes import Change, answers, change_between, keep, open_questions
from solitaires.play.errands import Errands
from solitaires.play.session import Session


class Outlook:
    def __init__(self, errands: Errands, save: Callable[[], None]) -> None:
        self.hopes: Deck | None = None
        self.is_cold = True  # until the runner has given a real figure
        self._errands, self._save = errands, save

    def start(self, session: Session, samples: int | None) -> None:
        self.start_figures(session, samples)
        if (since := since_of(session)) is not None:
            self.start_change(session, since, samples)
        if (adviser := session.game.adviser) and not session.bot_to_move:
            call = partial(adviser.hopes, session.view)
            self._errands.start("hopes", call, partial(setattr, self, "hopes"))

    def start_figures(self, session: Session, samples: int | None) -> None:
        game, ply, seat = session.game, session.ply, session.seat
        found: Figures = {}

        def receive(figures: Figures) -> None:
            is_news = not figures.keys() <= found.keys()
            found.update(figures)
            self.is_cold = self.is_cold and all(map(is_provisional, figures.values()))
            session.remember(ply, seat, figures)
            if is_news:
                self._save()

        def finish() -> None:
            session.remember(ply, seat, found, final=True)
            session.store.settled.add((seat, ply))
            self._save()

        if game.has_slow_figures(session.view):
            call = partial(game.slow_figures, session.view, samples)
            self._errands.start("figures", call, receive, finish)

    def guess(self, session: Session) -> None:
        """Until the runner is ready, a position without a figure gets a provisional one."""
        if self.is_cold and session.headline_at(session.ply) is None:
            session.remember(session.ply, session.seat, session.game.first_guess(session.view))

    def start_change(self, session: Session, since: int, samples: int | None) -> None:
        """The present headline is left to `start_figures`."""
        asked = [q for q in open_questions(session, since, session.ply) if q.ply < session.ply]
        if asked:
            call = partial(answers, session.game, asked, samples)
            self._errands.start("change", call, partial(keep, session, session.seat))

    def change(self, session: Session) -> Change | None:
        since = since_of(session)
        return None if since is None else change_between(session, since, session.ply)


def since_of(session: Session) -> int | None:
    """Where the last action of the person shown began, or else the deal; None at the deal."""
    since = max(session.last_action([session.seat]) or 0, session.deal_start(session.ply))
    return since if since < session.ply else None
