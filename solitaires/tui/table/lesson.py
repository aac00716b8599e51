"""A lesson beside the table: its panel, and the keys that play its two lines out."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from itertools import chain, combinations

from solitaires.core.report import Tone
from solitaires.core.text import counted
from solitaires.play.puzzles.study import Side, Study
from solitaires.present.habits import legend_words
from solitaires.present.lesson import Page
from solitaires.tui.drawing.canvas import Canvas
from solitaires.tui.drawing.cards import Look, paper
from solitaires.tui.drawing.palette import TONE_INKS
from solitaires.tui.drawing.sheet import Sheet, wrapped
from solitaires.tui.keys import Key
from solitaires.tui.shell.screen import CanvasScreen
from solitaires.tui.table.autoplay import Pacer

_PACE = 1.4  # seconds a step
_LEAST_LINE_ROWS = 4  # the first step, those left out, and a last one of two rows
_SIGNS: Mapping[Tone, str] = {"good": "✓", "bad": "×"}
_PAPERS: Mapping[Tone, str] = {"good": "paper_good", "bad": "paper_bad", "accent": "paper_lit"}
# A bare number is a card only after one of these words, or it might be a slot or a count.
_CARD = re.compile(
    r"(\w+[♣♦♥♠])|(?:[Tt]he|between|and|above|below|keepers?|Swap|for)\s(\d+)\b(?![–♣♦♥♠]|\sslot)"
)


class LinePlayer:
    """Plays a study's lines by itself, or a step at a key."""

    def __init__(self, screen: CanvasScreen, moved: Callable[[bool], object], better: str) -> None:
        """`moved` is told that the study shows another view, and whether by a step forward.

        `better` names the keys that play the better line.
        """
        self._moved, self._better = moved, better
        self._pacer = Pacer(screen)

    def stop(self) -> None:
        self._pacer.stop()

    def keys(self, study: Study) -> list[Key]:
        keys = [
            Key(
                self._better,
                "watch better moves",
                partial(self._play, study, "better"),
                "Play the better moves out",
            ),
            Key(
                "y",
                "watch the mistake",
                partial(self._play, study, "played"),
                "Play out the move that was made, and the best that was left",
            ),
        ]
        if not study.watching:
            return keys
        return [
            Key("right space", "step", partial(self.go, study, study.step + 1), "A step", "←→"),
            Key("left", "", partial(self.go, study, study.step - 1)),
            Key("home", "", partial(self.go, study, 0)),
            Key("end", "", partial(self.go, study, len(study.lines[study.watching]))),
            *keys,
            Key("escape", "back", partial(self._back, study), "Back to the mistake"),
        ]

    def tip(self, study: Study) -> str:
        if not study.watching:
            return legend_words(study.position.game, study.view)
        if study.step < len(study.lines[study.watching]):
            return "The marks show the next step. ← and → go at your own pace."
        if study.watching == "played" and study.misplay and study.misplay.is_open:
            return "The line stops here: the rest would be a hint for your game."
        return "The line stops here: what comes next depends on cards not yet seen."

    def _play(self, study: Study, side: Side) -> None:
        def step() -> bool:
            study.watch(side, study.step + 1)
            self._moved(True)
            return study.step < len(study.lines[side])

        study.watch(side)
        self._moved(False)
        self._pacer.start(_PACE, step)

    def go(self, study: Study, step: int) -> None:
        self.stop()
        before = study.step
        study.watch(study.watching or "better", step)
        self._moved(study.step == before + 1)

    def _back(self, study: Study) -> None:
        self.stop()
        study.explain()
        self._moved(False)


