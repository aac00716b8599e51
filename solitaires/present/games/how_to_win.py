"""How to win: rules that a person can follow, each with what it is worth.

The players in examples/ follow just these rules, which they know by the same names.
`python -m benchmarks.how_to_win` measures them, and writes the figures beside this module.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from solitaires.core.figures import Estimate
from solitaires.core.numbers import estimated_percent, interval
from solitaires.core.report import Block, Heading, Prose, Report
from solitaires.games import game_class

MEASURED = Path(__file__).with_suffix(".json")


class Rule(NamedTuple):
    title: str
    words: str


class Guide(NamedTuple):
    deals: str  # on which it was measured, to follow "wins 27% of 5,000"
    opening: str  # how to use the rules, and the words that they need
    rules: Mapping[str, Rule]


_KLONDIKE = Guide(
    "deals of draw 3",
    "A blocker is a face-up card that lies on a face-down one. A card of the stock is playable if "
    "it is marked as within reach and has a place to go. For each move, take the first of rules 1 "
    "to 7 that offers one. If none does, play a card of the stock, or else send a card up. Move "
    "runs whole, and where the rules leave it open, prefer a foundation to a column.",
    {
        "look": Rule(
            "Look first",
            "Go through the whole stock before you move a card. With no limit on passes, that "
            "costs no chance.",
        ),
        "turn": Rule(
            "Turn a card",
            "Move a blocker whenever you can. Start with the one that has the most cards under it.",
        ),
        "prepare": Rule(
            "Make a place for a blocker",
            "Make any move that lets a blocker move next. It may be a card from the stock, a card "
            "brought back down, or a column emptied for a king.",
        ),
        "shift": Rule(
            "Fetch the card that a blocker needs",
            "Make a move after which a playable card would let a blocker move. Hold a card of the "
            "stock to see which others it would bring within reach.",
        ),
        "chain": Rule(
            "Build towards a blocker",
            "Play a card of the stock if every card between it and a blocker is in the stock too: "
            "a red 9, say, for a black 6, with a black 8 and a red 7 to come. Going up a suit, "
            "the cards between may also be the last of a column.",
        ),
        "low": Rule(
            "Send low cards up",
            "Send a column's card up if it is at most two ranks above your lowest foundation.",
        ),
        "go on": Rule(
            "Keep the stock alive",
            "Make a move after which some card of the stock is playable. It may be a card "
            "from the stock, a card sent up, or a column emptied for a king.",
        ),
        "most": Rule(
            "Keep the most cards playable",
            "When one of rules 3 to 7 offers several moves, choose the one that leaves the most "
            "cards of the stock playable.",
        ),
        "end": Rule(
            "Take the stock from its end",
            "If that leaves a choice, move a column's card first, and then the card that lies "
            "latest in the stock. The cards before it stay within reach.",
        ),
        "dig": Rule(
            "Dig before you give up",
            "With no other move, split a run so that the card under the cut can go up. Or bring a "
            "card back down, as a place for a card within reach.",
        ),
    },
)
_RACKO = Guide(
    "deals against three casual bots",
    "An equal share would be 25%. A keeper is a card that you mean to leave where it is; rules 1 "
    "and 3 say which those are. A gap is the slots between two keepers, or between a keeper and an "
    "end of the rack. Take the face-up card if it completes your rack or a rule places it. "
    "Otherwise draw, and keep or discard that card in the same way.",
    {
        "home": Rule(
            "Keep cards near home",
            "Divide a card by 6 and round up to find its home slot: 40 belongs in slot 7. Divide "
            "by 5 with three players, and by 4 with two. Keep or place a card only at home or one "
            "slot from it. If two such cards cannot both stay, keep the one nearer home.",
        ),
        "fill": Rule(
            "Fill a gap with any card that fits",
            "Take a card that would be a keeper in a gap, even if its home slot is taken. Put it "
            "as near home as it can go.",
        ),
        "room": Rule(
            "Leave room",
            "A keeper must leave three numbers for each slot of a gap beside it, or two with fewer "
            "than four players. So a 2 or a 3 is no keeper in slot 2.",
        ),
        "widen": Rule(
            "Widen a gap",
            "If a drawn card fills no gap, let it replace the keeper beside one, provided that "
            "widens the gap and narrows no other. With 3, 12, a gap and 20, a 4 replaces the 12.",
        ),
        "run": Rule(
            "With two players, build the run first",
            "Until your keepers hold three consecutive numbers, put a card next to the number "
            "above or below it whenever that makes your longest run longer. This rule's worth is "
            "at a table of two.",
        ),
    },
)
GUIDES = {"klondike": _KLONDIKE, "racko": _RACKO}


class LeftOut(msgspec.Struct, frozen=True):
    """The same deals, played with all the rules and without one."""

    deals: int
    only_with: int  # deals won only with that rule
    only_without: int

    @property
    def worth(self) -> Estimate:
        """In the share of deals won."""
        gain, changed = self.only_with - self.only_without, self.only_with + self.only_without
        return Estimate.of_mean(gain, changed, self.deals, unit="chance")


class Measured(msgspec.Struct, frozen=True):
    deals: int
    won: int
    left_out: dict[str, LeftOut]

    @property
    def wins(self) -> Estimate:
        return Estimate.of_share(self.won, self.deals)


def measured() -> dict[str, Measured]:
    return msgspec.json.decode(MEASURED.read_bytes(), type=dict[str, Measured])


def wins_words(game: str) -> str:
    wins = measured()[game].wins
    return (
        f"A player who follows just these rules wins {estimated_percent(wins.value, 1)} of "
        f"{wins.samples:,} {GUIDES[game].deals} (95% interval {interval(wins)})."
    )


def worth_words(worth: Estimate) -> str:
    """'≈3.1 points (2.4 to 3.8)'."""
    shares = (worth.value, worth.low, worth.high)
    value, low, high = (f"{100 * share:z.1f}".replace("-", "−") for share in shares)
    return f"≈{value} points ({low} to {high})"


def how_to_win(game: str) -> Report:
    guide, left_out = GUIDES[game], measured()[game].left_out
    worth = (
        "A rule's worth is how many fewer of 100 deals that player wins without it, with its "
        "interval in brackets."
    )
    blocks: list[Block] = [Prose(f"{wins_words(game)} {worth}"), Prose(guide.opening)]
    for number, (name, rule) in enumerate(guide.rules.items(), 1):
        blocks.append(Heading(f"{number}. {rule.title}: worth {worth_words(left_out[name].worth)}"))
        blocks.append(Prose(rule.words))
    return Report(f"How to win {game_class(game).title}", blocks)


def guide_json(game: str) -> dict[str, Any]:
    found = measured()[game]
    rules = [
        {"rule": name, **rule._asdict(), "worth": found.left_out[name].worth.to_json()}
        for name, rule in GUIDES[game].rules.items()
    ]
    return {"game": game, "wins": found.wins.to_json(), "rules": rules}
