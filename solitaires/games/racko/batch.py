"""Many deals between bots, counted up. The functions here load numba when they run."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from solitaires.games.racko.bots import quick_move
from solitaires.games.racko.rack import Rules
from solitaires.games.racko.view import View

NOBODY = -1
_BLOCK = 64  # deals at a time, since the number that the matches need is not known


@dataclass
class BatchCounts:
    """Counts that add up over batches. Seats keep their bots, and the first turn passes round."""

    winners: Counter[int] = field(default_factory=Counter)  # deals by seat, or NOBODY
    winning_order: Counter[int] = field(default_factory=Counter)  # 0 for who played first
    turns: Counter[int] = field(default_factory=Counter)  # deals by their turns, all seats' summed
    points: Counter[int] = field(default_factory=Counter)  # totals by seat
    losers_away: Counter[int] = field(default_factory=Counter)  # racks by cards away at the end
    furthest_loser: Counter[int] = field(
        default_factory=Counter
    )  # deals by the worst loser's cards away
    # Racks by (full rounds played, cards away), in the deals that are still going.
    away_after: Counter[tuple[int, int]] = field(default_factory=Counter)
    match_winners: Counter[tuple[int, ...]] = field(default_factory=Counter)  # by their seats

    @property
    def deals(self) -> int:
        return self.turns.total()

    def add(self, other: "BatchCounts") -> None:
        for counts in fields(self):
            getattr(self, counts.name).update(getattr(other, counts.name))


def play_batch(rules: Rules, levels: Sequence[str], count: int, seed: int) -> BatchCounts:
    """Play `count` deals if the rules are `single`, and otherwise `count` matches."""
    blocks = _result_blocks(rules, levels, seed, count if rules.single else _BLOCK)
    played = [next(blocks)]
    while sum(block["ends_match"].sum() for block in played) < count:
        played.append(next(blocks))
    results = np.concatenate(played)
    last = np.flatnonzero(results["ends_match"])[count - 1]
    return _count_results(results[: last + 1], rules)


def _result_blocks(rules: Rules, levels: Sequence[str], seed: int, size: int) -> Iterator[Any]:
    from solitaires.games.racko.kernels.expert import Expert
    from solitaires.games.racko.kernels.play import OWN_CHOICE, RESULT, new_bot_state, play_deals
    from solitaires.games.racko.kernels.table import deal, new_log, new_tables

    table, log, bot = new_tables(rules, levels)[0], new_log(), new_bot_state(rules)
    expert = Expert(rules, levels) if "expert" in levels else None
    table["random"], table["first"] = seed, seed % rules.players
    deal(table)
    while True:
        results = np.zeros(size, RESULT)
        done = play_deals(bot, table, log, results, 0, OWN_CHOICE)
        while expert and done < size:
            done = play_deals(bot, table, log, results, done, expert.choose_place(table, log))
        yield results


def _count_results(results: Any, rules: Rules) -> BatchCounts:
    def counted(values: Any) -> Counter[int]:
        return Counter(dict(np.column_stack(np.unique(values, return_counts=True)).tolist()))

    won = results[results["winner"] != NOBODY]
    totals = results["scores"][results["ends_match"] > 0, : rules.players].tolist()
    return BatchCounts(
        counted(results["winner"]),
        counted((won["winner"] - won["first"]) % rules.players),
        counted(results["turns"]),
        Counter(dict(enumerate(results["points"][:, : rules.players].sum(0).tolist()))),
        counted(won["away"][won["away"] > 0]),
        counted(won["away"].max(1)),
        Counter(
            {
                (rounds, away): racks
                for rounds, aways in enumerate(results["away_after"].swapaxes(0, 1))
                for away, racks in counted(aways[aways > 0]).items()
            }
        ),
        Counter(
            tuple(seat for seat, total in enumerate(scores) if total == max(scores))
            for scores in ([] if rules.single else totals)
        ),
    )


def bot_move(view: View, levels: Sequence[str]) -> str:
    """One move, by the quickest way to make many. The two weaker bots need nothing compiled."""
    level = levels[view.seat]
    if level == "expert":
        from solitaires.games.racko.kernels.expert import expert_move

        return expert_move(view, levels)
    if level != "strong":
        return quick_move(level, view)
    from solitaires.games.racko.kernels.play import new_bot_state, play_on
    from solitaires.games.racko.kernels.table import tables_of

    # It plays the whole turn. After a draw, what it did with an imagined card is left out.
    (tables, log), turn = tables_of(view, levels), len(view.turns)
    play_on(new_bot_state(view.rules), tables[0], log, turn + 1, False)
    _, _, took, place, _ = log[turn].item()
    return str(view.turn_moves[place] if view.holding or took else "draw")


def play_solo(rules: Rules, level: str, count: int, seed: int) -> Counter[int]:
    """Racks by the turns that they took. With nobody to read, `expert` plays as `strong`."""
    from solitaires.games.racko.kernels.play import new_bot_state, play_alone
    from solitaires.games.racko.kernels.table import new_tables

    table, turns = new_tables(rules, [level])[0], np.zeros(count, np.int64)
    table["random"] = seed
    play_alone(new_bot_state(rules), table, turns)
    return Counter(turns.tolist())
