from pathlib import Path

import click

from solitaires.cli.flags import json_flag, out_flag, person_flag, samples_flag
from solitaires.cli.output import print_json, print_report, with_progress, write_out
from solitaires.core.errors import InputError
from solitaires.play.analysis.review import review
from solitaires.play.stored.library import find_save
from solitaires.play.stored.saves import load
from solitaires.present.review import deal_json, review_report


@click.command()
@click.argument("save")
@click.option("--all", "every_choice", is_flag=True, help="List every choice, not only mistakes.")
@click.option("--try-again", is_flag=True, help="Look for the better moves, line by line.")
@person_flag
@samples_flag
@out_flag
@json_flag
def command(
    save: str,
    every_choice: bool,
    try_again: bool,
    person: str | None,
    samples: int | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Split a game's result: start + luck − errors + revision = result.

    SAVE is a file, or an id from `solitaires saves`. A match is reviewed deal by deal, with a
    line of JSON for each. A review of Klondike says whether the game can still be won. A game
    that several people shared has a review for each.

    \b
    Examples:
      solitaires review frustration-win
      solitaires review my-game.json --json --samples 500
    """
    session = load(find_save(save))
    if try_again:
        if as_json or out:
            raise InputError("--try-again asks for your moves, and so takes no --json or --out")
        from solitaires.cli.practice import try_again_plainly

        session.seat = session.seat if person is None else session.find_person(person)
        try_again_plainly(session, samples)
        return
    reports = []
    for seat in session.people if person is None else [session.find_person(person)]:
        session.seat = seat
        deals = []
        for deal in with_progress(review(session, samples)):
            if deal.complete:
                deals.append(deal)
                if as_json:
                    print_json(deal_json(deal, session))
        reports.append(review_report(deals, session, every_choice))
        if not as_json:
            print_report(reports[-1])
    write_out(out, *reports)
