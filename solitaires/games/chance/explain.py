"""Why the chance solitaire's chance is what it is: the chains, and the layouts that win."""

from collections.abc import Iterator

from gmpy2 import fac, mpq

from solitaires.core.cards import Deck
from solitaires.core.numbers import one_in, percent
from solitaires.core.report import Block, Column, Heading, Picture, Prose, Report, Rows, Tone
from solitaires.core.text import counted
from solitaires.counting.chains import winning_layouts
from solitaires.games.chance.table import PLACES, View

Line = list[tuple[str, Tone]]
_CARDS_A_LINE = 10
_MOST_ROWS = 6


def explain(view: View) -> Report:
    king = view.pack.ranks[-1].name
    blocks: list[Block] = [
        Prose(
            "Each card sends you to its own place, where the next one lies. A chain runs like that "
            f"from a pile card to a {king}, and puts right every card on it. You lose only if some "
            f"cards lie in each other's places, in a cycle with no {king}: no chain can get in."
        ),
        Picture(_chains(view)),
    ]
    if not view.dealt_pile:
        when = f"With {view.kings(0)} in the pile"
        blocks += _count(view, len(PLACES[view.deck]), len(view.rows), when)
    elif view.misplaced:
        place = view.misplaced[0]
        card, home = view.pack.show(view.face_up[place]), view.pack.show(place)
        blocks.append(Prose(f"{card} lies where {home} belongs, so the game is lost.", "strong"))
    elif view.face_down:
        blocks += _count(view, len(view.face_down), view.open_chains, "Now")
    else:
        blocks.append(Prose("Every card was on a chain or already at home.", "strong"))
    blocks += _kings(view)
    return Report("Why: chains and cycles", blocks)


def _chains(view: View) -> list[Line]:
    if not view.dealt_pile:
        ace, two, three, four, five, *_, king = view.rows[0]
        return [
            *_linked(view, "chain", (three, ace, five, king), "good", "  all go home"),
            *_linked(view, "cycle", (two, four, two), "bad", "  never reached"),
        ]
    lines = []
    for chain in (*view.chains, *((card,) for card in view.pile)):
        ended = view.is_king(chain[-1])
        lines += _linked(
            view, "chain", chain, "good" if ended else "accent", "" if ended else " → ?"
        )
    for cycle in view.leftover_cycles:
        if len(cycle) > 1:
            lines += _linked(view, "cycle", (*cycle, cycle[0]), "bad")
    return lines


def _linked(view: View, label: str, cards: Deck, tone: Tone, ending: str = "") -> list[Line]:
    lines: list[Line] = [
        [
            ("     →" if start else f"{label} ", "dim"),
            ("→".join(map(view.pack.show, cards[start : start + _CARDS_A_LINE])), tone),
        ]
        for start in range(0, len(cards), _CARDS_A_LINE)
    ]
    lines[-1].append((ending, "dim"))
    return lines


def _count(view: View, face_down: int, chains: int, when: str) -> Iterator[Block]:
    layouts, total = winning_layouts(face_down, chains), fac(face_down)
    chance = mpq(sum(layouts), total)
    yield Heading("The layouts that win")
    opening = (
        f"{when}, {counted(face_down, 'card')} can lie face down "
        f"in {face_down}! ways, with {counted(chains, 'chain')} to run. "
    )
    if not chains:
        yield Prose(opening + "Only one of those ways has every card at home already.")
    else:
        spare = face_down - chains
        yield Prose(
            opening + f"A winning layout has some j of the {spare} that are not "
            f"{view.pack.ranks[-1].plural} at home already, and the rest strung along the chains: "
            f"C({spare}, j) × {chains} × ({face_down - 1} − j)! layouts."
        )
        rows = [(str(j), mpq(count, total)) for j, count in enumerate(layouts[:_MOST_ROWS])]
        if rest := sum(layouts[_MOST_ROWS:]):
            rows.append((f"{_MOST_ROWS} or more", mpq(rest, total)))
        yield Rows([Column("At home, j"), Column("Share of all layouts", "percent", 4)], rows)
    yield Prose(f"In all {percent(chance, 4)}: {one_in(chance)}.", "strong")


def _kings(view: View) -> Iterator[Block]:
    table, king = view.kings_table, view.pack.ranks[-1]
    total = sum(row.chance * row.win for row in table)
    yield Heading("Before looking at the pile")
    yield Prose(
        f"A {king.name} in the pile starts no chain, and fewer chains reach fewer cards. The same "
        f"count for each number of {king.plural}, weighed by its chance, gives {percent(total)}."
    )
    yield Rows(
        [
            Column(king.plural.capitalize(), "count"),
            Column("Its chance", "percent"),
            Column("Win with it", "percent"),
            Column("Product", "percent"),
        ],
        [(row.kings, row.chance, row.win, row.chance * row.win) for row in table],
        lit=frozenset([sum(map(view.is_king, view.dealt_pile))] if view.dealt_pile else []),
    )
