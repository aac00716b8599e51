import sys

import click

from solitaires.cli.flags import json_flag
from solitaires.cli.output import print_json, print_report, with_progress
from solitaires.play.analysis.record import read_record
from solitaires.present.record import record_page, record_report, variant_json


@click.command()
@click.option("--review", is_flag=True, help="First review the games that have no review yet.")
@json_flag
def command(review: bool, as_json: bool) -> None:
    """Print your record: games won, your luck, your accuracy and your costliest habits.

    Games with help or on a known deal are counted apart, and deleted games still count.

    \b
    Examples:
      solitaires stats
      solitaires stats --review --json
    """
    if review:
        _review_backlog()
    record = read_record()
    if as_json:
        for variant in record.variants:
            print_json(variant_json(variant))
    else:
        print_report(record_report(record_page(record)))


def _review_backlog() -> None:
    from solitaires.play.analysis.backlog import review_backlog

    for found in with_progress(review_backlog(everything=True)):
        found.store()
        if found.fault:
            print(f"solitaires: not reviewed: {found.fault}", file=sys.stderr)
