"""Why the chance solitaire's chance is what it is: the chains, and the layouts that win."""

from collections.abc import Iterator

from gmpy2 import fac, mpq

from solitaires.core.cards import Deck
from solitaires.core.numbers import one_in, percent, unless_tiny
from solitaires.core.report import Block, Column, Heading, Picture, Prose, Report, Rows, Tone
from solitaires.core.text import counted
from solitaires.counting.chains import winning_layouts
from solitaires.games.chance.table import View

Line = list[tuple[str, Tone]]
_CARDS_A_LINE = 10
_MOST_ROWS = 6
_HOME = "  all go home"


def explain(view: View) -> Report:
    blocks: list[Block] = [
        Prose(
            "Each card sends you to its own place, where the next one lies. A chain runs like that "
            "from a pile card to a king, and puts right every card on it. You lose only if some "
            "cards lie in each other's places, in a cycle with no king: no chain can get in."
        ),
        Picture(_chains(view)),
    ]
    if not view.dealt_pile:
        when = f"With {view.kings(0)} in the pile"
        blocks += _count(view, len(view.places), len(view.rows), when)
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
        example, king = view.places[:5], view.rows[0][-1]
        chain, cycle = (example[::2], example[1::2]) if len(example) > 3 else (example[:1], example)
        return [
            *_chain_lines(view, "chain", (*chain[1:2], chain[0], *chain[2:], king), "good", _HOME),
            *_chain_lines(view, "cycle", (*cycle, cycle[0]), "bad", "  never reached"),
        ]
    lines = []
    for chain in (*view.chains, *((card,) for card in view.pile)):
        if view.is_king(chain[-1]):
            lines += _chain_lines(view, "chain", chain, "good")
        else:
            lines += _chain_lines(view, "chain", chain, "accent", " → ?")
    for cycle in view.leftover_cycles:
        if len(cycle) > 1:
            lines += _chain_lines(view, "cycle", (*cycle, cycle[0]), "bad")
    return lines


def _chain_lines(view: View, label: str, cards: Deck, tone: Tone, ending: str = "") -> list[Line]:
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
    yield Heading("Counting the layouts that win")
    opening = (
        f"{when}, {counted(face_down, 'card is', 'cards are')} face down, with "
        f"{counted(chains, 'chain')} to run. Every way that they can lie is as likely as the next, "
        f"and {percent(chance)} of those ways win. "
    )
    if not chains:
        yield Prose(opening + "Only one does: the one with every card at home already.")
    else:
        yield Prose(
            opening + "In a winning layout a few cards were dealt at home, and the chains pass "
            "through all the others. The table sorts them by how many were at home."
        )
        rows = [(str(j), mpq(count, total)) for j, count in enumerate(layouts[:_MOST_ROWS])]
        if rest := sum(layouts[_MOST_ROWS:]):
            rows.append((f"{_MOST_ROWS} or more", mpq(rest, total)))
        yield Rows([Column("Cards at home"), Column("Share of all layouts", "percent", 4)], rows)
        yield Prose(
            f"With j at home, C({face_down - chains}, j) × {chains} × ({face_down - 1} − j)! of "
            f"the {face_down}! layouts win. C(n, j) is the number of ways to pick j things of n.",
            "dim",
        )
    yield Prose(f"In all {percent(chance, 4)}: {one_in(chance)}.", "strong")


def _kings(view: View) -> Iterator[Block]:
    table = view.kings_table
    total = sum(row.chance * row.win for row in table)
    yield Heading("Before looking at the pile")
    yield Prose(
        "A king in the pile starts no chain, and fewer chains reach fewer cards. Each line shows "
        "how often the pile has so many kings, and how often such a deal is won. The last column "
        f"multiplies the two, and adds up to {percent(total)}."
    )
    shares = (Column(t, "percent") for t in ("How often", "You then win", "Share of all deals"))
    rows = [(n, *map(unless_tiny, (chance, win, chance * win))) for n, chance, win in table]
    lit = frozenset([sum(map(view.is_king, view.dealt_pile))] if view.dealt_pile else [])
    yield Rows([Column("Kings", "count"), *shares], rows, lit)
