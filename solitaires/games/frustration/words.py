"""Why frustration's chance changed, and what may come next. Both are read from `next_win`."""

from gmpy2 import mpq

from solitaires.core.figures import Exact, Figures
from solitaires.core.numbers import percent
from solitaires.core.text import counted
from solitaires.counting.bands import Board
from solitaires.games.frustration.odds import Outcome, cards_by_rank, outcomes
from solitaires.games.frustration.table import Setup, View
from solitaires.games.prospects import left_with

_ROW = 25  # columns


def match_words(game: Setup, view: View, number: int) -> str:
    """'7♣ matched the call “seven”'."""
    card, call = view.turned[number - 1], game.call(number)
    verb = "matched" if game.pack.rank_of(card) == call else "was too near"
    return f"{game.pack.show(card)} {verb} the call “{call.name}”"


def reason(game: Setup, before: View, after: View, earlier: Figures) -> str:
    turned = len(after.turned) - len(before.turned)
    card = game.pack.show(after.turned[-1])
    if after.matches:
        return _after_a_match(game, before, after)
    if not game.cards_left(after):
        return f"{card} is safe, and it was the last card. You are through the deck!"
    if turned > 1:
        return f"The last {turned:,} cards were all safe."
    win, found = earlier.get("win"), outcomes(game.board(before), game.pack.ranks, earlier)
    if not (found and isinstance(win, Exact)):
        return f"{card} is safe."
    return f"{card} is safe{_worth(game, after, win.ratio, found)}"


def _after_a_match(game: Setup, before: View, after: View) -> str:
    number = after.matches[0]
    if not before.matches:
        board = game.board(View(after.turned[: number - 1]))
        losing = board.losing_cards(game.call_order[number - 1])
        risk = f"The risk of that was {losing:,} in {board.size:,}."
        risk = risk if losing < board.size else "No card left was safe."
        return f"{match_words(game, after, number)}, so you lose. {risk}"
    last, card = len(after.turned), game.pack.show(after.turned[-1])
    event = match_words(game, after, last) if last in after.matches else f"{card} is no match"
    return f"{event}. The game was lost at card {number:,}."


def _worth(game: Setup, after: View, was: mpq, found: list[Outcome]) -> str:
    """The rest of a sentence that began '7♣ is safe'."""
    rank, board, best = game.pack.faces[after.turned[-1]].rank, game.board(after), found[0]
    now = next(outcome.win for outcome in found if rank in outcome.ranks)
    if now == 1:
        return ", and no card left can lose at any call. You are sure to win."
    if now == 0:
        return ", but a match is sure to come. The calls left cannot all be dodged."
    better = f"any {game.pack.ranks[best.ranks[0]].name}"
    if now < best.win and best.win == 1:
        return f", but {better} would have won it for you. Now it may still be caught."
    if now < was:
        return f", but {better} would have been better: it may still be caught by a call."
    calls = _calls_against(board, rank)
    if not calls and now < best.win:
        return f". No later call could catch it, so {better} would have helped more."
    if not calls:
        return ". That is one call fewer to get past."
    often = {1: "once", 2: "twice"}.get(calls, f"{calls:,} times")
    danger = f"“{game.pack.ranks[rank].name}” is still to be called {often}"
    danger = f"{counted(calls, 'later call')} could catch it" if game.band else danger
    safe_cards = sum(outcome.cards for outcome in found if outcome.win)
    if now > was * (board.size + 1) / safe_cards:  # the average of the safe cards
        return f", and a good card to be rid of: {danger}."
    return f", and one risk is gone: {danger}."


def _calls_against(board: Board, rank: int) -> int:
    """Nearness goes both ways, so the calls that a rank loses to are its own losers."""
    return sum(board.calls[call] for call in board.losers(rank)) if rank < len(board.cards) else 0


def prospects(game: Setup, view: View, figures: Figures) -> tuple[tuple[str, str], ...]:
    """The cards that lose, the best ones if they can be named, and the rest."""
    board, win = game.board(view), figures.get("win")
    found = [] if view.matches else outcomes(board, game.pack.ranks, figures)
    if not (found and isinstance(win, Exact)):
        return _before_the_count(game, view, board)
    rows = []
    if not found[-1].win:
        rows.append(_named(game, found.pop(), "you lose"))
    if found:
        best = [outcome for outcome in found if percent(outcome.win) == percent(found[0].win)]
        ranks = tuple(sorted(rank for outcome in best for rank in outcome.ranks))
        joined = Outcome(found[0].win, ranks, sum(outcome.cards for outcome in best))
        words, value = _named(game, joined, left_with(win.ratio, best[-1].win, joined.win))
        if len(ranks) == 1 or words.startswith("any"):
            rows.append((words, value))
            del found[: len(best)]
    if found:
        value, cards = (
            left_with(win.ratio, found[-1].win, found[0].win),
            sum(o.cards for o in found),
        )
        one_rank = sum(len(outcome.ranks) for outcome in found) == 1
        rest = counted(cards, "other" if rows else "card")
        rows.append(_named(game, found[0], value) if one_rank else (rest, value))
    return tuple(rows)


def _before_the_count(game: Setup, view: View, board: Board) -> tuple[tuple[str, str], ...]:
    if view.matches or not board.size:
        return ()
    left = cards_by_rank(board)
    ranks = tuple(rank for rank in board.losers(game.call_order[len(view.turned)]) if rank in left)
    losing = Outcome(mpq(0), ranks, sum(left[rank] for rank in ranks))
    rows = [_named(game, losing, "you lose")] if ranks else []
    if safe := board.size - losing.cards:
        rows.append((counted(safe, "other" if rows else "card"), "safe"))
    return tuple(rows)


def _named(game: Setup, outcome: Outcome, value: str) -> tuple[str, str]:
    """'4 eights', 'any 5, J or K' or '9 cards', as the row has room."""
    ranks, cards = [game.pack.ranks[rank] for rank in outcome.ranks], outcome.cards
    *others, last = (rank.sign for rank in ranks[:_ROW])
    words = f"any {', '.join(others)} or {last}" if others else f"any {last}"
    if len(ranks) == 1 and not ranks[0].name.isdecimal():
        words = counted(cards, ranks[0].name, ranks[0].plural)
    return (words if len(words + value) < _ROW else counted(cards, "card")), value
