"""`lab`: run an experiment, or list them."""

from itertools import takewhile
from pathlib import Path
from typing import Any

import click

from solitaires.cli.flags import (
    csv_flag,
    given,
    jobs_flag,
    json_flag,
    option_flags,
    out_flag,
    refuse_two_forms,
)
from solitaires.cli.output import print_csv, print_json, print_report, write_out
from solitaires.core.options import values_of
from solitaires.core.report import Column, Heading, Prose, Report, Rows


class _Experiments(click.Group):
    """They load only when the lab is called, and not for the program's own help."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        from solitaires.lab.experiments import EXPERIMENTS

        return list(EXPERIMENTS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if ctx.resilient_parsing and cmd_name not in self.list_commands(ctx):
            return None
        return _experiment_command(cmd_name)


@click.group("lab", cls=_Experiments, invoke_without_command=True, subcommand_metavar="[NAME]")
@json_flag
@click.pass_context
def command(ctx: click.Context, as_json: bool) -> None:
    """Run an experiment on the games' mathematics. Without a name, lists them.

    \b
    Examples:
      solitaires lab matches
      solitaires lab simulate --game clock --deals 1000000
      solitaires lab bands --band 4 --csv
      solitaires lab matches --out matches.png
      solitaires lab kings --deck spanish40 --out kings.png --slide 4
    """
    from solitaires.lab.experiments import EXPERIMENTS

    if ctx.invoked_subcommand:
        return
    if as_json:
        for kind in EXPERIMENTS.values():
            print_json({"experiment": kind.name, "title": kind.title, "options": values_of(kind())})
        return
    rows = [[kind.name, kind.blurb] for kind in EXPERIMENTS.values()]
    hint = Prose("solitaires lab NAME runs one; add --help for its options.", "dim")
    print_report(Report("The lab", [Rows([Column("name"), Column("shows")], rows), hint]))


def _experiment_command(name: str) -> click.Command:
    from solitaires.api.reports import experiment
    from solitaires.lab.experiments import experiment_named

    kind = experiment_named(name)
    examples = f"  solitaires lab {name}\n  solitaires lab {name} {kind.example}"

    params: list[click.Parameter] = [*option_flags(kind)]
    if kind.details:
        params.append(click.Option(["--full"], is_flag=True, help="Print the details too."))

    @click.command(name, params=params, help=f"{kind.blurb}.\n\n\b\nExamples:\n{examples}")
    @json_flag
    @csv_flag
    @out_flag
    @jobs_flag
    @click.pass_context
    def run(
        ctx: click.Context,
        /,
        as_json: bool,
        as_csv: bool,
        out: Path | None,
        jobs: int | None,
        full: bool = False,
        **flags: Any,
    ) -> None:
        as_json = as_json or bool(ctx.parent and ctx.parent.params["as_json"])
        refuse_two_forms(as_json, as_csv)
        report = experiment(name, jobs=jobs, **given(flags))
        if as_json:
            print_json(report.to_json())
        elif as_csv:
            print_csv(report)
        else:
            print_report(report if full else _without_details(report, kind.details))
        write_out(out, report)

    return run


def _without_details(report: Report, heading: str) -> Report:
    if not heading:
        return report
    shown = takewhile(lambda block: block != Heading(heading), report.blocks)
    hint = Prose(f"Add --full for {heading.lower()} and the other details.", "dim")
    return Report(report.title, [*shown, hint])
