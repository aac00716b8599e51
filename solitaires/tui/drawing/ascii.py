"""The ASCII-only setting: a last pass over everything that reaches the terminal."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from solitaires.render.ascii import in_ascii


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(in_ascii(text), style, control) for text, style, control in segments]
