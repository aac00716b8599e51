"""What the rules of "How to win" win, and what each is worth when it is left out.

python -m benchmarks.how_to_win klondike|racko [--deals 5000] [--seed TEXT] [--write]

`--write` stores the figures for the program, and puts them into docs/how-to-win.md. With
`--deals 0` it only brings that page up to the program's words.
"""

import argparse
from functools import partial

import msgspec

from examples import klondike_rules, racko_rules
from solitaires.api.views import public_view
from solitaires.core.shuffle import Dealer
from solitaires.games import make_game
from solitaires.games.klondike.game import Klondike
from solitaires.lab.simulate import UserPolicy, nth_seed, play_game
from solitaires.play.deals import Deal
from solitaires.present.games.how_to_win import (
    GUIDES,
    MEASURED,
    LeftOut,
    Measured,
    measured,
    worth_words,
)
from tests.how_to_win import MANUAL, klondike_line, manual


def klondike_pairs(seed):
    """Whether all the rules win this deal, and for each whether it is won with and without."""
    dealt, rules = Klondike().start(Dealer(seed)), set(klondike_rules.RULES)

    def wins(rules):
        return any(state.won for _, state in klondike_line(dealt, rules))

    won = wins(rules)
    return won, {rule: (won, wins(rules - {rule})) for rule in klondike_rules.RULES}


def racko_pairs(seed):
    """The player's seat passes round. A run is needed only by two, who play every tenth seed."""
    number, rules = int(seed.rpartition("-")[2]), set(racko_rules.RULES)

    def wins(players, seat, rules):
        seats = ["casual"] * players
        seats[seat] = UserPolicy(partial(racko_rules.follow_rules, rules=rules), public_view)
        game = make_game("racko", {"players": players, "single": True})
        return play_game(Deal(game, seed), seats, seed).state.ending.winner == seat

    won = wins(4, number % 4, rules)
    pairs = {rule: (won, wins(4, number % 4, rules - {rule})) for rule in rules - {"run"}}
    if number % 10 == 0:
        seat = number // 10 % 2
        pairs["run"] = wins(2, seat, rules), wins(2, seat, rules - {"run"})
    return won, pairs


PAIRS = {"klondike": klondike_pairs, "racko": racko_pairs}


def measure(game, deals, seed):
    results = []
    for number in range(1, deals + 1):
        results.append(PAIRS[game](nth_seed(seed, number)))
        if number % 250 == 0:
            print(f"{number} deals, {sum(won for won, _ in results)} won", flush=True)
    pairs = {
        rule: [found[rule] for _, found in results if rule in found] for rule in GUIDES[game].rules
    }
    left_out = {
        rule: LeftOut(len(found), found.count((True, False)), found.count((False, True)))
        for rule, found in pairs.items()
    }
    return Measured(deals, sum(won for won, _ in results), left_out)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=PAIRS)
    parser.add_argument("--deals", type=int, default=5000)
    parser.add_argument("--seed", default="how-to-win")
    parser.add_argument("--write", action="store_true")
    args = parser.parse_args()
    if args.deals:
        found = measure(args.game, args.deals, args.seed)
        print(f"All the rules win {found.wins.value:.2%}")
        for rule, left_out in found.left_out.items():
            print(f"  {rule:<10}{worth_words(left_out.worth)}")
        if args.write:
            stored = msgspec.json.encode(measured() | {args.game: found})
            MEASURED.write_bytes(msgspec.json.format(stored) + b"\n")
    if args.write:
        MANUAL.write_text(manual(), "utf-8")


if __name__ == "__main__":
    main()
