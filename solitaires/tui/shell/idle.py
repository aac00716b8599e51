"""The work that nobody waits for: compiling the kernels, and then reviewing saved games."""

from collections.abc import Callable
from functools import partial
from typing import Any

from solitaires.play.analysis.backlog import SaveReview, review_when_idle
from solitaires.play.background.jobs import Job
from solitaires.play.background.worker import Worker, is_warm, warm_up
from solitaires.tui.shell.program import GameScreen, Program


class IdleWork:
    """In a worker of its own, so that it never holds up a table's figures. That ends with it."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._worker = Worker(program.call_later)
        self._reviews: Job | None = None
        self._failed: set[str] = set()  # the saves that are not tried again in this run
        self._has_failed = False

    def start(self) -> None:
        """Reviews that are under way begin again, so that the latest game comes first."""
        self.stop_reviews()
        if self._worker.busy or self._has_failed:
            return
        if not is_warm():
            self._worker.submit(Job(warm_up, lambda _: None, partial(self._ended, self.start)))
            return
        call = partial(review_when_idle, self._failed | self._in_play())
        self._reviews = self._worker.submit(
            Job(call, self._receive, partial(self._ended, lambda: None))
        )

    def stop_reviews(self) -> None:
        if self._reviews:
            self._reviews = None
            self._worker.close(wait=False)

    def close(self) -> None:
        self._worker.close(wait=not self._reviews)

    def _in_play(self) -> set[str]:
        tables = (s.controller for s in self._program.screen_stack if isinstance(s, GameScreen))
        saves = (table.autosave for table in tables if table.snapshot.status == "playing")
        return {save.path.stem for save in saves if save and save.path}

    def _receive(self, step: Any) -> None:
        if isinstance(step, SaveReview):
            self._program.writer.submit(partial(self._store, step))

    def _store(self, found: SaveReview) -> None:
        if not found.store_if_possible():
            self._failed.add(found.entry.id)

    def _ended(self, then: Callable[[], object], error: str | None) -> None:
        self._reviews, self._has_failed = None, error is not None
        self._worker.close(wait=False)
        then()
