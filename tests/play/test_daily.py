import pytest

from solitaires.core.jobs import final
from solitaires.games import make_game
from solitaires.play.deals import daily_deal, day_of, read_code
from solitaires.play.session import Session
from solitaires.play.stored.ledger import DAY, DailyResults, today
from solitaires.play.stored.saves import load
from solitaires.present.score import daily_line
from tests.play.saved_games import play_out, shelved
from tests.play.scored_games import WINNING, at_table, dealt

CLOCK = make_game("clock")


def played(day, on):
    session = Session(daily_deal(CLOCK, day))
    session.day = on
    play_out(session)
    shelved(session)


@pytest.mark.parametrize(
    ("seed", "day"),
    [
        ("daily-2027-01-02", "2027-01-02"),
        ("daily-2027-01-02-14", "2027-01-02"),
        ("daily-2027-02-30", "None"),
        ("daily-2027-01-02x", "None"),
        (None, "None"),
    ],
)
def test_the_day_of_a_seed(seed, day):
    assert str(day_of(seed)) == day


def test_a_streak_lasts_through_today_and_a_late_game_does_not_mend_it():
    now = today()
    for back in (1, 2, 4):
        played(now - back * DAY, on=now - back * DAY)
    played(now - 3 * DAY, on=now)
    assert DailyResults(CLOCK).present_streak == 2
    played(now, on=now)
    diary = DailyResults(CLOCK)
    assert (diary.present_streak, len(diary.tries)) == (3, 5)
    assert daily_line(diary, now).endswith(" · 3 days in a row")
    assert DailyResults(make_game("chance")).present_streak == 0


def test_the_result_tells_of_help_and_tries_and_names_no_card(wait):
    day = day_of("daily-2020-01-02")

    def result(moves, hint=False):
        session = dealt("1")
        session.deal = daily_deal(session.game, day)  # that day's name, for cards with a known win
        with at_table(session) as table:
            table.act(moves[0])
            wait(372)
            if hint:
                table.assist("hint")
            table.act(*moves[1:])
        return daily_line(DailyResults(session.game), day), session.score

    line, _ = result(WINNING[:9])
    assert line == "Klondike, daily 2020-01-02: unfinished · Score 5 · 6:12 · 9 moves"
    line, score = result(WINNING, hint=True)
    assert line == (
        f"Klondike, daily 2020-01-02: won on try 2, with help · Score {score} · 6:12 · 179 moves"
    )


def test_plain_play_ends_a_daily_deal_with_its_result(run):
    last = run("play", "clock", "--daily", "--plain", stdin="auto\n").stdout.splitlines()[-1]
    assert last.startswith("Clock, daily 2")


def test_a_graded_deal_keeps_the_seed_that_was_found_and_its_day():
    asked = daily_deal(make_game("klondike", {"difficulty": "easy"}), day_of("daily-2020-01-02"))
    found = final(asked.settled())
    assert found.seed.startswith("daily-2020-01-02-")
    assert final(read_code(found.code).settled()).deck == found.deck
    with at_table(Session(found)) as table:
        table.act("draw")
    assert load(table.autosave.path).deal.code == found.code
    result = daily_line(DailyResults(found.game), day_of(asked.seed))
    assert result.startswith("Klondike, easy, daily 2020-01-02: unfinished")
