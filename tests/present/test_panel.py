"""What the panel says is true, fits, and is the same at the table and in plain play."""

import ast
import re
from collections import Counter
from contextlib import redirect_stdout
from io import StringIO
from itertools import pairwise, permutations
from pathlib import Path
from textwrap import wrap
from types import SimpleNamespace

import pytest
from gmpy2 import mpq

from solitaires import games
from solitaires.cli.plain import PlainGame
from solitaires.core.figures import Exact
from solitaires.core.parts import Choice, Reason
from solitaires.core.report import Prose
from solitaires.games import GAMES, make_game
from solitaires.games.frustration.table import View
from solitaires.play.background.writer import Writer
from solitaires.play.controller import Controller
from solitaires.present.games import PRESENTERS, presenter_class
from solitaires.present.games.frustration import SAFE_CARD, safe_card_reason
from solitaires.present.games.klondike_habits import GAINS, HARMS, LATER_GAINS
from solitaires.present.games.racko_habits import SENTENCES
from solitaires.present.hints import REASONS, reason_words
from solitaires.present.panel import Cards, Grid, Headline, Part, Row
from solitaires.present.table import Presenter
from tests.games.playing import all_figures, views
from tests.play.saved_games import started
from tests.tui.driver import give_figures, playing

SMALL = [
    {"ranks": 3, "suits": 2},
    {"sizes": "2,1,2", "jokers": 1, "calls": "A A 3 2"},
    {"ranks": 6, "suits": 1, "band": 1},
    {"ranks": 5, "suits": 1},
]
VARIANTS = [
    ("frustration", {}),
    ("frustration", {"deck": "spanish48", "play_on": True}),
    ("frustration", {"ranks": 20, "suits": 5, "jokers": 2}),
    *(("frustration", options) for options in SMALL),
    ("chance", {}),
    ("chance", {"deck": "spanish40"}),
    ("chance", {"ranks": 3, "suits": 2}),
    ("clock", {}),
    ("klondike-deal", {}),
]


def presenter_of(game, view, figures=None, earlier=None, narration=""):
    now = SimpleNamespace(
        game=game, view=view, figures=figures or {}, earlier=earlier or {}, narration=narration
    )
    return presenter_class(game.name)(lambda: now, lambda: False)


def test_every_game_has_a_presenter():
    assert PRESENTERS.keys() == GAMES.keys()


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_the_news_and_the_next_card_fit_their_rows(name, options):
    game = make_game(name, options)
    for seed in range(12):
        seen = views(game, str(seed))
        for before, after in pairwise(seen):
            figures, told = (
                all_figures(game, before),
                game.narrate(before, game.obvious_move(before), after),
            )
            for since, known in ((before, figures), (before, {}), (seen[0], {})):
                words = presenter_of(game, after, earlier=known, narration=told).why(since)
                assert words[-1] in ".!"
                assert len(wrap(words, 25)) <= 4, words
            hopes = presenter_of(game, before, figures).hopes()
            rows = [item for item in (hopes.items if hopes else ()) if isinstance(item, Row)]
            assert len(rows) <= 3
            assert all(len(row.label + row.value) < 25 for row in rows), rows


def test_what_is_said_of_a_safe_card_is_true_in_every_small_deal():
    met = Counter()
    for game in (make_game("frustration", options) for options in SMALL):
        deals = permutations(game.pack.cards)
        steps = {step for deal in deals for step in pairwise(views(game, deal))}
        figures = {view: all_figures(game, view) for view in {v for step in steps for v in step}}
        for before, after in steps:
            assert_rows_hold_every_card(game, before, figures[before])
            if after.matches or not game.cards_left(after):
                continue
            kind, (card,), (best, calls), _ = safe_card_reason(game, before, after, figures[before])
            was, now = (figures[view]["win"].ratio for view in (before, after))
            wins = figures[before]["next_win"].ratios
            best_win = wins[game.pack.ranks[best].code]
            later = range(len(after.turned) + 1, len(game.pack.cards) + 1)
            assert calls == sum(game.is_match(card, number) for number in later)
            assert best_win == max(wins.values())
            assert {
                "sure win": now == 1,
                "sure loss": now == 0,
                "missed win": 0 < now < best_win == 1,
                "worse": 0 < now < was,
                "wasted": was <= now < best_win and not calls,
                "harmless": was <= now == best_win and not calls,
                "good riddance": now > min(filter(None, wins.values()), default=1) and calls,
                "out of the way": was <= now < 1 and calls,
            }[kind], (kind, before, after)
            met[kind] += 1
    assert met.keys() == SAFE_CARD.keys()