def draw_page(sheet: Sheet, page: Page, cards: Mapping[str, Look], keys: Sequence[Key]) -> None:
    """`cards` are lit in the sentences as on the table. The `keys` follow, if there is room."""
    plate = sheet.take(3 if sheet.roomy else 1).fill(_PAPERS[page.tone])
    row = plate.part(1, plate.height // 2, plate.width - 2, 1)
    row.line(0, page.verdict, "black bold")
    row.line(0, page.place, "black", "right")
    notes = [wrapped(note.text, sheet.width) for note in page.notes]
    gaps = (len(notes) + len(page.moves)) * sheet.roomy
    spare = sheet.room - gaps - len(page.moves) - sum(len(lines) + 1 for lines in notes)
    shares = sorted(page.moves, key=lambda move: len(move.steps))  # the longer gets what is left
    told = {}
    for index, move in enumerate(shares):
        most = max(spare // (len(shares) - index), _LEAST_LINE_ROWS)
        told[move.tone] = line_rows(move.steps, sheet.width, most, cards)
        spare -= len(told[move.tone])
    for move in page.moves:
        ink, lines = TONE_INKS[move.tone], told[move.tone]
        sheet.gap()
        sheet.row(f"{_SIGNS[move.tone]} {move.label}", move.worth, ink, f"{ink} bold")
        _draw_text(area := sheet.take(len(lines)), lines, cards)
        for y, line in enumerate(lines):
            if (number := line.partition(" ")[0]).isdigit():  # or it reads as a card
                area.text(0, y, number, "dim")
    if page.steps:
        sheet.take(1)
        spare = _draw_steps(sheet, page, max(spare - 1 - len(notes), 4))
    for index, (note, lines) in enumerate(zip(page.notes, notes, strict=True)):
        sheet.take(spare >= len(notes) - index and not sheet.roomy)  # a roomy one has its own gap
        sheet.heading(note.title)
        _draw_text(sheet.take(len(lines)), lines, cards)
    if keys and sheet.room > len(keys):
        sheet.take(1)
        _draw_buttons(sheet, keys)


def line_rows(steps: Sequence[str], width: int, most: int, cards: Collection[str]) -> list[str]:
    """Numbered, if there are several. Short of rows, it leaves out middle steps of unlit cards."""
    blocks = []
    for number, step in enumerate(steps, 1):
        lead = f"{number} " if len(steps) > 1 else "  "
        first, *others = _move_lines(step, width - len(lead))
        blocks.append([lead + first, *(" " * len(lead) + line for line in others)])
    if sum(map(len, blocks)) <= most:
        return list(chain(*blocks))

    def without(cut: tuple[int, int]) -> list[str]:
        left_out = f"… {counted(cut[1] - cut[0], 'more step')}"
        return [*chain(*blocks[: cut[0]]), left_out, *chain(*blocks[cut[1] :])]

    def loss(cut: tuple[int, int]) -> tuple[int, int, int]:
        moved = (step.partition(" onto ")[0].split() for step in steps[cut[0] : cut[1]])
        lit = sum(word in cards for words in moved for word in words)
        return lit, cut[1] - cut[0], abs(sum(cut) - len(steps))

    cuts = [cut for cut in combinations(range(1, len(steps)), 2) if len(without(cut)) <= most]
    return without(min(cuts, key=loss, default=(1, len(steps))))


def _move_lines(words: str, width: int) -> list[str]:
    """Words that are too long break at their comma: '6♣ onto 7♦,' and 'uncovering a card'."""
    move, comma, setup = words.partition(", ")
    if len(words) <= width or not comma:
        return wrapped(words, width)
    return [*wrapped(f"{move},", width), *wrapped(setup, width)]


def _draw_steps(sheet: Sheet, page: Page, rows: int) -> int:
    """Those around the next one, in at most so many rows. Gives the rows to spare after them."""
    steps = [_move_lines(step, sheet.width - 2) for step in page.steps]
    first = 0
    while sum(map(len, steps[first : page.step + 2])) > rows and first < page.step:
        first += 1
    for number, lines in enumerate(steps[first:], first):
        if (rows := rows - len(lines)) < 0:
            break
        is_next, area = number == page.step, sheet.take(len(lines))
        ink = f"{TONE_INKS[page.tone]} bold" if is_next else "text" if number < page.step else "dim"
        area.text(0, 0, "▸" if is_next else "·", ink)
        for y, line in enumerate(lines):
            area.text(2, y, line, ink)
    return len(page.notes)


def _draw_text(canvas: Canvas, lines: Sequence[str], cards: Mapping[str, Look]) -> None:
    for y, line in enumerate(lines):
        canvas.text(0, y, line)
    text = "\n".join(lines)
    for found in _CARD.finditer(text):
        group = found.lastindex or 0
        if look := cards.get(card := found[group]):
            *above, before = text[: found.start(group)].split("\n")
            ink = "red bold" if card[-1] in "♦♥" else "black bold"
            canvas.text(len(before), len(above), card, ink, paper(look))


def _draw_buttons(sheet: Sheet, keys: Sequence[Key]) -> None:
    indent = max(len(key.sign) for key in keys) + 2
    for key in keys:
        row = sheet.take(1).hit_region(key.run)
        row.text(0, 0, key.sign, "accent bold")
        row.text(indent, 0, key.label)
