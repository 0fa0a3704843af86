"""A report as one HTML file that needs nothing else, and a table of raw results. All that is given stays text."""

import base64
import csv
import html
import io
from collections.abc import Iterable, Sequence
from typing import NewType

from touchline.server.shared.spreadsheets import spreadsheet_text
from touchline.tools.study.statistics import TOO_LITTLE

Html = NewType("Html", str)

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 58rem; margin: 2rem auto;
  padding: 0 1rem; overflow-wrap: break-word }
h2 { margin-top: 2.2rem; border-bottom: 1px solid #d5dae1 }
.table { overflow-x: auto }
table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .8rem; text-align: right; border-bottom: 1px solid #e4e8ed }
th { border-bottom: 2px solid #aab2bd; vertical-align: bottom }
th:first-child, td:first-child { text-align: left }
.finding, .warning { padding: .7rem 1rem; border-left: .3rem solid #0072b2; background: #eef5fa }
.finding { font-size: 1.15rem } .warning { border-color: #d55e00; background: #fdf2ea }
dt { font-weight: 600 } dd { margin: 0 0 .5rem 1.5rem }
pre { white-space: pre-wrap; overflow-wrap: anywhere; background: #f3f5f7; padding: .5rem .8rem; margin: .3rem 0 1rem }
figure { margin: 1rem 0 } img { max-width: 100% } figcaption { color: #556070; font-size: .9rem }
"""


def page(title: str, blocks: Iterable[Html]) -> str:
    """Return a whole HTML page with this title and these blocks."""
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    head += f"{_element('title', title)}<style>{_STYLE}</style>"
    body = "\n".join([_element("h1", title), *blocks])
    return f'<!doctype html>\n<html lang="en"><head>{head}</head>\n<body>\n{body}\n</body></html>\n'


def heading(text: str) -> Html:
    """Return the heading of a section."""
    return _element("h2", text)


def paragraph(text: str) -> Html:
    """Return a paragraph of plain text."""
    return _element("p", text)


def finding(text: str) -> Html:
    """Return the paragraph that opens a report with what came out."""
    return _element("p", text, "finding")


def warning(text: str) -> Html:
    """Return a paragraph that says why the figures may mislead."""
    return _element("p", text, "warning")


def definitions(pairs: Iterable[tuple[str, object]]) -> Html:
    """Return a list of terms, each with its meaning or its value."""
    return Html("<dl>" + "".join(_element("dt", term) + _element("dd", meaning) for term, meaning in pairs) + "</dl>")


def command(text: str) -> Html:
    """Return a command for the reader to copy."""
    return _element("pre", text)


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Html:
    """Return a table with these column names and rows."""
    lines = ["".join(_element("th", name) for name in columns)]
    lines += ["".join(_element("td", cell) for cell in row) for row in rows]
    return Html('<div class="table"><table>' + "".join(f"<tr>{line}</tr>\n" for line in lines) + "</table></div>")


def picture(image: bytes, caption: str) -> Html:
    """Return the HTML that shows a PNG image with a caption."""
    source = f"data:image/png;base64,{base64.b64encode(image).decode()}"
    return Html(f'<figure><img src="{source}" alt="{html.escape(caption)}">{_element("figcaption", caption)}</figure>')


def shown(value: float | None, form: str = ".1f") -> str:
    """Format a number, or say that there is none."""
    return "n/a" if value is None else format(value, form)


def shown_p(p: float | None) -> str:
    """Format a p-value, or say that there was too little data for one."""
    return TOO_LITTLE if p is None else "< 0.0001" if p < 1e-4 else f"{p:.2g}"


def csv_text(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return a table as CSV. Text that a spreadsheet would take for a formula is escaped."""
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([spreadsheet_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue()


def _element(tag: str, text: object, style: str = "") -> Html:
    opening = f'{tag} class="{style}"' if style else tag
    return Html(f"<{opening}>{html.escape(str(text))}</{tag}>")
