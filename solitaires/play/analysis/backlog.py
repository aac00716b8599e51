"""Reviewing the saved games that the record has no review of. No hidden card is looked at."""

import os
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from heapq import nlargest
from typing import NamedTuple

from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.play.analysis.review import review_totals
from solitaires.play.results import Reviewed
from solitaires.play.stored.edits import store_review
from solitaires.play.stored.library import OWN_SHELVES, SavedGame, folder_of, ids_in, read_entry
from solitaires.play.stored.saves import Save, read_save, session_of

LATEST = 200  # saves; older ones are reviewed only on request
_LONGEST = 5_000  # moves, likewise


class SaveReview(NamedTuple):
    entry: SavedGame
    save: Save | None = None  # as it was reviewed
    reviewed: Reviewed | None = None
    fault: str = ""  # why there is no review

    def store(self) -> None:
        if self.save and self.reviewed:
            store_review(self.entry.shelf, self.entry.path, self.save, self.reviewed)

    def store_if_possible(self) -> bool:
        """A review can be made again, so one that cannot be written is not worth a warning."""
        with suppress(InputError):
            self.store()
            return not self.fault
        return False


def review_backlog(
    everything: bool = False, skip: Collection[str] = ()
) -> Iterator[SaveReview | Progress]:
    """Slow: the latest games first, but for those whose ids are in `skip`. It writes nothing."""
    places = [(name, shelf) for shelf in OWN_SHELVES for name in ids_in(folder_of(shelf))]
    waiting = []
    for name, shelf in nlargest(len(places) if everything else LATEST, places):
        entry = read_entry(shelf, name)
        is_short = entry.header and entry.header.ply <= _LONGEST
        if entry.needs_review and name not in skip and (everything or is_short):
            waiting.append(entry)
        yield Progress(0, 0, "Reading your games")
    for done, entry in enumerate(waiting):
        progress = Progress(done, len(waiting), "Reviewing")
        yield progress
        try:
            save = read_save(entry.path)
            for step in review_totals(session_of(save, entry.path.name)):
                yield progress if isinstance(step, Progress) else SaveReview(entry, save, step)
        except Exception as error:  # one damaged save must not hold up the older ones
            yield SaveReview(entry, fault=str(error))


def review_when_idle(skip: Collection[str]) -> Iterator[SaveReview | Progress]:
    """For a worker of its own, which from here on gives way to every other process."""
    if sys.platform != "win32":
        os.nice(10)
    return review_backlog(skip=skip)
