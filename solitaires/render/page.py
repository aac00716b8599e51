"""A report as HTML that needs no other file. Every piece of text passes through `_element`."""

import sys
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from importlib.util import find_spec

from solitaires.core.report import Bars, Block, Heading, Picture, Plot, Prose, Report, Rows
from solitaires.core.text import printable
from solitaires.render.charts import bar_lines, plot_lines
from solitaires.render.lines import Span
from solitaires.render.report import cell_text


def can_draw() -> bool:
    return find_spec("matplotlib") is not None


def how_to_draw() -> str:
    return f"plots need {how_to_add('plots', 'matplotlib')}"


def how_to_add(extra: str, *packages: str) -> str:
    """The command names the running Python, which under pipx or uv is not the one on the path."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    install = f"{python} -m pip install" if find_spec("pip") else f"uv pip install -p {python}"
    return f"the extra solitaires[{extra}]; to add it, run: {install} {' '.join(packages)}"


_WIDTH = 80  # of a chart in characters
# Under one class, and with no background of its own, so that it can also stand in a notebook.
_STYLE = """<style>
.solitaires { max-width: 52rem; line-height: 1.5; overflow-wrap: break-word }
.solitaires table { border-collapse: collapse; margin: 1em 0; font-variant-numeric: tabular-nums }
.solitaires caption { caption-side: top; text-align: left; font-weight: bold; white-space: nowrap }
.solitaires th, .solitaires td { padding: .15em .7em; border-bottom: 1px solid #8884 }
.solitaires .text { text-align: left }
.solitaires .number { text-align: right }
.solitaires pre { line-height: 1.15; overflow-x: auto }
.solitaires img { width: 100%; max-width: 44rem }
.solitaires .strong, .solitaires .lit { font-weight: bold }
.solitaires .dim { opacity: .7 }
.solitaires .accent, .solitaires .lit { color: #0072b2 }
.solitaires .good { color: #007a59 }
.solitaires .bad { color: #c24e00 }
</style>"""


def page(report: Report) -> str:
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            _element("title", report.title),
            '<body style="font-family: system-ui, sans-serif; max-width: 52rem; '
            'margin: 2rem auto; padding: 0 1rem">',
            fragment(report, "h1"),
            "</body>\n</html>\n",
        ]
    )


def fragment(report: Report, title_tag: str = "h3") -> str:
    title = [_element(title_tag, report.title)] if report.title else []
    below = f"h{int(title_tag[1]) + 1}"
    blocks = [_block(block, below) for block in report.blocks]
    if not can_draw() and any(isinstance(block, Plot | Bars) for block in report.blocks):
        blocks.append(_element("p", "With matplotlib installed, the plots are pictures.", "dim"))
    # Jupyter would otherwise set the text between two dollar signs as mathematics.
    opening = '<div class="solitaires mathjax_ignore tex2jax_ignore">'
    return "\n".join([opening, _STYLE, *title, *blocks, "</div>"])


def _element(tag: str, text: str, kind: str = "") -> str:
    opening = f'{tag} class="{kind}"' if kind else tag
    return f"<{opening}>{escape(printable(text))}</{tag}>"


def _block(block: Block, heading_tag: str) -> str:
    match block:
        case Heading():
            return _element(heading_tag, block.text)
        case Prose():
            return "\n".join(_element("p", part, block.tone) for part in block.text.splitlines())
        case Picture():
            return _characters(block.lines)
        case Rows():
            return _table(block)
    if can_draw():
        return _image(block)
    lines = plot_lines(block, _WIDTH) if isinstance(block, Plot) else bar_lines(block, _WIDTH)
    return _characters([[(block.title, "strong")], *lines])


def _characters(lines: Sequence[Sequence[Span]]) -> str:
    rows = ("".join(_element("span", *span) for span in line) for line in lines)
    return "<pre>" + "\n".join(rows) + "</pre>"


def _table(table: Rows) -> str:
    kinds = ["text" if column.shows == "text" else "number" for column in table.columns]
    titles = (_element("th", c.title, kind) for c, kind in zip(table.columns, kinds, strict=True))
    lines = [_element("caption", table.title)] if table.title else []
    lines.append(f"<tr>{''.join(titles)}</tr>")
    for number, row in enumerate(table.rows):
        cells = (
            _element("td", cell_text(cell, column, brief=column.shows == "fraction"), kind)
            for cell, column, kind in zip(row, table.columns, kinds, strict=False)
        )
        opening = '<tr class="lit">' if number in table.lit else "<tr>"
        lines.append(f"{opening}{''.join(cells)}</tr>")
    return "\n".join(["<table>", *lines, "</table>"])


def _image(chart: Plot | Bars) -> str:
    from solitaires.render.slides import draw_slide

    words = f"{chart.y_label} by {chart.x_label}" if isinstance(chart, Plot) else "bars"
    data = b64encode(draw_slide(chart, "svg")).decode()
    alt = escape(printable(chart.title or words))
    return f'<p><img alt="{alt}" src="data:image/svg+xml;base64,{data}"></p>'
