"""`solitaires advise klondike`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from solitaires.cli.games import card_text
from solitaires.cli.output import print_json, print_report, tell_choices, with_progress
from solitaires.cli.terminal import has_terminal, open_screen
from solitaires.core.cards import FRENCH
from solitaires.core.errors import InputError
from solitaires.core.figures import Figures
from solitaires.core.jobs import final
from solitaires.core.numbers import number_text
from solitaires.core.options import configured, values_of
from solitaires.core.parts import Choice, Hint
from solitaires.core.report import Block, Column, Prose, Report, Rows
from solitaires.core.shuffle import Dealer
from solitaires.core.text import sentence
from solitaires.games.klondike.external.game import External, every_move, rules_words
from solitaires.games.klondike.formats.partial import read_view
from solitaires.games.klondike.table import View
from solitaires.play.trace import TraceRow
from solitaires.render.figures import figure_blocks


def advise(samples: int | None, as_json: bool, flags: dict[str, Any]) -> None:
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
    hint = () if view.won else final(with_progress(game.adviser.whole_hints(view))) or ()
    figures = (final(with_progress(game.slow_figures(view, samples))) or {}) | game.figures(view)
    if as_json:
        best, choices = hint[0].moves if hint else (), [_choice_json(choice) for choice in hint]
        position = TraceRow(0, None, game.status(view), figures)
        print_json(position.to_json() | {"best": best, "choices": choices})
    else:
        title = f"Klondike, {rules_words(game)}"
        print_report(Report(title, list(_blocks(game, view, figures, hint))))


def _open_table(game: External | None) -> None:
    from solitaires.tui.screens.advise import AdviseScreen

    open_screen(lambda program: program.open(AdviseScreen(game)))


def _what_is_missing(flags: dict[str, Any]) -> str:
    if {"cards", "file"} <= flags.keys():
        return "--cards and --file each name a game; give one"
    if stray := sorted(flags.keys() - {"cards"}):
        return f"--{stray[0]} goes with --file"
    return "give what you can see with --cards or --file; the table needs a terminal, and no --json"


def _choice_json(choice: Choice) -> dict[str, Any]:
    figures = {"win": choice.chance, "money": choice.money}
    words = {"moves": choice.moves, "words": choice.words}
    return words | {name: figure.to_json() for name, figure in figures.items() if figure}


def _blocks(game: External, view: View, figures: Figures, hint: Hint) -> Iterator[Block]:
    if view.won:
        yield Prose("All 52 cards are on the foundations. This game is won.", "good")
        return
    if hint:
        why = f" It {hint[0].reason}." if hint[0].reason else ""
        yield Prose(f"Best: {every_move(view, hint[0].moves)}.{why}", "strong")
    else:
        yield Prose("The hint finds no move that helps here.", "strong")
    yield from figure_blocks(game, figures)
    if len(hint) > 1:
        shown = (choice.money or choice.chance for choice in hint)
        rows = [
            [sentence(choice.words), number_text(figure) if figure else ""]
            for choice, figure in zip(hint, shown, strict=True)
        ]
        title = game.labels["money" if hint[0].money else "win"]
        yield Rows([Column("Move"), Column(title, "percent")], rows, frozenset({0}), "Choices")
