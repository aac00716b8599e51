"""The audit's false alarms, power and speed: `python -m benchmarks.audit [PART]... [--logs N]`."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from solitaires.core.cards import FRENCH
from solitaires.core.figures import wilson
from solitaires.lab.audit.checks import audit
from tests.lab.dealers import CROOKED, Dealer, fair, log_of

SEED = 7_100_000  # no test, and no choice of the method, uses the logs from here on

# Run by a fresh, small parent, because a child's peak memory starts at its parent's.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10))
"""

# What exact tails and chi-square tests catch half the time or more, in a log that is judged only
# once. Twice the layouts must do as well, within 7 points.
_ONE_LOOK = {
    "reshuffles once if under six ranks show": {100: 0.605, 500: 1, 3_000: 1},
    "aces 1.5 times as likely": {500: 1, 3_000: 1},
    "aces 1.2 times as likely": {3_000: 1},
    "1,000 stored deals": {100: 0.995, 500: 1, 3_000: 1},
    "32,000 stored deals": {500: 0.97, 3_000: 1},
    "4 riffles of a new deck": {500: 1, 3_000: 1},
    "7 riffles of a new deck": {},
    "3 riffles of the last deck": {500: 0.985, 3_000: 1},
    "swaps each card with any of the 52": {500: 0.69, 3_000: 1},
    "one card never shows": {100: 1, 500: 1, 3_000: 1},
}


def measured(*arguments: object) -> tuple[float, float, float]:
    """A command's wall-clock seconds, CPU seconds and peak megabytes, start-up included."""
    command = [sys.executable, "-m", "solitaires", *map(str, arguments)]
    start = time.perf_counter()
    cpu, megabytes = subprocess.check_output([sys.executable, "-c", _MEASURE, *command]).split()
    return time.perf_counter() - start, float(cpu), float(megabytes)


def alarms(dealer: Dealer, size: int, logs: int) -> int:
    return sum(audit(log_of(dealer, size, SEED, n)).verdict == "suspicious" for n in range(logs))


def false_alarms(logs: int | None) -> Iterator[bool]:
    logs = logs or 1_000
    found = 0
    for n in range(logs):
        log = log_of(fair, 1_000, SEED, n)
        found += any(audit(log[: 7 * size]).failed for size in range(25, 1_001, 25))
    low, high = wilson(found, logs)
    print(
        f"judged after every 25th layout up to 1,000: {found} of {logs:,} fair logs were ever "
        f"suspicious ({low:.2%} to {high:.2%})"
    )
    yield found <= logs / 100


def power(logs: int | None) -> Iterator[bool]:
    logs, sizes = logs or 200, (60, 200, 1_000, 6_000)
    print(f"{f'caught, of {logs:,} logs':<40}" + "".join(f"{size:>8,}" for size in sizes))
    for name, dealer in CROOKED.items():
        caught = {size: alarms(dealer, size, logs) / logs for size in sizes}
        print(f"{name:<40}" + "".join(f"{share:>8.1%}" for share in caught.values()), flush=True)
        yield all(caught[2 * size] >= share - 0.07 for size, share in _ONE_LOOK[name].items())


def write_log(path: Path, size: int) -> None:
    is_sheet = path.suffix == ".csv"
    names = [FRENCH.show(card) if is_sheet else card for card in FRENCH.cards]
    start, gap, end = ("01.01.2026;", ";", "\r\n") if is_sheet else ("", " ", "\n")
    log = log_of(fair, size)
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write("Date;1;2;3;4;5;6;7\r\n" * is_sheet)
        for i in range(0, len(log), 7):
            file.write(start + gap.join([names[card] for card in log[i : i + 7]]) + end)


def speed(_logs: int | None) -> Iterator[bool]:
    with TemporaryDirectory() as folder:
        for path in (Path(folder, "log.txt"), Path(folder, "log.csv")):
            walls = []
            for size in (100_000, 1_000_000):
                write_log(path, size)
                wall, cpu, megabytes = measured("audit", path)
                print(
                    f"{size:>9,} in {path.name}: {wall:.2f} s, CPU {cpu:.2f} s, {megabytes:.0f} MB"
                )
                walls.append(wall)
                yield megabytes < 500
            yield walls[0] <= 3 and walls[1] <= 12 * walls[0]


PARTS = {"false-alarms": false_alarms, "power": power, "speed": speed}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--logs", type=click.IntRange(1), help="Simulated logs for each figure.")
def main(parts: tuple[str, ...], logs: int | None) -> None:
    met = [met for part in parts or PARTS for met in PARTS[part](logs)]
    if not all(met):
        sys.exit("a target was missed")


if __name__ == "__main__":
    main()
