"""`solitaires advise` for each of its two games: reading the position, and its JSON."""

from dataclasses import replace
from typing import Any

from gmpy2 import mpq

from solitaires.cli.games import card_text
from solitaires.cli.output import print_json, print_report, tell_choices, with_progress
from solitaires.cli.terminal import has_terminal, open_screen
from solitaires.core.cards import FRENCH
from solitaires.core.errors import InputError
from solitaires.core.figures import Exact, Number
from solitaires.core.game import Status
from solitaires.core.jobs import final
from solitaires.core.options import configured, values_of
from solitaires.core.parts import Hint
from solitaires.core.report import Report
from solitaires.core.shuffle import Dealer
from solitaires.games.klondike.external.game import External, rules_words
from solitaires.games.klondike.formats.partial import read_view
from solitaires.games.racko.advice import advice, read_typed_rack
from solitaires.games.racko.game import Racko
from solitaires.games.racko.odds import turn_figures
from solitaires.play.trace import TraceRow
from solitaires.present.advise import klondike_blocks, racko_blocks
from solitaires.render.figures import figure_blocks

_OTHER_CARDS = ("discard", "drawn", "seen")


def advise_klondike(samples: int | None, as_json: bool, flags: dict[str, Any]) -> None:
    options = {name: flags.pop(name) for name in values_of(External()) if name in flags}
    game = configured(External, "klondike", options)
    if not flags and not as_json and has_terminal():
        _open_table(game if options else None)
    if not (written := card_text(flags, FRENCH)):
        raise InputError(_what_is_missing(flags))
    text, source = written
    game = replace(game, opening=read_view(text, source, game.draw, game.limit, game.vegas))
    tell_choices(source.choices)
    view = game.view(game.start(Dealer("")), 0)
    hint = () if view.won else final(with_progress(game.adviser.whole_hints(view, samples))) or ()
    figures = (final(with_progress(game.slow_figures(view, samples))) or {}) | game.figures(view)
    if as_json:
        best = hint[0].moves if hint else ()
        choices = [_json(moves=c.moves, words=c.words, win=c.chance, money=c.money) for c in hint]
        position = TraceRow(0, None, game.status(view), figures)
        print_json(position.to_json() | {"best": best, "choices": choices})
    else:
        title = f"Klondike, {rules_words(game)}"
        print_report(Report(title, list(klondike_blocks(view, hint, figure_blocks(game, figures)))))


def _open_table(game: External | None) -> None:
    from solitaires.tui.screens.advise import AdviseScreen

    open_screen(lambda program: program.open(AdviseScreen(game)))


def _what_is_missing(flags: dict[str, Any]) -> str:
    if {"cards", "file"} <= flags.keys():
        return "--cards and --file each name a game; give one"
    if stray := sorted(flags.keys() - {"cards"}):
        return f"--{stray[0]} goes with --file"
    return "give what you can see with --cards or --file; the table needs a terminal, and no --json"


def advise_racko(
    samples: int | None, as_json: bool, players: int = 4, no_run_rule: bool = False, **cards: str
) -> None:
    game = Racko(players, no_run_rule=no_run_rule, single=True)
    typed = read_typed_rack(game.table_rules, **dict.fromkeys(_OTHER_CARDS, "") | cards)
    figures = turn_figures(typed.view, typed.card)
    hint: Hint = ()
    status: Status = "playing" if typed.view.cards_away else "won"
    if status == "playing":
        hint = final(with_progress(advice(typed, samples))) or ()
    figures = {"win": (hint and hint[0].chance) or Exact(mpq(1)), **figures}
    if figures["go_out"] == Exact(mpq(1)):
        figures["win"] = figures["go_out"]
    if as_json:
        extras = {
            "outs": typed.view.outs,
            "best": hint[0].moves[0] if hint else None,
            "choices": [_json(move=c.moves[0], win=c.chance, behind=c.behind) for c in hint],
        }
        print_json(TraceRow(0, None, status, figures).to_json() | extras)
    else:
        print_report(Report(f"RACK-O, {players} players", list(racko_blocks(typed, figures, hint))))


def _json(**fields: object) -> dict[str, object]:
    return {n: f.to_json() if isinstance(f, Number) else f for n, f in fields.items() if f}
