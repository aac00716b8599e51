"""The state of a game, hidden cards included, and the moves that change it."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from solitaires.core.cards import numbered
from solitaires.core.errors import IllegalMove
from solitaires.core.shuffle import Dealer
from solitaires.core.text import quoted
from solitaires.games.racko.rack import SLOTS, Rack, Rules, goes_out, placed, points

ROUND_LIMIT = 100
SPARE = 20  # the cards outside the racks, with any number of players

TAKES = tuple(f"take-{slot + 1}" for slot in range(SLOTS))
KEEPS = tuple(f"keep-{slot + 1}" for slot in range(SLOTS))
OPENING_MOVES = ("draw", *TAKES)
CLOSING_MOVES = ("discard", *KEEPS)

ScoreSheet = tuple[tuple[int, ...], ...]  # each finished deal's points, by seat


class Turn(NamedTuple):
    """A finished turn, as the whole table saw it."""

    seat: int
    offered: int  # the face-up card when it began
    took: bool  # that card, rather than a blind one
    slot: int | None  # None if a drawn card was discarded
    discarded: int
    reshuffled: bool = False  # it emptied the draw pile, and the discards became a new one

    @property
    def move(self) -> str:
        """The move that ended the turn."""
        return "discard" if self.slot is None else (TAKES if self.took else KEEPS)[self.slot]


@dataclass(frozen=True)
class Ending:
    """A finished deal, with every rack shown."""

    winner: int | None
    racks: tuple[Rack, ...]
    points: tuple[int, ...]


@dataclass(frozen=True)
class State:
    rules: Rules
    deal: int
    scores: tuple[int, ...]
    dealt: tuple[Rack, ...]
    racks: tuple[Rack, ...]
    stock: tuple[int, ...]  # the next card first
    discards: tuple[int, ...]  # the face-up card last
    drawn: int | None = None
    turns: tuple[Turn, ...] = ()
    recycled: tuple[tuple[int, ...], ...] = ()  # each reshuffle's cards, in rising order
    ending: Ending | None = None
    score_sheet: ScoreSheet = ()

    @property
    def mover(self) -> int:
        return (self.deal + len(self.turns)) % self.rules.players


def is_last_deal(rules: Rules, scores: tuple[int, ...]) -> bool:
    """Whether play stops, once a deal has ended with these scores."""
    return rules.single or max(scores) >= rules.target


def start_deal(
    rules: Rules, dealer: Dealer, deal: int, scores: tuple[int, ...], sheet: ScoreSheet = ()
) -> State:
    deck = tuple(map(int, dealer.shuffle(numbered(rules.top).cards, str(deal))))
    players, dealt = rules.players, SLOTS * rules.players
    racks = tuple(deck[(seat - deal) % players : dealt : players][::-1] for seat in range(players))
    state = State(
        rules, deal, scores, racks, racks, deck[dealt + 1 :], (deck[dealt],), score_sheet=sheet
    )
    for seat in ((deal + later) % players for later in range(players)):
        if goes_out(racks[seat], rules):
            return _end_deal(state, seat)
    return state


def read_move(text: str) -> str:
    text = text.strip().lower()
    match = re.fullmatch(r"(keep|take)[-–_ ]?0?([0-9]+)", text)
    return f"{match[1]}-{match[2]}" if match else text


def slot_of(move: str) -> int | None:
    """The slot, from 0, that a move fills."""
    _, _, number = move.partition("-")
    return int(number) - 1 if number else None


def apply(state: State, move: str, dealer: Dealer) -> State:
    if fault := _why_illegal(state, move):
        raise IllegalMove(fault)
    if move == "next":
        return start_deal(state.rules, dealer, state.deal + 1, state.scores, state.score_sheet)
    if move == "draw":
        return replace(state, drawn=state.stock[0], stock=state.stock[1:])
    seat, state = state.mover, _finish_turn(state, slot_of(move))
    if goes_out(state.racks[seat], state.rules):
        return _end_deal(state, seat)
    if len(state.turns) == ROUND_LIMIT * state.rules.players:
        return _end_deal(state, None)
    return state if state.stock else _reshuffle(state, dealer)


def _why_illegal(state: State, move: str) -> str:
    if move not in (*OPENING_MOVES, *CLOSING_MOVES, "next"):
        return (
            f"{quoted(move)} is not a RACK-O move; the moves are draw, discard, "
            "keep-1 to keep-10, take-1 to take-10 and next"
        )
    if state.ending:
        if is_last_deal(state.rules, state.scores):
            return "the game is over"
        return "" if move == "next" else "this deal is over; next starts another"
    if move == "next":
        return "this deal is not over yet"
    if state.drawn is None and move in CLOSING_MOVES:
        return f"no card has been drawn; draw, or take the {state.discards[-1]}"
    if state.drawn is not None and move in OPENING_MOVES:
        return "the drawn card must first be kept or discarded"
    return ""


def _finish_turn(state: State, slot: int | None) -> State:
    seat, offered, took = state.mover, state.discards[-1], state.drawn is None
    card = offered if state.drawn is None else state.drawn
    racks = list(state.racks)
    if slot is not None:
        racks[seat], card = placed(racks[seat], slot, card), racks[seat][slot]
    return replace(
        state,
        racks=tuple(racks),
        discards=(*(state.discards[:-1] if took else state.discards), card),
        drawn=None,
        turns=(*state.turns, Turn(seat, offered, took, slot, card)),
    )


def _reshuffle(state: State, dealer: Dealer) -> State:
    cards = tuple(sorted(state.discards[:-1]))
    label = f"{state.deal}.{len(state.recycled) + 1}"
    return replace(
        state,
        stock=tuple(map(int, dealer.shuffle(tuple(map(str, cards)), label))),
        discards=state.discards[-1:],
        turns=(*state.turns[:-1], state.turns[-1]._replace(reshuffled=True)),
        recycled=(*state.recycled, cards),
    )


def _end_deal(state: State, winner: int | None) -> State:
    won = tuple(points(rack, state.rules, seat == winner) for seat, rack in enumerate(state.racks))
    scores = tuple(old + new for old, new in zip(state.scores, won, strict=True))
    sheet = (*state.score_sheet, won)
    return replace(state, scores=scores, ending=Ending(winner, state.racks, won), score_sheet=sheet)
