"""The coaching study's summary, figure and report."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from touchline.tools.coaching.rehearsal import verdict
from touchline.tools.coaching.study.conditions import NONE
from touchline.tools.logs.info import printable
from touchline.tools.study import figures, report
from touchline.tools.study.report import Html, shown, shown_p
from touchline.tools.study.statistics import TOO_LITTLE

_COLUMNS = ("Condition", "Games", "Goal difference", "Gain", "95% interval", "p")
_LONGEST_LABEL = 28


def summary(results: Mapping[str, Any]) -> str:
    lines = []
    for pairing in results["pairings"]:
        lines += [printable(_title(pairing))]
        lines += ["  {:<16} {:>8} {:>15} {:>6} {:>15} {:>15}".format(*row) for row in (_COLUMNS, *_rows(pairing))]
        lines += [f"  {note}" for note in _notes(pairing)]
    return "\n".join(lines)


def plot_gains(results: Mapping[str, Any]) -> bytes:
    """Return a PNG of each condition's gain in each pairing, like the paper's Figure 2."""
    pairings = results["pairings"]
    names = [name for name in pairings[0]["conditions"] if name != NONE]
    figure, axes = figures.new_plot("", "Goals a match gained over no coach")
    width = 0.84 / max(len(names), 1)
    for index, name in enumerate(names):
        outcomes = [pairing["conditions"][name] for pairing in pairings]
        gains = np.array([each["gain"] for each in outcomes], float)
        errors = [(each["ci95"][1] - each["ci95"][0]) / 2 if each["ci95"] else np.nan for each in outcomes]
        places = np.arange(len(pairings)) + (index - (len(names) - 1) / 2) * width
        round_, shade = divmod(index, len(figures.COLOURS) - 1)  # Black is kept for the intervals.
        style = {"color": figures.COLOURS[shade], "hatch": "//" * round_, "edgecolor": "white", "capsize": 2}
        axes.bar(places, gains, width, yerr=errors, label=name[:_LONGEST_LABEL], error_kw={"linewidth": 1}, **style)
    labels = [
        f"{each['team'][:_LONGEST_LABEL]} v {each['opponent'][:_LONGEST_LABEL]}\n"
        f"no coach: {shown(each['conditions'][NONE]['mean'], '+.2f')}"
        for each in pairings
    ]
    axes.set_xticks(range(len(pairings)), labels)
    axes.axhline(0, color="black", linewidth=0.8)
    axes.grid(visible=False, axis="x")
    axes.set_axisbelow(True)
    if names:
        figure.legend(loc="outside upper center", ncols=min(len(names), 8), frameon=False)
    return figures.png(figure)


def page(results: Mapping[str, Any], gains: bytes, lessons: Sequence[str | None]) -> str:
    """Return the report as HTML. `lessons` holds each pairing's drawing in base 64."""
    settings = results["settings"]
    blocks = [
        report.paragraph(
            f"In each pairing the coach saw {settings['logs']} matches of a model team against the opponent. The team"
            f" then played the opponent {settings['games']} times in each condition, with the same seeds and"
            " player types. F is the model's formation, S set plays, R passing rules and M marking. The adaptive coach"
            f" rehearses in {settings['budget']} matches against a stand-in for the opponent, and adaptive-real against"
            f" the opponent itself. The study's seed is {settings['seed']}."
        ),
        report.picture(gains, "The goal difference against that with no coach, with 95% intervals."),
        report.paragraph("Each p is from a two-tailed t-test on games paired by seed, uncorrected for their number."),
    ]
    for pairing, lesson in zip(results["pairings"], lessons, strict=True):
        blocks += [report.heading(_title(pairing)), report.table(_COLUMNS, _rows(pairing))]
        blocks += map(report.paragraph, _notes(pairing))
        if lesson:
            blocks.append(report.picture(base64.b64decode(lesson), _lesson_caption(pairing["learned"])))
        blocks += _rehearsals(pairing)
    return report.page("Coaching study", blocks)


def _title(pairing: Mapping[str, Any]) -> str:
    return f"{pairing['team']} against {pairing['opponent']}, with {pairing['model']} as the model"


def _rows(pairing: Mapping[str, Any]) -> Iterator[tuple[object, ...]]:
    for name, each in pairing["conditions"].items():
        interval = "{:+.2f} to {:+.2f}".format(*each["ci95"]) if each["ci95"] else TOO_LITTLE
        comparison = ("", "", "") if name == NONE else (shown(each["gain"], "+.2f"), interval, shown_p(each["p"]))
        games = f"{each['games']} of {each['games'] + each['not_counted']}" if each["not_counted"] else each["games"]
        yield printable(name), games, shown(each["mean"], "+.2f"), *comparison


def _notes(pairing: Mapping[str, Any]) -> Iterator[str]:
    if left_out := sum(each["not_counted"] for each in pairing["conditions"].values()):
        yield f"A team failed in {left_out} of the games, which are not counted. results.csv says how."
    for name, each in pairing["conditions"].items():
        if name != NONE and each["games"] > 1 and each["gain"] is not None and not each["ci95"]:
            yield f"{printable(name)} gained {each['gain']:+.0f} in every game, so its spread is unknown."


def _lesson_caption(learned: Mapping[str, Any]) -> str:
    marks = ", ".join(f"{defender} marks {forward}" for defender, forward in learned["marks"].items())
    return " ".join([f"What the coach learned. Under M, {marks}.", *(f"{gap}." for gap in learned["gaps"])])


def _rehearsals(pairing: Mapping[str, Any]) -> Iterator[Html]:
    for name, each in pairing["conditions"].items():
        if facts := each.get("rehearsal"):
            yield report.paragraph(f"{name}: {verdict(facts)}")
            best = sorted(facts["options"], key=lambda option: -option["effect"])[:5]
            rows = [
                (f"{one['choice']}: {one['option']}", one["games"], f"{one['effect']:+.2f} ± {one['sd']:.2f}")
                for one in best
            ]
            yield report.table(("Most promising options", "Matches", "Estimated goals a match"), rows)
