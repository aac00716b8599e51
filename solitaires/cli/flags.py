"""Flags that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from solitaires.core.errors import InputError
from solitaires.core.options import options_of

json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
csv_flag = click.option("--csv", "as_csv", is_flag=True, help="Print the tables as one CSV sheet.")
samples_flag = click.option(
    "--samples",
    type=click.IntRange(1, 10_000_000),
    metavar="N",
    help="Fix the effort behind an estimate.",
)
person_flag = click.option(
    "--person", metavar="NAME", help="In a shared game, whose view of it to take."
)
jobs_flag = click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Processes to use; one a usable core by default. The result is the same for any number.",
)


def refuse_two_forms(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise InputError("give --json or --csv, not both")


def _keep_slide(ctx: click.Context, _param: click.Parameter, slide: str | None) -> None:
    ctx.meta["slide"] = slide


def _out_path(ctx: click.Context, _param: click.Parameter, name: str | None) -> Path | None:
    slide = None if ctx.meta.get("slide") == "list" else ctx.meta.get("slide")
    if name is None:
        if slide is not None:
            raise InputError("--slide goes with --out; --slide list names the slides")
        return None
    from solitaires.render.export import target_of

    return target_of(name, slide)


def out_flag(function: Callable[..., Any]) -> Any:
    """`--out` and `--slide`. The command hands the path to `write_out`, which sees to both."""
    out = click.option(
        "--out",
        type=click.Path(readable=False),
        metavar="FILE",
        callback=_out_path,
        help="Also write the report as a page (.html), or as a slide (.svg, .png, .pdf).",
    )
    slide = click.option(
        "--slide",
        metavar="N|WORDS|list",
        is_eager=True,
        expose_value=False,
        callback=_keep_slide,
        help="The plot or table for the slide, by its number or its title; list names them.",
    )
    return out(slide(function))


def sheet_flags(function: Callable[..., Any]) -> Any:
    """Where in a file the cards are, if more than one place could hold them."""
    column = "The file's columns of cards, by title, letter or number: Cards, C or C-I."
    sheet = click.option("--sheet", metavar="NAME", help="The workbook's sheet of cards.")
    return click.option("--column", metavar="NAME", help=column)(sheet(function))


def option_flags(owner: Any) -> list[click.Option]:
    """A flag for each option of a dataclass. One that is not given arrives as None."""
    flags = []
    for option in options_of(owner):
        if isinstance(option.default, bool):
            flags.append(click.Option([option.flag], is_flag=True, default=None, help=option.help))
            continue
        kind = "N" if isinstance(option.default, int) else "TEXT"
        closed = option.choices and not option.open_ended
        flags.append(
            click.Option(
                [option.flag],
                metavar="|".join(option.named_choices) if closed else kind,
                help=option.help + (f" [default: {option.default}]" if option.default else ""),
                shell_complete=lambda _ctx, _param, typed, choices=option.named_choices: [
                    choice for choice in choices if choice.startswith(typed)
                ],
            )
        )
    return flags


def given(values: dict[str, Any]) -> dict[str, Any]:
    """The flags that were really typed."""
    return {name: value for name, value in values.items() if value is not None}
