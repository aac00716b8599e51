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

# Run by a fresh, small parent, because a child's peak memory starts at its parent's.
_MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10))
"""


def measured(*arguments: object) -> tuple[float, float, float]:
    """A command's wall-clock seconds, CPU seconds and peak megabytes, start-up included."""
    command = [sys.executable, "-m", "solitaires", *map(str, arguments)]
    start = time.perf_counter()
    cpu, megabytes = subprocess.check_output([sys.executable, "-c", _MEASURE, *command]).split()
    return time.perf_counter() - start, float(cpu), float(megabytes)


def alarms(dealer: Dealer, size: int, logs: int) -> int:
    return sum(audit(log_of(dealer, size, n)).verdict == "suspicious" for n in range(logs))


def false_alarms(logs: int | None) -> Iterator[bool]:
    logs = logs or 2_000
    for size in (10, 30, 300, 3_000):
        found = alarms(fair, size, logs)
        low, high = wilson(found, logs)
        print(f"{size:>6,} fair layouts: {found} alarms in {logs:,} logs ({low:.2%} to {high:.2%})")
        yield low <= 0.01


def peeking(logs: int | None) -> Iterator[bool]:
    logs = logs or 300
    found = 0
    for n in range(logs):
        log = log_of(fair, 500, n)
        found += any(audit(log[: 7 * size]).failed for size in range(10, 501, 10))
    print(f"audited every 10 layouts up to 500: {found} of {logs:,} fair logs alarm at some point")
    yield True


def power(logs: int | None) -> Iterator[bool]:
    logs, sizes = logs or 200, (30, 100, 500, 3_000)
    print(f"{f'caught, of {logs:,} logs':<40}" + "".join(f"{size:>8,}" for size in sizes))
    for name, dealer in CROOKED.items():
        caught = {size: alarms(dealer, size, logs) / logs for size in sizes}
        print(f"{name:<40}" + "".join(f"{share:>8.1%}" for share in caught.values()))
        if name.startswith("reshuffles"):
            yield caught[500] >= 0.95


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


PARTS = {"false-alarms": false_alarms, "power": power, "peeking": peeking, "speed": speed}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--logs", type=click.IntRange(1), help="Simulated logs for each figure.")
def main(parts: tuple[str, ...], logs: int | None) -> None:
    met = [met for part in parts or PARTS for met in PARTS[part](logs)]
    if not all(met):
        sys.exit("a target was missed")


if __name__ == "__main__":
    main()