def assert_rows_hold_every_card(game, view, figures):
    left = [game.pack.rank_of(card).sign for card in game.unseen(view)]
    rows = presenter_of(game, view, figures).hopes().items
    named = [re.split(", | or | ", row.label) for row in rows]
    counts = [sum(map(left.count, rest)) if n == "any" else int(n) for n, *rest in named]
    assert sum(counts) == game.cards_left(view)


def test_a_safe_card_that_lowers_the_chance_names_the_one_that_would_have_won():
    game = make_game("frustration", {})
    before = View(tuple(card for card in game.pack.cards if card not in ("2C", "7C", "KC")))
    after, earlier = View((*before.turned, "2C")), game.figures(before)
    assert (game.headline(before).ratio, game.headline(after).ratio) == (mpq(2, 3), mpq(1, 2))
    kind, _, (best, _), _ = safe_card_reason(game, before, after, earlier)
    assert (kind, game.pack.ranks[best].code) == ("missed win", "K")
    assert "any king" in presenter_of(game, after, earlier=earlier).why(before)


def test_the_next_card_of_a_very_wide_deck_is_named():
    game, view = make_game("frustration", {"ranks": 300, "suits": 2}), View(("9C",))
    rows = presenter_of(game, view, all_figures(game, view)).hopes().items
    assert rows[0] == Row("2 twos", "you lose")


def test_four_kings_in_the_pile():
    game = make_game("chance", {})
    seen = views(game, (*game.unseen_table.places, "KC", "KD", "KH", "KS"))
    presenter = presenter_of(game, seen[1])
    assert "so you have none" in presenter.why(seen[0])
    assert presenter.hopes().items[1] == Row("47 others", "you lose")
    assert next(presenter.extras()).items[0].marked == 4


def test_a_king_in_a_small_pile_is_named_even_where_it_raises_the_chance():
    game = make_game("chance", {"ranks": 2, "suits": 2})
    before, after = views(game, "1")[:2]
    assert game.headline(after).ratio > game.headline(before).ratio
    assert "The pile has 1 king" in presenter_of(game, after).why(before)


def test_rarity_is_told_only_when_it_is_rare():
    presenter = presenter_of(make_game("clock"), None)
    assert [bool(presenter.rarity(mpq(1, n), "are won")) for n in (2, 9, 10, 99)] == [0, 0, 1, 1]


@pytest.mark.parametrize("kind", REASONS)
def test_every_kind_of_reason_has_whole_words(kind):
    assert re.fullmatch(r"[a-z][^{}]*[^ .]", reason_words(Reason(kind, ("9C",), (3, 7, 9))))


def test_the_games_give_just_the_kinds_of_reason_that_have_words():
    given = {
        kind.value
        for path in Path(games.__file__).parent.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Reason"
        for kind in ast.walk(call.args[0])
        if isinstance(kind, ast.Constant) and isinstance(kind.value, str)
    }
    assert REASONS.keys() <= given <= {*REASONS, *HARMS, *GAINS, *LATER_GAINS, *SENTENCES}


