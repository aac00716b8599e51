"""Lists of results, as people type and save them."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaires.core.errors import InputError
from solitaires.core.jobs import final
from solitaires.core.text import Source
from solitaires.games import make_game
from solitaires.lab.tally.measures import outcome_of
from solitaires.lab.tally.phrases import Glossary, phrase_of
from solitaires.lab.tally.results import read_results
from solitaires.play.deals import Deal


def read(text, game="frustration", column="", words=""):
    """Each measure's values in order, and what was chosen."""
    source, seen = Source("list", column), {}
    for outcome, games, _ in final(
        read_results(text, make_game(game), source, Glossary([words]))
    ).outcomes:
        for name, value in outcome.items():
            seen.setdefault(name, Counter())[value] += games
    return seen, " ".join(source.choices)


@pytest.mark.parametrize(
    "text",
    [
        "won\nlost\nlost\n",
        "W L L",
        "Win, Loss, LOST.",
        "Frustration, class 7b\n\nAna,won\nBen,lost\nCy,lost,# nearly won",
        "Who won?\nAna won\nBen B. lost\nCy lost",
        "Games won and lost\nAna: w l l",
        "Ana L,won\nBen,lost\nWon Li,lost",
        "1. won\n2. lost\n3. lost",
        "1,won\n2,lost\n3,lost",
        "2026-12-29 10:30,won\n2026-12-29 10:31,lost\n2026-12-29 10:32,lost",
        "name,won\nAna,won\nBen,lost\nCy,lost",
        "Nombre;Won\nAna;yes\nBen;no\nCy;no",
        "won\n1\n0\n0",
        "#\tResult\n1\tTRUE\n2\tFALSE\n3\tFALSE",
        "| name | result |\n|---|---|\n| Ana | won |\n| Ben | lost |\n| Cy | lost |",
        'result,note\nwon,"at last,\nafter so long"\nlost,\nlost,',
        "name,games,wins\nAna,2,1\nBen,1,0\nTotal,3,1",
        "name won lost\nAna 1 1\nBen 0 1",
        "result,count\nwon,1\nlost,2",
        "Timestamp,Name,Did you win?\n1/2/2026 9:14,Ana,No\n1/2/2026 9:15,Ben,Yes\n,Cy,no",
        "Your name,Did you lose the game?\nAna,Yes\nBen,No\nCy,Yes",
        "Your name,How many games did you play?,How many games did you win?\nAna,2,1\nBen,1,0",
        "pupil;games;wins\nAna;2;1\nZoe;;\nYan;-;-\nBen;1;0",
        "name,result\nAna,won\nZoe,absent\nBen,lost\nCy,lost",
        "You lost\nYou won\nYou lost",
        "sep=;\nAna;won\nBen;lost\nCy;lost",
        "Game 1 won\nGame 2 lost\nGame 3 lost",
        "Ana,Ruiz,won\nBen,Li,lost\nCy,Ott,Lost",
        "Ana - won\nZoe: absent\nBen - lost\nCy - lost",
        "King,won\nSum Yi,lost\nMean Joe,lost",
        "name,games,wins\nTotal,3,1\nAna,2,1\nBen,1,0",
        "Name,Game 1,Game 2\nAna,won,lost\nBen,lost,",
        "name,age,result\nAna,12,won\nBen,13,lost\nCy,12,lost",
        "name,result\nAna,won\nname,result\nBen,lost\nCy,lost",
    ],
)
def test_one_win_and_two_losses(text):
    assert read(text)[0] == {"wins": {1: 1, 0: 2}}


@pytest.mark.parametrize(
    "text",
    [
        "matches\n3\n0\n3\n1",
        "Number of matches\r\n3, 0, 3, 1\r\n",
        "# of matches\nAna: 3 0\nBen: 3 1",
        "matches: 3 0 3 1",
        "3 matches\nno matches\nAna, 3 matches\n1 match",
        "lost with 3 matches\nwon\n3 matches\n1 match",
        "Class 7b, week 3\ngame,matches\n1,3\n2,0\n3,3.0\n4,1\nMean,1.75",
        ",matches\n0,3\n1,0\n2,3\n3,1",
        "game  matches\n1  3\n2  0\n3  3\n4  1",
        "matches,frequency\n0,1\n1,1\n2,0\n3,2",
    ],
)
def test_matches(text):
    assert read(text)[0] == {"wins": {1: 1, 0: 3}, "matches": {0: 1, 1: 1, 3: 2}}


@pytest.mark.parametrize(
    "text",
    [
        "card\n17 3 won lost at 52",
        "lost at 17, lost on the 3rd card, won, lost at card 52",
        "Ana lost at 17\nBen lost at 3\nCy won\nDi lost at 52",
        "name,result,lost at\nAna,lost,17\nBen,lost,3\nCy,won,-\nDi,lost,52",
        "result;card\nlost;17\nlost;3\nwon;52\nlost;52",
    ],
)
def test_the_card_at_which_games_ended(text):
    assert read(text)[0] == {"wins": {1: 1, 0: 3}, "card": {17: 1, 3: 1, 52: 1, "won": 1}}


