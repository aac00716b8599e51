"""All that a pupil's page says of their game. It is made from a snapshot, which has no secret."""

from collections.abc import Sequence

from msgspec import Struct

from solitaires.core.report import Prose
from solitaires.core.text import sentence
from solitaires.play.controller import Controller
from solitaires.present.felt import Group
from solitaires.present.games.felts import FELTS
from solitaires.present.panel import Ending, Headline, Section
from solitaires.present.table import Presenter

_GUESS = "Hidden for now. What is your guess?"


class Table(Struct, frozen=True):
    title: str
    progress: str
    groups: Sequence[Group]
    suits: dict[str, str]  # each sign that its sentences may hold, and the name of its picture
    answers: Sequence[Headline | Section]
    ending: Ending | None
    button: str
    finish: str  # the second button; empty once the game is over
    tip: str
    rules: Sequence[str]


def table_of(controller: Controller, presenter: Presenter) -> Table:
    now = controller.snapshot
    game, goes_on = now.game, bool(controller.obvious_move())
    felt = FELTS[game.name](game, now.view)
    return Table(
        title=game.title,
        progress=game.progress(now.view),
        groups=felt.groups,
        suits={suit.sign[0]: suit.name.split()[0] for suit in game.pack.suits},
        answers=_answers(controller, presenter),
        ending=presenter.ending(),
        button=felt.move if goes_on else "Deal again",
        finish="Play to the end" if goes_on else "",
        tip=felt.tip if goes_on else "",
        rules=felt.rules,
    )


def _answers(controller: Controller, presenter: Presenter) -> list[Headline | Section]:
    """While the odds are hidden, the news is only what the move did: its 'why' would tell them."""
    now, news = controller.snapshot, presenter.news()
    if not presenter.game.odds_hidden:
        first, hopes = presenter.game.opening_section(), presenter.game.hopes()
        return [first or presenter.headline(), news, *filter(None, [hopes])]
    if now.narration:
        news = Section(news.title, [Prose(f"{sentence(now.narration)}.")])
    return [Section(now.game.headline_label or "The chances", [Prose(_GUESS, "accent")]), news]
