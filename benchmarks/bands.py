"""Frustration's exact win chance for every band of the 52-card deck, and its CPU time.

python -m benchmarks.bands [--counts]
"""

from time import process_time

import click
from gmpy2 import fac

from solitaires.core.jobs import finished
from solitaires.counting.bands import has_rook_numbers, win_chance
from solitaires.counting.rooks import Board


@click.command()
@click.option("--counts", is_flag=True, help="Also print the number of winning deals.")
def main(counts: bool) -> None:
    print(f"band  wrap  {'P(win)':18}{'method':11}seconds")
    for band in range(7):  # from 6 on, every card matches a call of seven
        for wrap in (False, True) if band else (False,):
            board = Board((4,) * 13, (4,) * 13, band, wrap)
            start = process_time()
            chance = finished(win_chance(board))
            seconds = process_time() - start
            method = "rooks" if has_rook_numbers(board) else "permanent"
            deals = f"  {chance * fac(52)}" if counts else ""
            print(
                f"{band:4}  {'yes' if wrap else 'no':6}{float(chance):<18.10e}{method:11}"
                f"{seconds:7.2f}{deals}",
                flush=True,
            )


if __name__ == "__main__":
    main()
