"""The lab's time and memory: `python -m benchmarks.lab`."""

import sys
import time

from benchmarks.audit import measured
from solitaires.core.jobs import final
from solitaires.lab.experiments.simulation import Simulate

COMMANDS = [
    *(
        f"simulate --game {game} --deals {deals}"
        for game in ("frustration", "chance", "clock", "klondike-deal")
        for deals in (200_000, 2_000_000)
    ),
    "simulate --ranks 2500 --deals 2000",
    "matches --ranks 1000",
    "matches --ranks 2500",
    "sum --ranks 2500",
    "limit --ranks 2500",
    "laguerre --ranks 1000",
    "kings --ranks 500",
]


def main() -> None:
    start, cpu = time.perf_counter(), time.process_time()
    final(Simulate(deals=200_000).run())
    wall, cpu = time.perf_counter() - start, time.process_time() - cpu
    print(f"200,000 frustration deals, loading numpy included: {wall:.2f} s, CPU {cpu:.2f} s")
    print("Whole commands, in one process:")
    for line in COMMANDS:
        seconds, cpu, megabytes = measured("lab", *line.split(), "--jobs", 1)
        print(f"  lab {line:<48}{seconds:6.2f} s, CPU {cpu:5.2f} s, {megabytes:4.0f} MB")
    if wall > 1:
        sys.exit("200,000 deals took over a second")


if __name__ == "__main__":
    main()
