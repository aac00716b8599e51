"""Finding words that a screen cuts short."""

import re
from contextlib import contextmanager
from unittest.mock import patch

from solitaires.tui.drawing.canvas import Canvas

_WAITING = re.compile(r"(thinking|ready|it out|counting|reviewing|once|solving)…", re.IGNORECASE)


@contextmanager
def _noting_cuts(cuts):
    write = Canvas.text

    def text(canvas, x, y, words, *style, **named):
        end = write(canvas, x, y, words, *style, **named)
        left, top, right, bottom = canvas._visible
        start = canvas._left + end - len(words) + len(words) - len(words.lstrip())
        stop = canvas._left + end - (len(words) - len(words.rstrip()))
        inside = left <= start and stop <= right and top <= canvas._top + y < bottom
        if not inside and re.search("[a-z]{3}|%", words):
            cuts.append(words)
        return end

    with patch.object(Canvas, "text", text):
        yield


def clipped_words(screen, size=(80, 24)):
    """Whatever is written outside its place, or shortened with an ellipsis."""
    cuts = []
    with _noting_cuts(cuts):
        shown = str(screen._paint(*size))
    return cuts + [line for line in shown.splitlines() if "…" in _WAITING.sub("", line)]