def test_the_other_games():
    kings = {"wins": {1: 1, 0: 2}, "kings": {0: 2, 1: 1}}
    assert read("won, no kings\nlost, 1 king\nlost, kings 0", "chance")[0] == kings
    assert read("kings,games,wins\n0,2,1\n1,1,0", "chance")[0] == kings
    assert read("kings in the pile\n0 1 0", "chance")[0] == {"kings": {0: 2, 1: 1}}
    turned = {"wins": {1: 2, 0: 1}, "card": {"won": 2, 41: 1}}
    assert read("cards turned\n41\n52\nwon", "clock")[0] == turned


def test_a_measure_that_some_games_lack_is_not_counted_and_that_is_said():
    seen, choices = read("lost at 51\nlost\nwon")
    assert seen == {"wins": {1: 1, 0: 2}}
    assert choices == "list: card was not counted, because line 2 does not give it"


def test_a_name_that_only_its_capitals_show_is_read_and_that_is_said():
    names = ["Emily", "Sally", "Kelly", "Beverly", "Billy", "Keely", "May", "Will"]
    seen, choices = read("Ana: won\n" + "\n".join(f"{name} lost" for name in names))
    assert seen == {"wins": {1: 1, 0: len(names)}}
    assert choices.startswith("list: lines 2, 3, ")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ana: won\nBen B. lost\nCy,Ott,lost", ["Ana", "Ben B.", "Cy Ott"]),
        ("Timestamp,Username,Your name,Did you win?\n1/2/2026 9:14,a@b.example,Ana,no", ["Ana"]),
        ("first name,surname,result,note\nAna,Ruiz,won,at last", ["Ana Ruiz"]),
        ("group,pupil,games,wins\n1,17,4,0\n1,18,5,0", ["17", "18"]),
        ("Edad;Alumna;result;Nota\n12;Eva;won;bien", ["Eva"]),
        ("name won lost\nAna 1 0", ["Ana"]),
        ("Suma: gana", ["Suma"]),
        ("name,result\nSuma,gana", ["Suma"]),
        ("Game 1 won\nGame 2: lost", ["", ""]),
        ("date,result\n3 May,won", [""]),
    ],
)
def test_whose_a_row_is(text, names):
    glossary = Glossary(["gana=won,suma=name"])
    found = final(read_results(text, make_game("clock"), Source("list"), glossary))
    assert [pupil for _, _, pupil in found.outcomes] == names


def test_counts_may_have_thousands_marks():
    assert read('games;wins\n"1,025";1 001\n２0.0;0')[0] == {"wins": {1: 1001, 0: 44}}


def test_a_column_can_be_named():
    text = "matches,name,matches\n1,Ana,2"
    assert read(text, column="C")[0]["matches"] == {2: 1}
    with pytest.raises(InputError, match="two columns hold matches"):
        read(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("3\n5\n2", "line 1: what does 3 count? Write matches or card"),
        ("17, 3, won, 9", "what does 17 count?"),
        ("17 lost\n3 won", "what does 17 count?"),
        ("Ana 3\nBen 5", "line 1: no result here or below"),
        ("won\nlsot\nlost", "line 2: 'lsot' is not understood"),
        ("won, lsot, lost", "'won, lsot, lost' is not understood"),
        ("won, 3 matches", "disagree about whether it was won"),
        ("card\n52", "line 2: 52 is the last card, so write won, or lost at 52"),
        ("card\n0", "card can be 1 to 52, not 0"),
        ("matches\n3\n-1", "line 3: '-1' is not understood"),
        ("matches\n3.5", "line 2: '3.5' is not understood"),
        ("lost, 1 king", "kings is not counted"),
        ("matches\n0 1\n1 5\n2 9", "the first numbers count up"),
        ("matches\nTable 4 3", "put a colon after a name"),
        ("Ana won, lost, lost", "put a colon after a name"),
        ("name,won\nAna,yes\nBen,", "line 3: no result in column 'won'"),
        ("name,matches\nAna,3,5", "more cells than the header"),
        ("name,wins\nAna,1\nBen,0", "wins out of how many?"),
        ("games;wins\n1.000;1", "'1.000' is not a number of games"),
        ("name,games,wins\nAna,2,3", "do not add up"),
        ("name,games,matches\nAna,5,21\nBen,5,18", "could be a total"),
        ('name,result\n"Ana,won\nBen,lost', "line 2: a quotation mark"),
        ("Name,Did you not win?\nAna,yes", "--words"),
        ("Name,How many games did you win?\nAna,1", "wins out of how many?"),
        ("result,veces\nwon,3\nlost,20", "column 'veces' could hold results too"),
        ("name,result,second go\nAna,won,lost", "column 'second go' could hold results too"),
        ("name,games,wins\nAna,8,-", "line 2: no result in column 'wins'"),
        ("name,games,wins\nAna,#REF!,#REF!", "line 2: '#REF!' is a spreadsheet's error"),
        ("won " * 3_000, "longer than the limit"),
        ("won\n\x1b[31m[/b]", "'\ufffd[31m[/b]' is not understood"),
    ],
    ids=lambda text: text[:30],
)
def test_what_could_be_misread_is_refused(text, words):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert words in str(refusal.value)


