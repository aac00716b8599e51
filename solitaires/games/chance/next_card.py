"""What the next card of the chance solitaire may do, and what the last one did."""

from gmpy2 import mpq

from solitaires.core.numbers import percent
from solitaires.core.text import counted
from solitaires.counting.chains import chain_win
from solitaires.games.chance.table import View
from solitaires.games.prospects import left_with

Outcomes = dict[str, tuple[mpq, mpq]]  # each one's chance, and the chance to win after it


def outcomes(view: View, win: mpq) -> Outcomes:
    """Of the next move, where the pile is played in the order dealt."""
    if not view.dealt_pile:
        return {str(row.kings): (row.chance, row.win) for row in view.kings_table}
    if view.pile and not view.hand and view.is_king(view.pile[0]):
        return {"none": (mpq(1), win)}
    return next_turned(view)


def next_turned(view: View) -> Outcomes:
    """Of the next face-down card, whenever it is turned. Each open chain has a king to find."""
    cards, chains = len(view.face_down), view.open_chains
    if not cards:
        return {}
    if chains:
        found = {"king": (mpq(chains, cards), chain_win(cards - 1, chains - 1))}
        if chains < cards:
            found["other"] = (1 - mpq(chains, cards), chain_win(cards - 1, chains))
        return found
    at_home = mpq(view.face_down[0] not in view.leftovers, cards)
    win = mpq(0) if view.misplaced else chain_win(cards - 1, 0)
    found = {"home": (at_home, win), "other": (1 - at_home, mpq(0))}
    return {name: outcome for name, outcome in found.items() if outcome[0]}


def prospects(view: View, win: mpq) -> tuple[tuple[str, str], ...]:
    if not view.dealt_pile:
        none, *some = view.kings_table
        return (
            ("no king", left_with(win, none.win)),
            ("one king", left_with(win, some[0].win)),
            ("more kings", f"at most {percent(some[1].win)}"),
        )
    if view.misplaced:
        return ()
    rows = []
    for name, (chance, after) in next_turned(view).items():
        count, own = int(chance * len(view.face_down)), view.pack.show(view.face_down[0])
        words = f"the {own}" if name == "home" else counted(count, name)
        rows.append((words, left_with(win, after)))
    return tuple(rows)


def reason(before: View, after: View, now: mpq) -> str:
    show, turned = after.pack.show, len(after.found) - len(before.found)
    if not before.dealt_pile and not after.chains:
        return _pile_words(after)
    if after.misplaced:
        place = after.misplaced[0]
        if before.misplaced:
            return "One card out of place has lost the game. The rest are turned only to show why."
        return f"{show(after.face_up[place])} lay where {show(place)} belongs, so you lose."
    if after.is_over:
        return "That was the last card, and every one is in its place!"
    if turned > 1 or not before.dealt_pile:
        return f"{counted(len(after.face_up) - len(before.face_up), 'more card')} went home."
    if not turned:
        return "A king from the pile goes straight home. It frees no card, so nothing changes."
    if after.leftovers:
        return f"{show(after.leftovers[-1])} lay in its own place all along."
    return _chain_words(after, now)


def _pile_words(view: View) -> str:
    kings = sum(map(view.is_king, view.dealt_pile))
    if not kings:
        return "No king in the pile: the best start, since each of its cards starts a chain."
    chains = counted(view.open_chains, "chain") if view.open_chains else "none"
    pile = f"The pile has {view.kings(kings)}."
    return f"{pile} A king starts no chain, so you have {chains}, not {view.suits}."


def _chain_words(view: View, now: mpq) -> str:
    taken = next(chain[-1] for chain in reversed(view.chains) if len(chain) > 1)
    card, left = view.pack.show(taken), len(view.face_down)
    if now == 1:
        return f"You took up {card}. No card still face down can spoil it: you are sure to win."
    if not view.is_king(taken):
        return f"You took up {card}, so you go on. Long chains win, and only a king ends one."
    if view.open_chains:
        chains = counted(view.open_chains, "chain is", "chains are")
        return f"{card} is a king, and ends this chain. {chains} left to reach {left} cards."
    return f"{card} ends the last chain. The {left} cards face down must all be at home already."
