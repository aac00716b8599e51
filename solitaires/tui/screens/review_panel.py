"""The review's panel: the split, the move on the table, and the key moments."""

from collections.abc import Callable
from functools import partial

from solitaires.core.figures import Progress
from solitaires.core.numbers import number_text
from solitaires.play.controller import Controller
from solitaires.play.review import DealReview, Moment, deals_of
from solitaires.play.review_words import change, comment, feat_words, mark, split
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.palette import TONE_INKS
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.screens.review_graph import draw_review_graph

_SIGNS = (" ", "+", "−", "=")


class ReviewPanel:
    def __init__(self, controller: Controller, go_to: Callable[[int], object]) -> None:
        self._controller, self._go_to = controller, go_to
        self.deals = deals_of(controller.session)
        self.progress: Progress | None = None

    @property
    def deal(self) -> DealReview:
        """The one that the replay stands in."""
        return next(deal for deal in self.deals if self._controller.session.ply <= deal.last)

    def draw_graph(self, canvas: Canvas) -> None:
        draw_review_graph(canvas, self._controller.session, self.deal, self._go_to)

    def _moments(self) -> list[Moment]:
        """Those that end at the position on the table, a choice first."""
        ply = self._controller.session.ply
        return [moment for moment in self.deal.moments if moment.ply == ply]

    def _waiting(self) -> str:
        if self._controller.errands.runner.compiling:
            return "Compiling, this once…"
        progress = self.progress
        begun = progress and progress.total and self.deal.chances
        return (
            f"Reviewing… {progress.done / progress.total:.0%}"
            if progress and begun
            else "Reviewing…"
        )

    def spoilers(self) -> list[str]:
        """They show at the deal's two ends, and at the position that they are about."""
        ply, deal = self._controller.session.ply, self.deal
        return [s.words for s in deal.spoilers if ply in (s.ply, deal.first, deal.last)]

    def folded_comment(self) -> str:
        """What a small window has no other room for."""
        return " ".join(self.spoilers() or map(comment, self._moments()[:1]))

    def draw_folded(self, line: Canvas) -> None:
        deal, words = self.deal, self._waiting()
        if deal.complete:
            start, luck, errors, result = (text for _, text in split(deal))
            luck, errors = luck.lstrip("≈"), errors.lstrip("≈")
            words = (
                f"{start} {luck} luck"
                + f" −{errors} errors" * (not deal.exact or bool(deal.choices))
                + f" = {result}"
            )
        x = line.text(0, 0, words, "accent") + 1
        self.draw_graph(line.part(x, 0, line.width - x, 1))

    def draw(self, sheet: Sheet, with_graph: bool) -> None:
        self._draw_split(sheet)
        if with_graph:
            self.draw_graph(sheet.take(5 + (sheet.canvas.height - 21) // 2))
        self._draw_move(sheet, rows=4 if with_graph else 6)
        self._draw_key_moments(sheet)

    def _draw_split(self, sheet: Sheet) -> None:
        deal, game = self.deal, self._controller.session.game
        basis = "on the ceiling" if game.ceiling_name else "estimate" if game.adviser else "exact"
        sheet.heading("The split" if game.adviser else "All luck", basis)
        if not deal.complete:
            sheet.note(self._waiting(), "accent", rows=4)
            return
        inks = (
            "text bold",
            "good bold" if deal.luck > 0 else "bad bold",
            "text bold",
            "accent bold",
        )
        for sign, (label, value), ink in zip(_SIGNS, split(deal), inks, strict=True):
            sheet.row(f"{sign} {label}", value, ink)

    def _draw_move(self, sheet: Sheet, rows: int) -> None:
        session, deal = self._controller.session, self.deal
        chance = deal.chances.get(session.ply) or self._controller.snapshot.headline
        title = f"Move {session.ply}" if session.ply > deal.first else "The deal"
        sheet.heading(title, number_text(chance) if chance else "")
        end = sheet.y + rows
        for moment in self._moments():
            if moment.judgement or moment.is_clear_luck:
                sheet.note(comment(moment), TONE_INKS[mark(moment)[1]])
        feats = map(feat_words, deal.feats if session.ply == deal.last else ())
        sheet.note(" ".join([*self.spoilers(), *feats]), "text")
        sheet.y = max(sheet.y, end)

    def _draw_key_moments(self, sheet: Sheet) -> None:
        deal, ply = self.deal, self._controller.session.ply
        game = self._controller.session.game
        moments, mistakes = deal.key_moments, len(deal.mistakes)
        aside = f"{mistakes or 'no'} mistake{'s' * (mistakes != 1)}"
        sheet.heading("Key moments", aside if deal.complete and game.adviser else "")
        reached = sum(moment.ply <= ply for moment in moments)
        top = max(min(reached - (sheet.room + 1) // 2, len(moments) - sheet.room), 0)
        digits = len(str(deal.last))
        for moment in moments[top : top + max(sheet.room, 0)]:
            sign, tone = mark(moment)
            here = moment.ply == ply
            label = f"{moment.ply:>{digits}}    {moment.words}"
            row = sheet.row(
                label, change(moment), TONE_INKS[tone], "accent bold" if here else "text"
            )
            row.text(digits + 1, 0, sign, f"{TONE_INKS[tone]} bold")
            row.spot(partial(self._go_to, moment.ply))
