"""A job that keeps the worker's core busy, for `benchmarks.screen`."""


def spin():
    while True:
        yield sum(range(1_000_000))