def test_vegas_ends_once_no_more_money_can_be_earned():
    session = started("5", "klondike", moves=0, scoring="vegas")
    controller = Controller(session)
    presenter = Presenter(controller)
    for money, ends in ((-47, False), (-52, True)):
        session.remember(0, 0, {"win": Exact(mpq(0)), "money": Exact(mpq(money), "dollars")})
        controller.close_hint()
        assert controller.snapshot.status == "playing"
        assert bool(presenter.ending()) == ends


# The table and plain play


def phrases_of(presenter):
    """All that the first page's three answers, the hint and the ending say."""
    panel, ending = presenter.panel(), presenter.ending()
    for section in filter(None, (panel.headline, panel.news, panel.hopes)):
        if isinstance(section, Headline):
            yield from (section.label, section.figure, section.beside, section.trend)
            continue
        yield from (section.title, section.aside)
        for item in section.items:
            match item:
                case Prose():
                    yield item.text
                case Row():
                    yield from (item.label, item.value)
                case Part():
                    yield from (item.event, item.verdict, item.step)
                case Grid():
                    yield from (cell for row in item.rows for cell in row)
                case Cards():
                    yield from map(presenter.game.game.pack.show, item.cards)
    yield from (ending.result, *ending.facts) if ending else ()


def missing_from(text, phrases):
    """The panel and the ending's card wrap their lines, each in its own columns."""
    return [phrase for phrase in phrases if " ".join(phrase.split()) not in " ".join(text.split())]


def answer_to(plain, line):
    with redirect_stdout(StringIO()) as printed:
        plain.obey(line)
    return printed.getvalue()


def columns_of(driver):
    rows, edge = driver.text.splitlines()[1:22], 80 - driver.screen.board.panel_width(80)
    felt = (line[:edge].replace("│", " ").replace("★", " ") for line in rows)
    return " ".join([*(line[edge:] for line in rows), *felt])


@pytest.mark.parametrize(
    ("name", "options"), [*((name, {}) for name in GAMES), ("klondike", {"scoring": "vegas"})]
)
async def test_the_table_and_plain_play_say_the_same_things(name, options, monkeypatch):
    async with playing(name, "1", worker=False, settings={"safe_moves": False}, **options) as d:
        table, writer, compared = d.screen.controller, Writer(), 0
        line = Controller(started("1", name, moves=0, **options))
        plain = PlainGame(line, writer, None)
        if adviser := table.game.adviser:
            monkeypatch.setattr(line, "start_analysis", lambda samples: give_figures(line))
        while move := "draw" * (not compared) if adviser else table.obvious_move():
            table.act(move)
            if adviser:
                give_figures(table)
            d.screen.redraw()
            await d.settle()
            phrases = list(phrases_of(d.screen.presenter))
            assert missing_from(columns_of(d), phrases) == []
            assert missing_from(answer_to(plain, move), phrases) == []
            compared += len(phrases)
        assert compared > 10 and (adviser or d.screen.presenter.ending())
        if adviser:
            chance, moves = table.snapshot.headline, table.game.moves(table.snapshot.view)
            hint = [Choice((move,), move, chance, reason=Reason("spacing")) for move in moves[:2]]
            d.show_hint(*hint)
            monkeypatch.setattr(line, "ask_hint", lambda samples: setattr(line, "hint", hint))
            d.screen.redraw()
            await d.settle()
            phrases = [w for a in d.screen.presenter.advice() for w in (a.action, a.worth, a.why)]
            assert missing_from(columns_of(d), phrases) == []
            assert missing_from(answer_to(plain, "hint"), phrases) == []
        writer.close()


@pytest.mark.parametrize("name", GAMES)
async def test_the_answers_are_at_the_same_rows_in_every_game_with_a_blank_above(name):
    async with playing(name, worker=False) as d:
        await d.press("d" if d.session.game.adviser else "space")
        panel, rows = d.screen.presenter.panel(), [line[53:] for line in d.text.splitlines()]
        for section, y in ((panel.news, 7), (panel.hopes, 13)):
            assert not section or (section.title in rows[y] and not rows[y - 1].strip())
