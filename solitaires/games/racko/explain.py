"""How a position's figures come about."""

from collections.abc import Iterator
from math import factorial

from solitaires.core.figures import Estimate, Exact, Figures
from solitaires.core.numbers import interval, number_text, one_in, percent
from solitaires.core.report import Block, Column, Heading, Picture, Prose, Report, Rows, Tone
from solitaires.core.text import counted
from solitaires.games.racko.odds import in_order, order_counts, order_rarity
from solitaires.games.racko.rack import SLOTS, ascending_start, spans
from solitaires.games.racko.view import View
from solitaires.games.racko.words import result_words


def explain(view: View, figures: Figures) -> Report:
    blocks = [*rack_blocks(view), *_draw_blocks(view, figures), *_win_blocks(view, figures)]
    return Report("Why these odds", [*blocks, *_dealt_blocks(view)])


def rack_blocks(view: View) -> Iterator[Block]:
    """The cards worth keeping, and the gaps between them."""
    yield Heading(f"{counted(view.cards_away, 'card')} away")
    tones: list[Tone] = ["good" if slot in view.keepers else "dim" for slot in range(SLOTS)]
    cards = [f"[{c:>2}]" if s in view.keepers else f" {c:>2} " for s, c in enumerate(view.rack)]
    yield Picture(
        [
            [("slot " + "".join(f" {slot + 1:>2}  " for slot in range(SLOTS)), "dim")],
            [("card ", "dim"), *((f"{c} ", tone) for c, tone in zip(cards, tones, strict=True))],
        ]
    )
    if not view.gaps:
        return
    run = ", and for a run of three" * view.rules.run_rule
    yield Prose(
        f"At most {counted(len(view.keepers), 'card')} can stay, such as those in brackets. Kept "
        f"cards must ascend and leave enough numbers for the slots between them{run}."
    )
    yield Rows(
        [Column("Slots to change"), Column("Numbers that fit"), Column("Of them unseen", "count")],
        [
            [
                spans(slot + 1 for slot in gap.slots),
                spans(gap.cards),
                sum(card in gap.cards for card in view.drawable),
            ]
            for gap in view.gaps
        ],
    )


def _draw_blocks(view: View, figures: Figures) -> Iterator[Block]:
    improve = figures.get("improve")
    if view.ending or not isinstance(improve, Exact):
        return
    yield Heading(f"A blind draw helps: {percent(improve.ratio)}")
    source = "reshuffled cards not seen since" if view.recycled else "cards that you have not seen"
    yield Prose(
        f"Of the {len(view.drawable)} {source}, {len(view.outs)} would lower cards away"
        + (f": {spans(view.outs)}." if view.outs else ".")
        + " The figure is exact if each is as likely as any other to be drawn."
    )


def _win_blocks(view: View, figures: Figures) -> Iterator[Block]:
    win = figures.get("win")
    if view.ending:
        yield Prose(result_words(view), "strong")
    elif not isinstance(win, Estimate):
        yield Heading("Chance to win this deal")
        yield Prose("It can only be estimated, and no samples have been played yet.", "dim")
    else:
        yield Heading(f"Chance to win this deal: {number_text(win)}")
        yield Prose(
            f"The hidden cards were dealt again {counted(win.samples, 'time')} and the deal played "
            f"out. You went out first in {round(win.value * win.samples):,}; the 95% interval is "
            f"{interval(win)}. It assumes {win.assumes}."
        )
        yield Prose(
            "Random racks would flatter you, because the bots have been sorting. So each sample "
            "gives a bot a rack with which it would have made the moves that you saw."
        )
        yield _opponent_rows(view, figures)
    match = figures.get("match_win")
    if isinstance(match, Estimate):
        yield Prose(
            f"The match was played on to {view.rules.target} points "
            f"{counted(match.samples, 'time')}, and you won {number_text(match)} of them "
            f"({interval(match)})."
        )


def _opponent_rows(view: View, figures: Figures) -> Rows:
    columns = [Column("Opponent"), Column("Slots changed", "count"), Column("Seen going in")]
    return Rows(
        [*columns, Column("Cards away")],
        [
            [
                view.names[seat],
                sum(slot.came != "dealt" for slot in slots),
                " ".join(str(slot.card) for slot in slots if slot.card),
                number_text(away),
            ]
            for seat, slots in enumerate(view.slots)
            if isinstance(away := figures.get(f"away_{seat}"), Estimate)
        ],
    )


def _dealt_blocks(view: View) -> Iterator[Block]:
    length, start = in_order(view.dealt), ascending_start(view.dealt)
    orders = sum(count for longest, count in order_counts().items() if longest >= length)
    yield Heading("The rack that you were dealt")
    yield Prose(
        f"{' '.join(map(str, view.dealt))} had {counted(length, 'card')} in order. Of the "
        f"{factorial(SLOTS):,} orders of ten cards, {orders:,} have as many or more: "
        f"{one_in(order_rarity(length))}."
        + f" Its first {start} cards ascended: 1 in {start}! = {factorial(start):,}."
        * (start > 1)
    )
