"""The quick bots, in plain Python. Each names a slot for a card, or None to pass it by."""

from solitaires.core.errors import InputError
from solitaires.core.text import quoted
from solitaires.games.racko.rack import SLOTS, Rack, Rules, cards_away, placed
from solitaires.games.racko.rules import KEEPS, TAKES
from solitaires.games.racko.strong import strong_keep, strong_take
from solitaires.games.racko.view import View

QUICK_LEVELS = ("novice", "casual", "strong")
LEVELS = (*QUICK_LEVELS, "expert")
BEST_QUICK = "strong"
# After this many rounds every bot plays as `strong`. Under the run rule a novice can otherwise
# undo its own work for ever, and two casual bots can each wait for a card that the other holds.
PATIENCE = 40


def read_level(text: str) -> str:
    name = text.strip().lower()
    if name not in LEVELS:
        raise InputError(f"there is no bot {quoted(name)}; the bots are {', '.join(LEVELS)}")
    return name


def quick_level(level: str) -> str:
    return BEST_QUICK if level == "expert" else level


def quick_move(level: str, view: View) -> str:
    """The move of the seat whose view and turn it is."""
    level = BEST_QUICK if view.round > PATIENCE else level
    slot = _slot(level, view, view.drawn or view.face_up)
    if view.holding:
        return "discard" if slot is None else KEEPS[slot]
    return "draw" if slot is None else TAKES[slot]


def _slot(level: str, view: View, card: int) -> int | None:
    rack, rules = view.rack, view.rules
    if level == "novice" and not _settled(rack, rules):
        return novice_slot(rack, card, rules)
    if level in ("novice", "casual"):
        return casual_slot(rack, card, rules, face_up=not view.holding)
    if view.holding:
        return strong_keep(rack, card, rules)
    return strong_take(rack, card, rules, view.drawable)


def _home(card: int, rules: Rules) -> int:
    return (SLOTS * card - 1) // rules.top


def _settled(rack: Rack, rules: Rules) -> bool:
    """Every card at home. Only the run rule lets play go on from there."""
    return all(_home(card, rules) == slot for slot, card in enumerate(rack))


def novice_slot(rack: Rack, card: int, rules: Rules) -> int | None:
    home = _home(card, rules)
    return None if _home(rack[home], rules) == home else home


def _casual_key(rack: Rack, rules: Rules) -> tuple[int, int]:
    """Cards away, then how far the cards are from an evenly spaced rack."""
    offsets = (20 * card - rules.top * (2 * slot + 1) - 10 for slot, card in enumerate(rack))
    return cards_away(rack, rules), sum(map(abs, offsets))


def casual_slot(rack: Rack, card: int, rules: Rules, face_up: bool) -> int | None:
    key, slot = min((_casual_key(placed(rack, s, card), rules), s) for s in range(SLOTS))
    now = _casual_key(rack, rules)
    return slot if (key[0] < now[0] if face_up else key < now) else None