@pytest.mark.parametrize("above", ["", "Ben: lost\n", "result\n", "card\n3\n"])
@pytest.mark.parametrize(
    "line",
    [
        *("Ana: did not win", "Ana did not win", "Ana didn't win", "Ana Never Won", "not won"),
        *("no win", "Not: won", "Nearly won", "never won", "Ana,not,won", "Ana,won,not really"),
        *(
            "hardly won",
            "won twice",
            "Ana won twice",
            "lost x3",
            "won: no",
            "lost,Ana: won",
            "Ana: won -1",
            "lsot",
        ),
        *("Hardly won", "Ana Barely Won", "Hardly: won", "Probably lost", "Everyone won"),
        *("Two won", "Rarely won", "Really lost"),
        *("Ana W L L", "Ana,Not,won", "Game lost"),
        *("lsot,won,lost", "Ana: won, kings", "#REF!", "Ana,#N/A", "#¡VALOR!,won", "Ana: gana"),
    ],
)
def test_no_word_is_passed_over(above, line):
    number = above.count("\n") + 1
    with pytest.raises(InputError, match=f"^list line {number}: "):
        read(f"{above}{line}\nCy: lost")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        *((f"name,games,wins\nAna,9,2\nBen,7,1\n{n},16,3", 4) for n in ("", "Suma", "Whole class")),
        ("name,games,wins\nAll,16,3\nAna,9,2\nBen,7,1", 2),
        ("name,games,wins\nAna,9,2\n,9,2", 3),
        ("name,wins,losses\nAna,2,7\nBen,1,6\n7a,3,13\nCy,0,5\nDi,1,1\n7b,1,6", 4),
        ("games,wins\n9,2\n7,1\n16,3", 4),
        ("name,matches\nAna,3\nBen,4\nCy,2\nSuma,9", 5),
        ("Ana: 3 matches\nBen: 4 matches\nCy: 2 matches\nAll: 9 matches", 4),
    ],
)
def test_a_row_of_sums_is_never_counted(text, line):
    with pytest.raises(InputError, match=f"^list line {line}: its numbers are the sums"):
        read(text)


def test_a_row_of_sums_or_its_like_can_be_explained():
    text = "name,games,wins\nAna,9,2\nBen,7,1\nSuma,16,3"
    assert read(text, words="suma=total")[0] == {"wins": {1: 3, 0: 13}}
    assert read(text, words="Suma=name")[0] == {"wins": {1: 6, 0: 26}}


def test_own_words_and_titles_can_be_named():
    text = "Alumna;Reyes;¿Ganó, o no?\nEva;0;no gana\nEva;2;Gana\nPia;0;no gana"
    with pytest.raises(InputError, match="--words"):
        read(text, "chance")
    words = "Reyes=kings, ¿Ganó, o no?=result, gana=won, no gana=lost"
    assert read(text, "chance", words=words)[0] == {"wins": {1: 1, 0: 2}, "kings": {0: 2, 2: 1}}
    for slip in ("gana", "gana=wno", "=won"):
        with pytest.raises(InputError, match=r"^--words: "):
            Glossary([slip])


@pytest.mark.parametrize("name", ["frustration", "chance", "clock"])
def test_the_words_of_real_games_are_read_back(name):
    game = make_game(name)
    outcomes = [outcome_of(game, Deal(game, str(seed)).deck) for seed in range(150)]
    expected = {measure: Counter(o[measure] for o in outcomes) for measure in outcomes[0]}
    assert read("\n".join(map(phrase_of, outcomes)), name)[0] == expected


PIECES = "won lost l no yes 0 1 3 52 at card matches kings games wins losses name total Ana # - ²"


@given(
    st.lists(
        st.tuples(st.sampled_from(PIECES.split()), st.sampled_from([*" ,,;:\t\n\n\n", ',"', ",,"]))
    ),
    st.sampled_from(["frustration", "chance", "clock"]),
)
def test_any_jumble_is_read_or_refused_with_its_line(pieces, game):
    try:
        seen, _ = read("".join(word + mark for word, mark in pieces), game)
    except InputError as error:
        assert str(error).startswith("list line ")
    else:
        assert len({counts.total() for counts in seen.values()}) <= 1
