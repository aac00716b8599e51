import click

from solitaires.cli.flags import json_flag
from solitaires.cli.output import print_json, print_report
from solitaires.play.analysis.record import read_record
from solitaires.present.record import record_page, record_report, variant_json


@click.command()
@json_flag
def command(as_json: bool) -> None:
    """Print your record: games played and won, your streak, and your luck.

    Games with help or on a known deal are counted apart, and deleted games still count.

    \b
    Examples:
      solitaires stats
      solitaires stats --json
    """
    record = read_record()
    if as_json:
        for variant in record.variants:
            print_json(variant_json(variant))
    else:
        print_report(record_report(record_page(record)))
