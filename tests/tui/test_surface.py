import gc

from textual.strip import Strip

from tests.tui.driver import playing


async def test_old_frames_are_freed_without_the_garbage_collector():
    def strips():
        return sum(isinstance(thing, Strip) for thing in gc.get_objects())

    async with playing("clock", worker=False) as table:
        gc.collect()
        gc.disable()
        try:
            await table.press(*["space"] * 8)  # The first repaints leave a fixed number behind.
            before = strips()
            await table.press(*["space"] * 20)
            assert table.session.ply == 28
            assert strips() - before < 24
        finally:
            gc.enable()
