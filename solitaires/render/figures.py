"""A position's figures in words."""

from collections.abc import Iterator

from solitaires.core.figures import Estimate, Exact, Figure, Figures, Number, Table, fraction_text
from solitaires.core.game import AnyGame
from solitaires.core.numbers import interval, number_text, one_in, percent, unless_tiny
from solitaires.core.report import Block, Column, Heading, Prose, Report, Rows
from solitaires.core.text import counted

_NEXT_CARD = ("next_chance", "next_win")
_LONGEST_TABLE = 16
_LONGEST_FRACTION = 20_000  # digits; longer ones are for --json


def number_words(figure: Number) -> str:
    """'1.6233%, 1 in 61.6 (exact)'."""
    if isinstance(figure, Estimate):
        basis = [f"95% interval {interval(figure)}", counted(figure.samples, "sample")]
        basis += [f"{figure.undecided:,} undecided"] if figure.undecided else []
        basis += [f"assumes {figure.assumes}"] if figure.assumes else []
        return f"{number_text(figure)} (estimate: {'; '.join(basis)})"
    if figure.unit != "chance":
        is_conditional = figure.unit == "dollars" and figure.assumes
        return number_text(figure) + (f" (assumes {figure.assumes})" if is_conditional else "")
    if figure.assumes:  # so neither "exact" nor "certain", which would read as a promise
        return f"{percent(figure.ratio, 4)} (every case counted; assumes {figure.assumes})"
    return f"{percent(figure.ratio, 4)}, {one_in(figure.ratio)} (exact)"


def _in_order(game: AnyGame, figures: Figures) -> list[tuple[str, Figure]]:
    """Without a table of the next card that only repeats one with a better title."""
    others = [figure for name, figure in figures.items() if name not in _NEXT_CARD]
    names = (name for name in game.labels if name in figures)
    return [(n, figures[n]) for n in names if n not in _NEXT_CARD or figures[n] not in others]


def number_lines(game: AnyGame, figures: Figures) -> Iterator[str]:
    for name, figure in _in_order(game, figures):
        if not isinstance(figure, Table):
            yield f"{game.labels[name]}: {number_words(figure)}"


def table_line(game: AnyGame, name: str, table: Table) -> str:
    """The likelier rows of a table, on one line."""
    rows = [f"{label}: {percent(p)}" for label, p in table.ratios.items() if p >= 1e-3]
    return f"{game.labels[name]}. {'; '.join(rows[:_LONGEST_TABLE])}"


def figure_blocks(game: AnyGame, figures: Figures) -> list[Block]:
    blocks: list[Block] = []
    for name, figure in _in_order(game, figures):
        if isinstance(figure, Table):
            title = game.labels[name]
            blocks.append(table_rows(title, figure, f"{title}: exact, with every case counted."))
        else:
            blocks += map(Prose, number_lines(game, {name: figure}))
    return blocks


def table_rows(title: str, table: Table, caption: str = "") -> Rows:
    """A long table keeps its first rows and its last."""
    rows = [(label, unless_tiny(chance), chance) for label, chance in table.ratios.items()]
    if len(rows) > _LONGEST_TABLE:
        rows[_LONGEST_TABLE - 2 : -1] = [("…", "", "")]
    columns = [Column(""), Column("Chance", "percent", 4), Column("Rarity", "one-in")]
    return Rows(columns, rows, title=title, caption=caption)


def fractions_report(game: AnyGame, figures: Figures) -> Report:
    blocks: list[Block] = []
    for name, figure in _in_order(game, figures):
        blocks.append(Heading(game.labels[name]))
        if isinstance(figure, Table):
            rows = list(figure.ratios.items())[: 4 * _LONGEST_TABLE]
            blocks += [Prose(f"{label}:  {_fraction(Exact(chance))}") for label, chance in rows]
        elif isinstance(figure, Exact) and figure.unit == "chance":
            blocks += [Prose(_fraction(figure), "accent"), Prose(number_words(figure), "dim")]
        else:
            blocks.append(Prose(number_words(figure)))
    return Report("The whole fractions", blocks)


def _fraction(figure: Exact) -> str:
    text = fraction_text(figure.ratio)
    if len(text) > _LONGEST_FRACTION:
        return f"a fraction of {len(text) - 1:,} digits; `solitaires trace --json` prints it"
    return text.replace("/", " / ")
