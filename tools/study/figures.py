"""The studies' plots, in one style."""

import io
from typing import Any

from matplotlib.figure import Figure
from matplotlib.text import Text

# Okabe and Ito's, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")

_DOTS_AN_INCH = 160


def new_plot(x_label: str, y_label: str, size: tuple[float, float] = (9.0, 4.5)) -> tuple[Figure, Any]:
    figure = Figure(size, layout="constrained")
    axes = figure.subplots()
    axes.set(xlabel=x_label, ylabel=y_label)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    return figure, axes


def png(figure: Figure) -> bytes:
    for text in figure.findobj(Text):
        text.set_parse_math(False)  # Users' names may have dollar signs in them.
    figure.savefig(image := io.BytesIO(), format="png", dpi=_DOTS_AN_INCH, metadata={"Software": None})
    return image.getvalue()
