"""The running balance of a game for money. Like the record, it follows from the saves."""

from typing import NamedTuple

from solitaires.core.numbers import dollars
from solitaires.play.record import games_by_deal, money_of, read_games
from solitaires.play.session import Session


class Account(NamedTuple):
    """How one game stands to its variant's balance."""

    others: int  # what all the other deals came to
    counts: bool  # not on a chosen deal, or on one that was played before
    explored: bool  # whether a later game has had the same cards

    def words(self, session: Session) -> str:
        stake = session.stake
        if not (stake and self.counts):
            return f"Balance {dollars(self.others)} · this deal is only practice"
        closed = " · frozen, as you have seen ahead" if stake.closed else ""
        return f"Balance {dollars(self.others + stake.dollars)}{closed}"


def read_account(session: Session) -> Account:
    """Reads every save."""
    game, deck = session.game, " ".join(session.dealer.results["0"])
    others, counts, explored = 0, session.is_staked, False
    for games in games_by_deal(read_games()):
        first = games[0].cover
        if first.game != game.name:
            continue
        if first.shuffles.get("0") == deck:
            counts = counts and first.started >= session.started
            explored = games[-1].cover.started > session.started
            if counts and first.started == session.started:
                continue
        if first.summary.variant == game.variant:
            others += money_of(first) or 0
    return Account(others, counts, explored)
