"""The quarterback study at several levels of noise. Each level is a whole study, in a folder of its own."""

import dataclasses
import itertools
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

from touchline.tools.football.study import experiment, findings, write_up
from touchline.tools.football.study.findings import Results
from touchline.tools.study import figures, report
from touchline.tools.study.report import shown, shown_p
from touchline.tools.study.runner import open_study

_PRODUCTS = ("results.csv", "noise.png", "report.html")
_COLUMNS = ("asymptote", "pr_regret", "pr_advantage", "p")


def run(
    plan: experiment.Plan,
    levels: Sequence[float],
    folder: Path,
    *,
    executor: Executor | None = None,
    workers: int | None = None,
) -> dict[str, Any]:
    """Run the plan at each level in turn, and return what results.json holds. A later run may add levels."""
    settings = {"seed": plan.seed, "plays": plan.plays, "playbook_digest": plan.playbook.digest}
    with open_study(folder, "quarterback at several levels of noise", settings, products=_PRODUCTS) as study:
        done = {}
        for noise in levels:
            print(f"Noise of {noise:g} yards", file=sys.stderr, flush=True)
            level = dataclasses.replace(plan, noise=noise)
            done[noise] = experiment.run(level, folder / _folder_name(noise), executor=executor, workers=workers)
        done = dict(sorted(done.items()))
        results = study.write_results(
            {
                "settings": done[levels[0]]["settings"] | {"noise": list(done)},
                "levels": [{"noise": noise, "folder": _folder_name(noise), **each} for noise, each in done.items()],
            }
        )
        rows = (
            (noise, name, *(each[column] for column in _COLUMNS))
            for noise, level in done.items()
            for name, each in level["variants"].items()
        )
        study.write("results.csv", report.csv_text(("noise", "variant", *_COLUMNS), rows))
        study.write("noise.png", picture := _plot(done))
        study.write("report.html", _page(done, picture))
    return results


def summary(results: Results) -> str:
    """Return the study's results as text for the terminal."""
    return "\n\n".join(f"Noise of {each['noise']:g} yards\n{write_up.summary(each)}" for each in results["levels"])


def _folder_name(noise: float) -> str:
    return f"noise-{noise!r}".removesuffix(".0")


def _plot(levels: Mapping[float, Results]) -> bytes:
    figure, axes = figures.new_plot("Noise in each observed coordinate (yards)", "Mean reward at the end of training")
    names, lines = list(next(iter(levels.values()))["variants"]), []
    for name, colour in zip(names, itertools.cycle(figures.COLOURS), strict=False):
        points = [level["variants"][name] for level in levels.values()]
        halves = [each["ci95"][1] - each["asymptote"] if each["ci95"] else 0.0 for each in points]
        means = [each["asymptote"] for each in points]
        lines.append(axes.errorbar(list(levels), means, halves, color=colour, marker="o", capsize=4))
    axes.set_xticks(list(levels))
    figure.legend(lines, names, loc="outside upper center", ncols=min(len(names), 5), frameon=False)
    return figures.png(figure)


def _page(levels: Mapping[float, Results], picture: bytes) -> str:
    first = next(iter(levels.values()))
    rows = [
        (
            f"{noise:g}",
            name,
            shown(each["asymptote"]),
            write_up.shown_interval(each["ci95"]),
            *(
                (shown(each["pr_advantage"]), shown_p(each["p"]), findings.winner(name, each))
                if name != "pr" and "pr" in level["variants"]
                else ("", "", "")
            ),
        )
        for noise, level in levels.items()
        for name, each in level["variants"].items()
    ]
    blocks = [
        *(
            report.finding(f"Noise of {noise:g} yards: {findings.verdict(each)} {findings.ranking(each)}")
            for noise, each in levels.items()
        ),
        *findings.warnings(first),
        report.picture(
            picture, "Each variant's asymptote against noise. Bars are 95% intervals over the replications."
        ),
        *findings.what_was_compared(first, levels),
        report.heading("Each level"),
        report.paragraph(
            "pr's advantage is the difference of asymptotes. p is the larger p-value of two paired tests, one of that"
            " difference and one of the area between the learning curves. Each level has a report of its own, with the"
            f" curves, in the folders {', '.join(map(_folder_name, levels))}."
        ),
        report.table(("Noise", "Variant", "Asymptote", "95% interval", "pr's advantage", "p", "Winner"), rows),
    ]
    return report.page("When does recognising the defence help a quarterback learn?", blocks)
