"""What is counted of a game without choices: from its cards, or from what a person tells of it."""

from typing import TypeAlias

from solitaires.core.cards import Deck
from solitaires.core.errors import InputError
from solitaires.core.game import AnyGame
from solitaires.counting import patterns
from solitaires.games.chance import table as chance
from solitaires.games.chance.game import Chance
from solitaires.games.clock.game import Clock
from solitaires.games.clock.table import CENTRE, DEPTH, PILES
from solitaires.games.frustration.game import Frustration
from solitaires.games.klondike.inspection.game import Inspection
from solitaires.games.klondike.inspection.table import UP_CARDS

# The measures. `wins` is 0 or 1, and `card` the one at which the game ended, or WON.
WINS, MATCHES, CARD, KINGS = "wins", "matches", "card", "kings"
WON = "won"

Value: TypeAlias = int | str
Outcome = dict[str, Value]
Told = dict[str, int]  # some of a game's measures, as they were typed


def has_law(game: AnyGame) -> bool:
    return isinstance(game, Frustration | Chance | Clock | Inspection)


def outcome_of(game: AnyGame, deck: Deck) -> Outcome:
    """The cards decide it, however far anybody played them."""
    match game:
        case Frustration():
            matched = [n for n, card in enumerate(deck, 1) if game.is_match(card, n)]
            return {WINS: not matched, MATCHES: len(matched), CARD: matched[0] if matched else WON}
        case Chance():
            end = chance.State(deck, game.unseen_table).played_out()
            return {WINS: not end.misplaced, KINGS: sum(map(end.is_king, end.dealt_pile))}
        case Clock():
            return completed(game, {CARD: _clock_length(game, deck)})
    return layout_outcome(tuple(deck[place] for place in UP_CARDS))


def layout_outcome(up_cards: Deck) -> Outcome:
    return dict(patterns.classify(up_cards))


def _clock_length(game: Clock, deck: Deck) -> int:
    faces, face_down, pile = game.pack.faces, [DEPTH] * PILES, CENTRE
    while face_down[pile]:
        face_down[pile] -= 1
        pile = faces[deck[pile + PILES * face_down[pile]]].rank
    return len(deck) - sum(face_down)


def numbers_of(game: AnyGame) -> dict[str, range]:
    """The measures that can be typed as a number, with the numbers that they can be."""
    cards = len(game.pack.cards)
    match game:
        case Frustration():
            return {MATCHES: range(cards + 1), CARD: range(1, cards + 1)}
        case Chance():
            return {KINGS: range(game.suits + 1)}
        case Clock():
            return {CARD: range(DEPTH, cards + 1)}
    return {}


def implied_results(game: AnyGame, told: Told) -> set[bool]:
    """Whether it was won, by each measure that says so. Two answers contradict each other."""
    results = {bool(told[WINS])} if WINS in told else set()
    if MATCHES in told:
        results.add(not told[MATCHES])
    if CARD in told and told[CARD] < len(game.pack.cards):
        results.add(False)
    elif CARD in told and isinstance(game, Clock):
        results.add(True)
    return results


def completed(game: AnyGame, told: Told) -> Outcome:
    """What was told, with all that follows from it."""
    numbers = numbers_of(game)
    for name in told.keys() - {WINS}:
        if name not in numbers:
            raise InputError(f"in {game.title}, {name} is not counted")
        if told[name] not in (span := numbers[name]):
            raise InputError(f"{name} can be {span[0]} to {span[-1]:,}, not {told[name]:,}")
    results = implied_results(game, told)
    if len(results) > 1:
        raise InputError("the results of one game disagree about whether it was won")
    if not results and CARD in told:
        last = told[CARD]
        raise InputError(f"{last} is the last card, so write won, or lost at {last}")
    outcome: Outcome = {**told, WINS: results.pop()} if results else {**told}
    if outcome.get(WINS):
        implied: Outcome = {MATCHES: 0, CARD: WON}
        outcome |= {name: value for name, value in implied.items() if name in numbers}
    return outcome
