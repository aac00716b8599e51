"""Jobs for the worker's tests, in a module that the worker can import."""

import os
import time
from itertools import count

from solitaires.core.errors import InputError


def for_ever():
    for number in count():
        time.sleep(0.005)
        yield number


def noisy():
    print("not a message")
    yield "heard"


def refusing():
    yield "started"
    raise InputError("too wide")


def crashing():
    yield from ()
    os._exit(1)
