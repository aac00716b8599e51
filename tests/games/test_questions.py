"""Random questions against listing every deal, and a real deck against the game itself."""

import operator
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from random import Random

import pytest

from solitaires import InputError, odds, probability
from solitaires.api.figures import Figures
from solitaires.core.cards import FRENCH
from solitaires.core.jobs import final
from solitaires.core.shuffle import Dealer, shuffled
from solitaires.counting import bands, patterns
from solitaires.counting.questions import count_answer, read_question
from solitaires.games import make_game
from solitaires.play.real_deck import session_after
from tests.counting.test_patterns import PUBLISHED
from tests.games.playing import views

SIGNS = {"=": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}


def random_event(random, endings, depth=2):
    """Its text, and a function that says whether an ending has it."""
    kind = random.choice(["and", "or", "not", "compare"] if depth else ["compare"])
    if kind == "compare":
        name, value = random.choice(random.choice(endings))
        sign, number = random.choice(list(SIGNS)), value + random.choice([-1, 0, 0, 0, 1])
        test = getattr(operator, SIGNS[sign])
        return f"{name} {sign} {number}", lambda ending: test(ending[name], number)
    text, holds = random_event(random, endings, depth - 1)
    if kind == "not":
        return f"not ({text})", lambda ending: not holds(ending)
    other, also = random_event(random, endings, depth - 1)
    join = all if kind == "and" else any
    return f"({text}) {kind} ({other})", lambda ending: join([holds(ending), also(ending)])


def assert_questions_agree(game, seen, endings, questions=25):
    counts = Counter(tuple((name, int(n)) for name, n in ending.items()) for ending in endings)
    view, random = session_after(game, " ".join(seen)).view, Random(f"{game} {seen}")
    kinds = list(counts)
    rows = [(dict(ending), ways) for ending, ways in counts.items()]
    for _ in range(questions):
        event, has_event = random_event(random, kinds)
        given, has_given = random_event(random, kinds, 1)
        table = Counter()
        for ending, ways in rows:
            table[has_event(ending), has_given(ending)] += ways
        answer = final(count_answer(game, view, read_question(game.quantities, event, given)))
        scale = Fraction(int(sum(answer)), counts.total())
        listed = [table[cell] * scale for cell in ((1, 1), (1, 0), (0, 1), (0, 0))]
        assert list(map(int, answer)) == listed, f"{event} given {given}"


def frustration_ending(game, deck):
    matches = [n for n, card in enumerate(deck, 1) if game.is_match(card, n)]
    return {"win": not matches, "matches": len(matches), "card": [*matches, len(deck)][0]}


@pytest.mark.parametrize(
    ("options", "permanent"),
    [
        ({"ranks": 3, "suits": 2}, False),
        ({"ranks": 1, "suits": 3}, False),
        ({"sizes": "2,0,1,2", "jokers": 1, "calls": "A,2,A,4"}, False),
        *(
            (options, permanent)
            for permanent in (False, True)
            for options in (
                {"ranks": 6, "suits": 1, "band": 1},
                {"sizes": "1,2,1,1,1", "band": 1, "wrap": True},
                {"ranks": 5, "suits": 1, "jokers": 1, "band": 2, "calls": "A,5,2"},
            )
        ),
    ],
    ids=str,
)
def test_frustration(options, permanent, monkeypatch):
    if permanent:
        monkeypatch.setattr(bands, "sweep_cost", lambda *_: float("inf"))
    game = make_game("frustration", options | {"play_on": True})
    cards = game.pack.cards
    endings = {deck: frustration_ending(game, deck) for deck in permutations(cards)}
    luckiest = max(endings, key=lambda deck: endings[deck]["card"])
    for seen in ((), luckiest[:2], cards[:2], luckiest):
        following = [ending for deck, ending in endings.items() if deck[: len(seen)] == seen]
        assert_questions_agree(game, seen, following, 12)


def chance_ending(game, deck):
    """By the plain rules: the cards in the order seen, and the quantities."""
    places = game.unseen_table.places
    lying, pile = dict(zip(places, deck, strict=False)), deck[len(places) :]
    seen = list(pile)
    for card in pile:
        while card in lying:
            card = lying.pop(card)
            seen.append(card)
    won, kings = all(a == b for a, b in lying.items()), sum(card not in places for card in pile)
    return (*seen, *lying.values()), {"win": won, "kings": kings, "home": len(seen)}


@pytest.mark.parametrize(("ranks", "suits"), [(3, 2), (2, 3)])
def test_the_chance_solitaire(ranks, suits):
    game = make_game("chance", {"deck": "spanish40", "ranks": ranks, "suits": suits})
    endings = [chance_ending(game, deck) for deck in permutations(game.pack.cards)]
    positions = {order[:n] for order, _ in endings[::71] for n in (0, *range(suits, 7))}
    for seen in sorted(positions):
        following = [ending for order, ending in endings if order[: len(seen)] == seen]
        assert_questions_agree(game, seen, following, 6 if seen else 40)


@pytest.mark.parametrize("turned", [40, 47, 52])
def test_clock(turned):
    game = make_game("clock")
    view = views(game, Dealer("5").shuffle(FRENCH.cards))[turned]
    lasts = [
        max([turned, *kings]) for kings in combinations(range(turned + 1, 53), view.kings_left)
    ]
    assert_questions_agree(game, view.turned, [{"win": n == 52, "card": n} for n in lasts])


