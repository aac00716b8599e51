"""The notable games as format fixtures, and saves damaged at random."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaires.core.errors import InputError
from solitaires.play.deals import Deal
from solitaires.play.stored.library import notable_folder
from solitaires.play.stored.saves import decode, load, read_save, save_of, session_of
from tests.generated import JSON, mistyped

NOTABLE = sorted(notable_folder().glob("*.json"))
ENDINGS = {
    "chance-win": "won",
    "clock-win": "won",
    "frustration-last-card": "lost",
    "frustration-win": "won",
    "klondike-win": "won",
    "racko-match": "won",
}


def test_the_notable_games_end_as_their_names_say():
    assert {path.stem: load(path).status for path in NOTABLE} == ENDINGS
    assert load(notable_folder() / "frustration-last-card.json").view.matches == (52,)


@pytest.mark.parametrize("path", NOTABLE, ids=lambda path: path.stem)
def test_a_stored_save_opens_whole_and_its_seed_keeps_its_deal(path):
    stored, session = read_save(path), load(path)
    again = save_of(session)
    for field in ("seed", "name", "note", "shuffles", "moves"):
        assert getattr(again, field) == getattr(stored, field)
    for field in ("status", "expected", "chance"):
        assert getattr(again.result, field) == getattr(stored.result, field)
    rarest = [save.result.rarest and save.result.rarest.chance for save in (again, stored)]
    assert rarest[0] == rarest[1]
    assert again.options.items() >= stored.options.items()
    kept = [series.plies for series in again.figures]
    assert kept == [s.plies for s in stored.figures]
    assert " ".join(Deal(session.game, stored.seed).deck) == stored.shuffles["0"]


def opens_or_is_refused(data):
    with suppress(InputError):
        session = session_of(decode(data, "a.json"), "a.json")
        assert session.game.describe(session.view)
        assert save_of(session).moves == session.moves


@given(st.sampled_from(NOTABLE), st.data())
def test_a_save_with_any_value_changed_opens_or_is_refused(path, data):
    save = holder = json.loads(path.read_bytes())
    key = data.draw(st.sampled_from(list(save)))
    while isinstance(inner := holder[key], dict | list) and inner and data.draw(st.booleans()):
        keys = list(inner) if isinstance(inner, dict) else range(len(inner))
        holder, key = inner, data.draw(st.sampled_from(keys))
    holder[key] = data.draw(JSON | mistyped(str(holder[key])))
    opens_or_is_refused(json.dumps(save).encode())


@given(st.sampled_from(NOTABLE), st.data())
def test_a_save_with_any_characters_changed_opens_or_is_refused(path, data):
    opens_or_is_refused(data.draw(mistyped(path.read_text("utf-8"))).encode())
