"""Everything that one table tells its player: the title, the panel, the hint and the ending.

`Presenter` says what is the same in every game, and asks the game's own presenter for the rest.
"""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import structs

from solitaires.core.figures import Estimate, Exact, Number, is_provisional
from solitaires.core.numbers import interval, number_text, one_in
from solitaires.core.parts import LastWinnable
from solitaires.core.report import Prose
from solitaires.core.text import counted, sentence
from solitaires.play.analysis.changes import luck_words
from solitaires.play.controller import Controller
from solitaires.play.settings import Settings
from solitaires.present.change import Trail, grade_words, parts_of, trail_of, trend_of
from solitaires.present.games import GamePresenter, presenter_class
from solitaires.present.habits import habits_of
from solitaires.present.hints import Advice, advice_of, last_winnable_words
from solitaires.present.panel import Ending, Headline, Item, Panel, Section
from solitaires.present.score import balance_line, line_so_far

NO_MISTAKE = "You have made no mistake in this deal."
_LONGEST_ODDS = 10**9  # beyond these, '1 in' would need an exponent


class Presenter:
    def __init__(
        self,
        controller: Controller,
        settings: Callable[[], Settings] = Settings,
        odds_hidden: Callable[[], bool] = lambda: False,
        game_presenter: type[GamePresenter[Any, Any]] | None = None,
    ) -> None:
        """`game_presenter` stands in for the one that is registered for the game."""
        self._controller, self._settings = controller, settings
        own = game_presenter or presenter_class(controller.game.name)
        self.game = own(lambda: controller.snapshot, odds_hidden)
        self._last_shown: tuple[object, Number] | None = None

    # Around the table

    def details(self) -> str:
        """'Ann · seed 5 · casual bots · assisted'."""
        controller, session = self._controller, self._controller.session
        whose = session.seats[session.seat].name * (session.shared and not controller.curtained)
        seed = "typed deal" if session.deal.seed is None else f"seed {session.deal.seed}"
        assisted = "assisted" if session.assists - {"known-deal"} else ""
        return " · ".join(filter(None, [whose, seed, self.game.variant(), assisted]))

    def score(self, timed: bool = True) -> str:
        return line_so_far(self._controller.session, self._settings(), timed)

    def balance(self) -> str:
        """Empty unless the game is for money."""
        return "" if self._settings().hide_score else balance_line(self._controller.session)

    def stock_lines(self) -> list[str]:
        return [] if self._settings().hide_stock else self.game.stock_lines()

    # The panel

    def panel(self) -> Panel:
        game = self.game
        headline = game.opening_section() or self.headline()
        return Panel(headline, self.news(), game.hopes(), tuple(game.extras()))

    def headline(self) -> Headline:
        """The last figure stays while the next is worked out, so that the panel does not blink."""
        now, (label, figure) = self._controller.snapshot, self._first_figure()
        whose = (now.deals, now.seat, self._controller.session.deal_at(now.ply))
        if figure is None:
            earlier = self._last_shown if now.game.adviser else None
            text = number_text(earlier[1]) if earlier and earlier[0] == whose else ""
            return Headline(label, text, self._waiting())
        self._last_shown = (whose, figure)
        kind = "exact" if isinstance(figure, Exact) else "estimate"
        if isinstance(figure, Estimate) and figure.unit == "dollars" and now.change is None:
            kind = "if you play well"  # for which the chance to win leaves no room beside it
        kind = "a first guess" if is_provisional(figure) else kind
        headline = Headline(label, number_text(figure), self._beside(figure), kind=kind)
        if now.change is None:
            return headline
        trend = trend_of(now.change)
        return structs.replace(headline, trend=trend.words, tone=trend.tone)

    def news(self) -> Section:
        now, items = self._controller.snapshot, list[Item]()
        if now.before is None:
            items.append(Prose("Nothing yet: the cards have just been dealt.", "dim"))
        elif now.game.adviser and (change := now.change):
            items += parts_of(
                change, luck_words(self._controller.session, change.since, change.ply)
            )
        if not items:
            items.append(Prose(self.game.why(now.before) or f"{sentence(now.narration)}."))
        return Section("What just happened", items)

    def mistake_words(self) -> str:
        """Just after one: 'That was a blunder: shifting the stock.'"""
        now = self._controller.snapshot
        if not (now.change and now.change.lead.is_mistake and (lesson := now.change.cost.lesson)):
            return ""
        title = habits_of(now.game)[lesson.cause.kind].title if lesson.cause else ""
        habit = title and f": {title[0].lower()}{title[1:]}"
        return f"That was {grade_words(now.change.lead)}{habit}."

    def second_page(self) -> Iterator[Section]:
        """Made a section at a time, since a front end may have room for only some."""
        _, figure = self._first_figure()
        if isinstance(figure, Estimate):
            sample = f", from {counted(figure.samples, 'trial')}" if figure.samples else ""
            assumes = f" It assumes {figure.assumes}." if figure.assumes else ""
            basis = f"Very likely {interval(figure)}{sample}.{assumes}"
            yield Section("How sure is that?", [Prose(basis)])
        yield from self.game.second_page()

    def one_line(self) -> str:
        """The panel in a small window."""
        if own := self.game.one_line():
            return own
        headline = self.headline()
        if not headline.kind:
            return f"{headline.label}: {headline.beside}"
        trend = "" if self._controller.game.money_name else headline.trend
        return f"{headline.label} {headline.figure} · {trend or headline.beside}"

    def trail(self, whole_deal: bool = False) -> Trail:
        """For the graph. In a replay, its axis can run on to the end of the deal."""
        session = self._controller.session
        return trail_of(session, session.deal_end(session.ply) if whole_deal else None)

    def _first_figure(self) -> tuple[str, Number | None]:
        """With its label: the money to expect, or else the chance to win."""
        now = self._controller.snapshot
        if name := now.game.money_name:
            money = now.figures.get(name)
            return now.game.labels[name], money if isinstance(money, Number) else None
        return now.game.headline_label, now.headline

    def _beside(self, figure: Number) -> str:
        now = self._controller.snapshot
        if figure.unit == "dollars":
            if now.status != "playing":
                return "the result"
            return f"{number_text(now.headline, 0)} to win" if now.headline else ""
        if not (isinstance(figure, Exact) and figure.ratio in (0, 1)):
            if now.game.adviser:
                return "if you play well"
            is_short = isinstance(figure, Exact) and figure.ratio * _LONGEST_ODDS > 1
            return one_in(figure.ratio) if isinstance(figure, Exact) and is_short else ""
        if now.game.match:
            return "deal won" if figure.value else "deal lost"
        if now.status in ("won", "lost"):
            return now.status
        return "sure to win" if figure.value else "no way to win"

    def _waiting(self) -> str:
        jobs = self._controller.jobs
        if jobs.runner.compiling:
            return "getting ready…"
        progress = jobs.progress.get("figures")
        if progress and progress.total and not self._controller.game.adviser:
            return f"counting… {progress.done / progress.total:.0%} done"
        return "working it out…" if "figures" in jobs else "no figure here"

    # Help, and the end

    def advice(self) -> tuple[Advice, ...]:
        return advice_of(self._controller.hint)

    def last_winnable_words(self, found: LastWinnable) -> str:
        return last_winnable_words(self._controller.session, found)

    def ending(self) -> Ending | None:
        """None while play goes on."""
        if not (ending := self.game.ending()):
            return None
        facts = [*self._final_score(), *ending.facts]
        return structs.replace(ending, facts=tuple(filter(None, facts)))

    def _final_score(self) -> Iterator[str]:
        """A game that is played elsewhere has its score there. The time bonus is kept apart."""
        kind, session, settings = self._controller.kind, self._controller.session, self._settings()
        if kind == "advise" or not (scorer := session.game.scorer):
            return
        yield self.balance() if kind == "live" else ""
        yield self.score()
        is_shown = session.status == "won" and not (settings.hide_score or settings.hide_time)
        if is_shown and (bonus := scorer.time_bonus(int(session.stopwatch.seconds or 0))):
            yield f"Time bonus {bonus:,}"