def test_whole_decks():
    assert round(probability("chance", "kings = 0", "win").value, 4) == 0.7747
    assert probability("clock", "win", "card > 51").fraction == 1
    assert probability("clock", "card = 4").fraction == Fraction(1, 270_725)
    for options in ({}, {"band": 1}, {"ranks": 120, "jokers": 2}):
        figures = odds("frustration", **options)
        for event, row in (
            ("matches = 3", figures["matches"].rows[3]),
            ("win", figures["win"].fraction),
        ):
            assert probability("frustration", event, **options).fraction == row
    assert probability("frustration", "card = 9").fraction == odds("frustration")["ends"].rows[9]
    # One match is as likely at any card as at another.
    assert probability("frustration", "card <= 13", "matches = 1").fraction == Fraction(1, 4)


@pytest.mark.parametrize(
    "options", [{"ranks": 2500}, {"ranks": 13, "suits": 700}, {"band": 2, "wrap": True}], ids=str
)
def test_what_is_too_costly_is_refused_before_any_counting(options):
    game = make_game("frustration", options)
    question = read_question(game.quantities, "matches = 3 and (card > 30 or card > 4000)")
    with pytest.raises(InputError, match="too costly"):
        next(count_answer(game, session_after(game, "").view, question))
    assert probability("frustration", "card = 1", **options).value > 0


def up_card_ending(cards):
    ranks, suits = Counter(card[0] for card in cards), Counter(card[1] for card in cards)
    sizes, red = Counter(ranks.values()), suits["H"] + suits["D"]
    runs = "".join("x" if ranks[rank] else " " for rank in "A23456789TJQK").split()
    return {
        **dict(zip(patterns.RANK_QUANTITIES, (ranks[r] for r in "A23456789TJQK"), strict=True)),
        **{name: suits[name[0].upper()] for name in ("clubs", "diamonds", "hearts", "spades")},
        **{"pairs": sizes[2], "triples": sizes[3], "fours": sizes[4], "red": red, "black": 7 - red},
        **{"straight": max(map(len, runs)), "flush": max(suits.values())},
        "colour": max(red, 7 - red),
    }


@pytest.mark.parametrize("seen", ["4C 4D 5C KH", "QS JD 6S 3C QC", "2C 2D 2H 2S 9C 9D 9H"])
def test_the_up_cards(seen):
    seen = tuple(seen.split())
    others = combinations([card for card in FRENCH.cards if card not in seen], 7 - len(seen))
    endings = [up_card_ending(seen + rest) for rest in others]
    assert_questions_agree(make_game("klondike-deal"), seen, endings, 20)


def test_the_28_patterns_come_out_as_questions():
    names = {"straights": "straight", "colours": "colour", "flushes": "flush"}
    for family, labels in patterns.PATTERNS.items():
        for label, count in zip(labels, PUBLISHED[family], strict=True):
            sizes = tuple(map(label.count, "234"))
            event = "pairs = {} and triples = {} and fours = {}".format(*sizes)
            event = f"{names[family]} = {label}" if family in names else event
            assert probability("klondike-deal", event).fraction * 133_784_560 == count


def test_ranks_and_suits_together_before_any_card():
    hands = 133_784_560
    # A straight flush of seven, and all the cards of two ranks but one spade.
    assert probability("klondike-deal", "straight = 7 and flush = 7").fraction * hands == 28
    event = "4s = 4 and kings = 3 and spades = 1"
    assert probability("klondike-deal", event).fraction * hands == 1


@pytest.mark.parametrize("name", ["frustration", "chance", "clock", "klondike-deal"])
@pytest.mark.parametrize("seed", ["1", "5"])
def test_seen_cards_give_the_position_that_the_deal_would(name, seed):
    game = make_game(name)
    played = views(game, shuffled(game.pack.cards, seed))
    for view in [*played[::9], played[-1]]:
        seen = game.seen(view)
        first = next(earlier for earlier in played if game.seen(earlier) == seen)
        expected = view if view == played[-1] else first
        assert session_after(game, " ".join(seen)).view == expected
        assert odds(name, seen=seen) == Figures.of(game.figures(expected))


def test_a_king_left_in_the_pile_goes_home_after_the_last_card():
    game = make_game("chance", {"ranks": 2, "suits": 2})
    assert session_after(game, "AC KD AD KC").status == "won"


@pytest.mark.parametrize(
    ("game", "seen", "words"),
    [
        ("chance", "2C 3C", "the pile's 4 cards together"),
        ("clock", "KC KD KH KS 2C", "over after 4 cards, so 2C is one too many"),
        ("frustration", "AC 3C", "over after 1 card, so 3C is one too many; the option --play-on"),
        ("clock", "2C 2C", "2C appears twice"),
        ("clock", "2C 1X", "'1X' is not a card"),
        ("racko", "5", "cannot be counted exactly"),
    ],
)
def test_cards_that_cannot_have_been_seen(game, seen, words):
    with pytest.raises(InputError, match=words):
        odds(game, seen=seen)
