"""The coaching study's figure, which is like the paper's Figure 2."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from touchline.tools.coaching.study import findings
from touchline.tools.coaching.study.findings import Results
from touchline.tools.study import figures

_LONGEST_LABEL = 24
_WIDTH, _PANEL_HEIGHT = 9.0, 3.4  # These are in inches.
_MOST_UPRIGHT_LABELS = 5


def plot_gains(results: Results) -> bytes:
    """Return a PNG with a panel for each set, which shows each condition's gain in each pairing and on average."""
    sets = results["sets"]
    figure = Figure((_WIDTH, _PANEL_HEIGHT * len(sets) + 0.6), layout="constrained")
    panels = figure.subplots(len(sets), squeeze=False, sharey=True)[:, 0]
    for axes, (name, mean) in zip(panels, sets.items(), strict=True):
        groups = [(_label(pairing), pairing) for pairing in findings.pairings_in(results, name)]
        _draw_bars(axes, groups + [("Mean", mean)] * (len(groups) > 1))
        axes.set(title=findings.set_title(name), ylabel="Goals a match gained over no coach")
    handles, labels = panels[0].get_legend_handles_labels()
    if labels:
        columns = max(1, 72 // (max(map(len, labels)) + 6))
        figure.legend(handles, labels, loc="outside upper center", ncols=columns, frameon=False)
    return figures.png(figure)


def _label(pairing: Results) -> str:
    return "\nv ".join(findings.short_name(pairing[role])[:_LONGEST_LABEL] for role in ("team", "opponent"))


def _draw_bars(axes: Any, groups: Sequence[tuple[str, Results]]) -> None:
    names = list(findings.coached(groups[0][1]))
    width = 0.84 / max(len(names), 1)
    for index, name in enumerate(names):
        outcomes = [group["conditions"][name] for _, group in groups]
        gains = np.array([each["gain"] for each in outcomes], float)
        errors = [(each["ci95"][1] - each["ci95"][0]) / 2 if each["ci95"] else np.nan for each in outcomes]
        places = np.arange(len(groups)) + (index - (len(names) - 1) / 2) * width
        round_, shade = divmod(index, len(figures.COLOURS) - 1)  # Black is kept for the intervals.
        style = {"color": figures.COLOURS[shade], "hatch": "//" * round_, "edgecolor": "white", "capsize": 2}
        axes.bar(places, gains, width, yerr=errors, label=name[-_LONGEST_LABEL:], error_kw={"linewidth": 1}, **style)
    slant = 0 if len(groups) <= _MOST_UPRIGHT_LABELS else 30
    axes.set_xticks(range(len(groups)), [label for label, _ in groups], rotation=slant)
    axes.axhline(0, color="black", linewidth=0.8)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25, axis="y")
    axes.set_axisbelow(True)
