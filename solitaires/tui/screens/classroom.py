"""The teacher's screen, for a projector: how to join, who has, and the results in large type."""

from collections.abc import Awaitable, Callable
from functools import partial
from itertools import pairwise

import segno

from solitaires.classroom.room import Pupil
from solitaires.classroom.site import Site, room_addresses
from solitaires.classroom.tally import Line, Lines
from solitaires.core.errors import InputError
from solitaires.core.report import Block, Prose, Report
from solitaires.core.text import counted, listed, quoted, sentence, source_name
from solitaires.lab.tally.report import tally_report
from solitaires.lab.tally.verdict import verdict_sentence
from solitaires.tui.drawing.canvas import Canvas, cached_drawing, clipped
from solitaires.tui.drawing.pixels import draw_large, draw_pixels
from solitaires.tui.drawing.sheet import Sheet
from solitaires.tui.keys import Key
from solitaires.tui.screens.page import export_key
from solitaires.tui.shell.screen import CanvasScreen

_LOOK_EVERY = 0.5  # seconds
_NAME_WIDTH = 15


class ClassScreen(CanvasScreen):
    about = (
        "Pupils scan the QR code, or type the address and then the code. The results leave out the "
        "game that each pupil is still playing, so they foretell nothing.",
    )

    def __init__(self, site: Site) -> None:
        super().__init__()
        self._site, self._room = site, site.classroom
        self._offered = [] if site.is_chosen else room_addresses()
        self._table: int | None = None  # the first that the results show; None on the way in
        self._next: int | None = None  # the first that did not fit
        self._chosen: Pupil | None = None
        self._columns = 1  # of names
        self._drawn: object = None

    def on_mount(self) -> None:
        self._site.start()
        self.set_interval(_LOOK_EVERY, self._look)
        if faults := list(self._room.tally.found.pools.faults):
            self.say(f"left out {counted(len(faults), 'damaged file')}: {listed(faults, 2)}", "bad")
        elif self._room.pupils:
            self.say("This class goes on where it was. For another class, name a --folder.")

    async def on_unmount(self) -> None:  # type: ignore[override]
        await self._site.stop()

    def _look(self) -> None:
        if not (self._site.is_chosen or self._offered):
            self._offered = room_addresses()
        room = self._room
        state = ([p.entry for p in room.pupils], room.results, room.trouble, self._offered[:1])
        if state != self._drawn:
            self._drawn = state
            self.redraw()

    def heading(self) -> tuple[str, str, str]:
        game, site = self._room.game, self._site
        joining = "closed to newcomers" if self._room.folder.switches.closed else site.url[7:]
        return game.title, game.variant, joining

    def help_blocks(self) -> list[Block]:
        saved = Prose(f"Every move is saved in {source_name(self._room.folder.path)}.")
        return [*super().help_blocks(), saved]

    def tip(self) -> str:
        if self._table is not None:
            hidden = self._room.folder.switches.hidden
            return "What is your guess?" if hidden else verdict_sentence(self._room.tally.found)
        if self._site.is_local:
            return f"Only this computer can join, at {self._site.url}"
        if self._room.folder.switches.hidden:
            return "The exact figures are hidden, on the phones too. Tab shows the results."
        return "Tab shows the results. To have the class guess, press h before they start."

    # Keys

    def keys(self) -> list[Key]:
        now, keys = self._room.folder.switches, []
        if self._offered:
            keys.append(Key("y", "open", self._open, "Open the class to the room's network"))
        if self._offered[1:]:
            keys.append(Key("a", "", self._offer_another, "Offer another network's address"))
        if self._table is None and (pupil := self._chosen) in self._room.pupils and pupil:
            name, room = quoted(pupil.entry.name), self._room
            remove = self._asking(f"Remove {name}? Their games stay.", room.remove, pupil)
            move = self._asking(f"Let {name} join again on another phone?", room.release, pupil)
            keys.append(Key("x delete", "remove", remove, "Remove the pupil"))
            keys.append(Key("m", "new phone", move, "Let the pupil go on from another phone"))
        keys += [
            Key("tab", "results" if self._table is None else "next", self._turn, "The next page"),
            self._switch("p", "paused", "go on" if now.paused else "pause", "Pause, or go on"),
            self._switch(
                "h", "hidden", "show" if now.hidden else "hide", "Hide or show exact figures"
            ),
            self._switch(
                "c", "closed", "admit" if now.closed else "close", "Close or open to newcomers"
            ),
        ]
        if self._table is None and self._room.pupils:
            keys.append(
                Key("down", "pupil", partial(self._choose, self._columns), "Choose a pupil", "↑↓")
            )
            steps = {"up": -self._columns, "left": -1, "right": 1}
            keys += [Key(name, "", partial(self._choose, step)) for name, step in steps.items()]
        return [*keys, export_key(self, self._report)]

    def pinned_keys(self) -> list[Key]:
        """There is no going back to a menu, which would end the class."""
        leave = partial(self.confirm, "End the class? Every move is saved.", self.program.exit)
        return [
            Key("escape", "", partial(self.click, None, False)),
            Key("?", "help", self.program.show_help, "This help"),
            Key("q", "quit", leave, "End the class; the same command goes on with it"),
        ]

    def _switch(self, key: str, name: str, label: str, help: str) -> Key:
        folder = self._room.folder
        return Key(
            key, label, lambda: folder.switch(**{name: not getattr(folder.switches, name)}), help
        )

    def _asking(
        self, question: str, action: Callable[[Pupil], Awaitable[None]], pupil: Pupil
    ) -> Callable[[], None]:
        async def act() -> None:
            try:
                await action(pupil)
            except InputError as error:
                self.say(self._room.trouble or str(error), "bad")
            self.click(None, False)

        return partial(self.confirm, question, lambda: self.call_later(act))

    def _open(self) -> None:
        self._site.open_to(self._offered[0])
        self._offered = []

    def _offer_another(self) -> None:
        self._offered.append(self._offered.pop(0))

    def _turn(self) -> None:
        self._table = 0 if self._table is None else self._next

    def _choose(self, step: int) -> None:
        pupils = self._pupils
        place = pupils.index(self._chosen) + step if self._chosen in pupils else 0
        self._chosen = pupils[min(max(place, 0), len(pupils) - 1)]

    def click(self, target: object, double: bool) -> None:
        self._chosen = target if isinstance(target, Pupil) else None
        self.redraw()

    def _report(self) -> Report:
        if not self._room.tally.pool.games:
            raise InputError("no game has been finished yet")
        return tally_report(self._room.tally.found, exact=not self._room.folder.switches.hidden)

    @property
    def _pupils(self) -> list[Pupil]:
        return sorted(self._room.pupils, key=lambda pupil: pupil.entry.name.casefold())

    @property
    def _tables(self) -> list[Lines]:
        """A table of one line is the lead's, which is in large type already."""
        return [table for table in self._room.results.tables if table.lines[1:]]

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        paused = "PAUSED. Press p to go on." * self._room.folder.switches.paused
        if banner := sentence(self._room.trouble) or paused:
            canvas.part(0, 0, canvas.width, 1).fill("accent").line(
                0, banner, "on_accent bold", "centre"
            )
        body = canvas.part(1, 1, canvas.width - 2, canvas.height - 1)
        if self._table is None:
            self._draw_way_in(body)
        else:
            self._draw_results(body, self._table)

    def _draw_way_in(self, canvas: Canvas) -> None:
        site, large = self._site, canvas.height >= 35 and canvas.width >= 120
        side = 62 if large else 31 if canvas.width >= 70 else 29
        left = Sheet(canvas.part(0, 0, side, canvas.height))
        self._draw_door(left.take(max(left.room - 4, 15)))
        if self._room.tally.trail:
            lead, foot = self._room.results.tables[0].lines[0], left.take(left.room)
            foot.line(
                1, f"{sentence(lead.label)}: {lead.count} = {lead.share}", "accent bold", "centre"
            )
            foot.line(2, lead.exact and f"The exact chance: {lead.exact}", "text bold", "centre")
        sheet = Sheet(canvas.part(side + 1, 0, canvas.width - side - 1, canvas.height), large)
        if not site.is_chosen:  # or the class would copy down an address that leads nowhere
            sheet.take(2).line(0, "Not open to phones yet. The code will be", "text bold", "centre")
        elif large:
            sheet.heading("Scan, or go to")
            draw_large(sheet.take(5), site.address, "text")
            sheet.heading("and type the code")
        else:
            words = [("Go to ", "dim"), (site.address, "text bold"), (" and type", "dim")]
            sheet.take(2).spans(sheet.width // 2, 0, words[: 2 + (sheet.width >= 36)], "centre")
        code = self._room.folder.switches.code
        draw_large(sheet.take(9 if large else 5), code, "accent")
        sheet.take(1)
        self._draw_names(sheet)

    def _draw_door(self, canvas: Canvas) -> None:
        """The QR code, or why there is none."""
        if self._offered:
            title, ask = "Open it to the room?", "Press y to agree."
            words = f"Phones on the same network will reach this computer at {self._offered[0]}."
            words += " Press a for another address." * bool(self._offered[1:])
        elif not self._site.is_chosen:
            title, words, ask = (
                "No network was found.",
                "Connect to the one that the phones use.",
                "",
            )
        elif self._room.folder.switches.closed:
            title, words, ask = "Closed to newcomers.", "", "Press c to admit them."
        else:
            _draw_qr_code(canvas, self._site.url)
            return
        sheet = Sheet(canvas.centred(29, 12).frame("accent").centred(25, 10))
        for text, ink in ((title, "text bold"), (words, "text"), (ask, "accent bold")):
            sheet.note(text, ink)
            sheet.take(1)

    def _draw_names(self, sheet: Sheet) -> None:
        """Those that do not fit are on further pages, to which the arrows lead."""
        pupils, self._columns = self._pupils, max(sheet.width // _NAME_WIDTH, 1)
        if len(pupils) > self._columns * (sheet.room - 2):
            self._columns = sheet.width // (_NAME_WIDTH - 4)
        room = self._columns * max(sheet.room - 1 - sheet.roomy, 1)
        first = pupils.index(self._chosen) // room * room if self._chosen in pupils else 0
        more = len(pupils) - first - room
        sheet.heading(f"{counted(len(pupils), 'pupil')} joined", f"↓ {more} more" * (more > 0))
        area, width = sheet.take(sheet.room), sheet.width // self._columns
        for place, pupil in enumerate(pupils[first : first + room]):
            cell = area.part(place % self._columns * width, place // self._columns, width - 1, 1)
            name = pupil.entry.name if pupil.entry.digest else f"({pupil.entry.name})"
            if is_chosen := pupil is self._chosen:
                cell.fill("accent")
            cell.hit_region(pupil).line(0, name, "on_accent bold" if is_chosen else "text bold")

    def _draw_results(self, canvas: Canvas, first: int) -> None:
        """The lead, and then as many as fit of the tables and the graph, from the `first` on."""
        sheet, results, tally = Sheet(canvas), self._room.results, self._room.tally
        lead, top = results.tables[0].lines[0], sheet.take(12 if sheet.roomy else 7)
        split = top.width * 6 // 13
        ours, exact = (
            top.part(0, 0, split, top.height),
            top.part(split, 0, top.width - split, top.height),
        )
        for area, title, figure, ink in (
            (ours, f"{sentence(lead.label)}: {lead.count} games", lead.share, "accent"),
            (exact, "The exact chance", lead.exact or "?", "text"),
        ):
            area.line(0, title, f"{ink} bold", "centre")
            draw_large(
                area.part(0, 1 + sheet.roomy, area.width, area.height - 1 - sheet.roomy),
                figure,
                ink,
            )
        self._next = first
        for table in self._tables[first:]:
            if self._next > first and sheet.room < len(table.lines) + 2:
                return
            sheet.y += self._next > first and not sheet.roomy
            sheet.heading(table.title, f"   {_mark(canvas)} ".join(results.legend[1:]))
            for line in table.lines:
                _draw_line(sheet.take(1), line, max(len(line.label) for line in table.lines))
            self._next += 1
        if sheet.room >= 7 or not tally.trail:
            self._next = None
        if sheet.room >= 7 and tally.trail:
            sheet.heading(
                "The class's share, game by game", f"exact {lead.exact}" * bool(lead.exact)
            )
            _draw_trail(
                sheet.take(sheet.room), tally.trail, float(tally.lead.exact) if lead.exact else None
            )


def qr_code(url: str) -> segno.QRCode:
    """Apart from the scheme, an address packs more tightly. A coarser code is read from further."""
    scheme, slashes, rest = url.partition("//")
    return segno.make_qr([scheme + slashes, rest], error="L")  # type: ignore[arg-type]


@cached_drawing
def _draw_qr_code(canvas: Canvas, url: str) -> None:
    """Its light pixels are drawn, so that it reads on a dark terminal without colours too."""
    code = qr_code(url)
    for border in (3, 2):
        light = [[not dark for dark in row] for row in code.matrix_iter(border=border)]
        if draw_pixels(canvas, light, "paper", "black"):
            return
    Sheet(canvas.centred(24, 2)).note("A larger window has room for a QR code.")


def _draw_line(row: Canvas, line: Line, label_width: int) -> None:
    """A bar for the class's share, with a tick where the exact figure lies."""
    label_width = min(label_width, row.width // 4)
    row.text(0, 0, clipped(line.label, label_width), "text bold")
    row.text(label_width + 14, 0, line.count, "dim", align="right")
    row.text(row.width - 10 * bool(line.exact), 0, line.share, "accent bold", align="right")
    row.line(0, line.exact, "text bold", "right")
    bar = row.part(label_width + 15, 0, row.width - label_width - 33, 1)
    bar.text(0, 0, "▆" * (round(line.bar * (bar.width - 1)) + bool(line.bar)), "accent")
    if line.exact:
        bar.text(round(line.tick * (bar.width - 1)), 0, _mark(row), "text")


def _mark(canvas: Canvas) -> str:
    return "┃" if canvas.palette.monochrome or canvas.palette.ascii else "█"


def _draw_trail(canvas: Canvas, trail: list[float], exact: float | None) -> None:
    """The scale is twice the figure that the shares close in on, which may cut the first off."""
    top, rows = min(2 * max(exact or 0, trail[-1]), 1.0) or 1.0, 2 * canvas.height

    def row_of(share: float) -> int:
        return round((1 - min(share / top, 1)) * (rows - 1))

    if exact is not None:
        canvas.text(0, row_of(exact) // 2, "━" * canvas.width, "text")
    ys = [row_of(trail[x * (len(trail) - 1) // canvas.width]) for x in range(canvas.width + 1)]
    line = [[min(step) <= y <= max(step) for step in pairwise(ys)] for y in range(rows)]
    if not draw_pixels(canvas, line, "accent"):
        for x, y in enumerate(ys):
            canvas.text(x, y // 2, "*", "accent")
