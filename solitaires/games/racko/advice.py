"""A rack from a real table, where nothing is known of the opponents' moves."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from solitaires.core.cards import numbered
from solitaires.core.errors import InputError
from solitaires.core.figures import Progress
from solitaires.core.notation import TEXT_LIMIT, read_cards
from solitaires.core.parts import Hint
from solitaires.core.text import counted, quoted
from solitaires.games.racko.bots import BEST_QUICK, load_weights, variant_key
from solitaires.games.racko.rack import SLOTS, Rules
from solitaires.games.racko.rules import SPARE, Turn
from solitaires.games.racko.view import View

ASSUMES = "strong play, and opponents as far along as usual"
SAMPLES = 3000

_DASH = r" ?(?:[-–—−:]|\.\.+|…) ?"
# Two numbers joined by a dash, such as 18-25, but not a longer chain such as 3-18-25.
_SPAN = re.compile(rf"(?<![-–—−:\d])(?<![-–—−:] )\d{{1,9}}{_DASH}\d{{1,9}}(?!\d|{_DASH}\d)")


@dataclass(frozen=True)
class TypedRack:
    view: View  # every card seen counts as a discard
    card: int | None  # the drawn or else the face-up card, if either was given

    @property
    def moves(self) -> tuple[str, ...]:
        return self.view.turn_moves if self.card else ("draw",)


def read_typed_rack(rules: Rules, rack: str, discard: str, drawn: str, seen: str) -> TypedRack:
    """The arguments are the texts of `advise`'s flags of the same names."""
    held = _numbers(rack, rules, "--rack")
    if len(held) != SLOTS:
        raise InputError(f"--rack: {counted(len(held), 'card')}, where a rack has {SLOTS}")
    up, in_hand = _numbers(discard, rules, "--discard"), _numbers(drawn, rules, "--drawn")
    if span := _SPAN.search(seen[:TEXT_LIMIT]):
        raise InputError(
            f"--seen: {quoted(span[0])} may be two cards or a range; give each card, with spaces"
        )
    # A card that went round the table may well have been noted twice.
    gone = _numbers(seen, rules, "--seen", repeats=True)
    for flag, cards in (("--discard", up), ("--drawn", in_hand)):
        if len(cards) > 1:
            raise InputError(f"{flag} takes one card, not {len(cards)}")
    for flag, cards in (("--discard", up), ("--drawn", in_hand), ("--seen", gone)):
        if both := [card for card in cards if card in held]:
            raise InputError(f"{flag}: {both[0]} is in the rack too")
    if up and up == in_hand:
        raise InputError(f"--drawn: {up[0]} is the face-up card too")
    discards = (*sorted(set(gone) - {*up, *in_hand}), *up)
    scores, stock = (0,) * rules.players, max(SPARE - len(discards) - len(in_hand), 0)
    view = View(rules, 0, 0, scores, held, held, discards, stock)
    if in_hand:
        view = replace(view, holding=True, drawn=in_hand[0])
    if not view.hidden:
        raise InputError("--seen leaves no card to draw; leave out those that were reshuffled")
    return TypedRack(view, next(iter(in_hand + up), None))


def _numbers(text: str, rules: Rules, flag: str, repeats: bool = False) -> tuple[int, ...]:
    return tuple(map(int, read_cards(text, numbered(rules.top), flag, repeats)))


def advice(typed: TypedRack, samples: int | None) -> Iterator[Hint | Progress]:
    yield Progress(0, 1, "Getting the bots ready")
    from solitaires.games.racko.estimates import Sampler, rank_moves

    view = _fit_discards(typed.view)
    sampler = Sampler(view, [BEST_QUICK] * view.rules.players)
    usual: Sequence[Sequence[int]] = load_weights("opening")[variant_key(view.rules)]["opponents"]
    sampler.assume_bands(usual[view.cards_away - 1])
    yield from rank_moves(sampler, typed.moves, samples or SAMPLES, ASSUMES)


def _fit_discards(view: View) -> View:
    """Seen cards for which the discard pile has no room go into the opponents' racks."""
    room, players = SPARE - 1 - view.holding, view.rules.players
    surplus = view.discards[:-room]
    if not surplus:
        return view
    free = list(product(range(SLOTS), range(1, players)))
    turns: list[Turn] = []
    for card in surplus:
        home = card * SLOTS / view.rules.top - 0.5
        slot, owner = min(free, key=lambda place: abs(place[0] - home))
        free.remove((slot, owner))
        turns += (
            Turn(seat, card, seat == owner, slot if seat == owner else None, view.face_up)
            for seat in range(players)
        )
    return replace(view, discards=view.discards[-room:], stock_size=1, turns=tuple(turns))
