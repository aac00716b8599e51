"""Textual renders every widget for any repaint, which doubles the cost of a key in a form."""

from collections.abc import Iterable

from textual._compositor import ChopsUpdate, Compositor
from textual.geometry import Region
from textual.strip import Strip


class ThriftyCompositor(Compositor):
    """It renders only the rows of a widget that lie in a changed region."""

    _changed: tuple[Region, ...] = ()

    def render_partial_update(self) -> ChopsUpdate | None:
        self._changed = tuple(self._dirty_regions)
        try:
            return super().render_partial_update()
        finally:
            self._changed = ()

    def _get_renders(
        self, crop: Region | None = None
    ) -> Iterable[tuple[Region, Region, list[Strip]]]:
        for widget, (region, clip) in self.visible_widgets.items():
            shown = region.intersection(clip)
            parts = list(filter(shown.overlaps, self._changed or [shown]))
            if shown and parts and widget is not self.root:  # the surface hides the screen itself
                rows = Region.from_union(parts).intersection(shown)
                part = Region(shown.x, rows.y, shown.width, rows.height)
                yield region, part, widget.render_lines(part.translate(-region.offset))
