"""Running the real program in a test, and reading its screen."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace

from textual import events
from textual.command import CommandInput, CommandList

from solitaires.core.figures import Estimate
from solitaires.core.parts import Cost, Luck
from solitaires.play.deals import name_deal
from solitaires.tui.app import Solitaires


class Driver:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def session(self):
        return self.screen.controller.session

    @property
    def text(self):
        """What the terminal shows."""
        return "\n".join(strip.text.rstrip() for strip in self.screen._compositor.render_strips())

    async def settle(self):
        """Let messages and repaints finish, without the pilot's wait for an idle CPU."""
        for _ in range(3):
            await self.pilot.pause(0)

    def burst(self, *keys):
        """Keys by Textual's names, or single characters, with no wait between them."""
        for key in keys:
            character = key if len(key) == 1 else " " if key == "space" else None
            self.app.post_message(events.Key("space" if key == " " else key, character))

    async def press(self, *keys):
        for key in keys:
            self.burst(key)
            await self.settle()

    async def type(self, text):
        """Type into a prompt, and accept it."""
        self.app.post_message(events.Paste(text))
        await self.settle()
        await self.press("enter")

    def show_figures(self, **figures):
        """As if the worker had found them."""
        self.session.remember(self.session.ply, self.session.seat, figures)
        self.screen.controller.close_hint()

    def show_hint(self, *choices):
        """As if the worker had found it."""
        self.screen.controller.close_hint()
        self.screen.controller.hint = choices

    def place_of(self, target):
        """The cell of a hit region's target, or of some text on the screen."""
        if area := self.screen.surface.canvas.area_of(target):
            return area.x + area.width // 2, area.y
        for y, line in enumerate(self.text.splitlines()):
            if isinstance(target, str) and target in line:
                return line.index(target), y
        raise AssertionError(f"{target!r} is not on the screen:\n{self.text}")

    async def click(self, target, times=1):
        await self.pilot.click(offset=self.place_of(target), times=times)
        await self.settle()

    async def drag(self, source, target):
        start, end = self.place_of(source), self.place_of(target)
        await self.pilot.mouse_down(offset=start)
        await self.pilot.hover(offset=end)
        await self.pilot.mouse_up(offset=end)
        await self.settle()

    def mouse(self, kind, x, y):
        """As from a terminal, with no wait. The pilot's own events go round the program's queue."""
        self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))

    async def drag_cells(self, start, end):
        for kind, cell in zip(
            (events.MouseDown, events.MouseMove, events.MouseUp), (start, end, end), strict=True
        ):
            self.mouse(kind, *cell)
            await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    async def until(self, condition, seconds=600):
        """Wait for some text to show, or for a function to hold. A cold worker compiles first."""
        holds = condition if callable(condition) else lambda: condition in self.text
        deadline = asyncio.get_running_loop().time() + seconds
        self.app.has_waited_enough = holds
        while not holds():
            assert asyncio.get_running_loop().time() < deadline, f"gave up waiting:\n{self.text}"
            await self.pilot.pause(0.03)
        self.app.has_waited_enough = lambda: True
        await self.settle()

    async def command(self, words):
        """Run the palette's first match, once its search for these words has ended."""
        await self.press("ctrl+p", *words)
        found = self.screen.query_one(CommandList)
        await self.until(
            lambda: (
                self.screen.query_one(CommandInput).value == words
                and not any(
                    worker.node is self.screen and not worker.is_finished
                    for worker in self.app.workers
                )
                and found.highlighted is not None
            )
        )
        await self.press("enter")


def give_figures(controller):
    """Fixed ones for the last action, a mistake with bad luck after it, as if from the worker."""
    session = controller.session
    since = session.last_action([session.seat])
    for ply, value in ((since, 0.58), (session.ply, 0.37)):
        figures = {"win": Estimate(value, value - 0.02, value + 0.02, 400, assumes="you play well")}
        if session.for_money:
            figures["money"] = replace(
                figures["win"], value=100 * value - 60, low=-26, high=-20, unit="dollars"
            )
        if controller.game.match:
            figures["match_win"] = replace(figures["win"], value=0.31)
        session.remember(ply, session.seat, figures)
    session.store.costs[since] = Cost(0.06, money=6)
    session.store.lucks[since] = Luck(-0.15, -15)
    controller.analysis.hopes = controller.game.unseen(session.view)[:3]
    controller.close_hint()


@asynccontextmanager
async def running(opening=None, size=(80, 24), worker=True, colours="all", **settings):
    """The program on its menu, or on what `opening(app)` opens. Animations are off.

    With `worker=False` jobs never run, which keeps a screen the same from run to run.
    """
    app = Solitaires(opening)
    app.colours, app.has_waited_enough = colours, lambda: True
    app.settings = replace(app.settings, **{"animations": False, **settings})
    if not worker:
        app.worker.submit = lambda job: job
    async with app.run_test(size=size) as pilot:
        driver = Driver(pilot)
        await driver.settle()
        yield driver


def playing(game, seed="5", size=(80, 24), worker=True, settings=None, **options):
    deal = name_deal(game, options, seed)
    return running(lambda app: app.start(deal), size, worker, **(settings or {}))
