import click

from solitaires.cli.flags import json_flag
from solitaires.cli.output import print_json, print_report
from solitaires.play.analysis.record import read_record
from solitaires.present.record import line_json, record_report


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
        for line in record.lines:
            print_json(line_json(line))
    else:
        print_report(record_report(record))
