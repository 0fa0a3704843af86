"""The study's plots and its report, which sets our figures beside the paper's."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from touchline.protocol.records import Array
from touchline.tools.football.study import analysis, findings, jobs
from touchline.tools.study import figures, report
from touchline.tools.study.report import Html, heading, paragraph, shown, shown_p, table
from touchline.tools.study.statistics import TOO_LITTLE, margin

# The regret and the asymptotic advantage of pr against each.
_PAPER = {"base": ("0.578", "82.9"), "opt": ("0.271", "39.0"), "random": ("about 0.27", "46.5")}
_SCRIPTS = {"random": "Random actions", "blind": "One script for all defences", "informed": "The best for each"}


def plot_curves(curves: Mapping[str, Array], plays: Sequence[int]) -> bytes:
    figure, axes = figures.new_plot("Training plays", "Mean reward in test plays")
    lines = []
    for runs, colour in zip(curves.values(), itertools.cycle(figures.COLOURS), strict=False):
        smooth = analysis.smoothed(runs)
        mean, half = smooth.mean(axis=0), margin(smooth)
        lines += axes.plot(plays, mean, color=colour, linewidth=1.5, marker="o" if len(plays) < 20 else "")
        if half is not None:
            axes.fill_between(plays, mean - half, mean + half, color=colour, alpha=0.18, linewidth=0)
    if len(plays) > analysis.FINAL_PERIODS:  # The wide bands of the first tests would flatten the rest of the plot.
        axes.set_ylim(bottom=max(axes.get_ylim()[0], min(line.get_ydata().min() for line in lines) - 20))
    axes.set_xlim(left=0)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    figure.legend(lines, list(curves), loc="outside upper center", ncols=min(len(curves), 5), frameon=False)
    return figures.png(figure)


def page(results: Mapping[str, Any], curves: bytes) -> str:
    blocks = [
        report.finding(f"{findings.verdict(results)} {findings.ranking(results)}"),
        *findings.warnings(results),
        *findings.what_was_compared(results, [results["settings"]["noise"]]),
        *_learning(results, curves),
        *_recognition(results),
        *_game(results),
    ]
    return report.page("Does recognising the defence help a quarterback learn?", blocks)


def summary(results: Mapping[str, Any]) -> str:
    """Return the study's results as text for the terminal."""
    width = max(map(len, ["Variant", *results["variants"]]))
    lines = [f"{'Variant':{width}}  Asymptote  pr's regret  pr's advantage         p"]
    for name, each in results["variants"].items():
        against = f"{shown(each['pr_regret'], '.3f'):>13}{shown(each['pr_advantage']):>16}  {shown_p(each['p']):>8}"
        lines.append(f"{name:{width}}{each['asymptote']:11.1f}{against * (name != 'pr')}")
    lines.append("Recognition: {recognition_accuracy:.2%} accurate, with {clusters:.1f} clusters".format_map(results))
    return "\n".join(lines)


def shown_interval(ends: Sequence[float] | None) -> str:
    return "{:.1f} to {:.1f}".format(*ends) if ends else TOO_LITTLE


def _learning(results: Mapping[str, Any], curves: bytes) -> Iterator[Html]:
    variants = results["variants"]
    yield heading("Learning")
    yield report.picture(
        curves,
        f"After every {jobs.PERIOD_PLAYS} plays, {jobs.TESTS_A_DEFENCE} test plays against each defence. Lines are"
        f" means of the last {analysis.FINAL_PERIODS} tests, and bands are 95% intervals over the replications.",
    )
    rows = [
        (
            name,
            shown(each["asymptote"]),
            shown_interval(each["ci95"]),
            shown(each["plays_to_match_pr"], ",") if each["plays_to_match_pr"] or "pr" not in variants else "never",
            shown(each["touchdown_rate"], ".3%"),
            shown(each["turnover_rate"], ".2%"),
        )
        for name, each in variants.items()
    ]
    columns = "Variant", "Asymptote", "95% interval", "Plays to reach pr's asymptote", "Touchdowns", "Turnovers"
    yield table(columns, [*rows, ("The paper", "", "", "", "0.01% to 0.2%", "1% to 3%")])
    if "pr" not in variants or len(variants) == 1:
        return
    yield heading("pr against the others")
    yield paragraph(
        "Regret is the area by which pr's curve is above the other, as a share of the box around both. Advantage is the"
        " difference of asymptotes. Tests are paired and two-sided, and a winner needs both at"
        f" p < {findings.LEVEL}. The paper has all of its own at p < 0.0001."
    )
    comparisons = []
    for name, each in variants.items():
        regret, advantage = _PAPER.get(name, ("", ""))
        by_regret = shown(each["pr_regret"], ".3f"), shown_p(each["p_regret"]), regret
        by_advantage = shown(each["pr_advantage"]), shown_p(each["p_advantage"]), advantage
        comparisons += [(name, *by_regret, *by_advantage, findings.winner(name, each))] * (name != "pr")
    yield table(("Against", "Regret", "p", "Paper's", "Advantage", "p", "Paper's", "Winner"), comparisons)


def _recognition(results: Mapping[str, Any]) -> Iterator[Html]:
    levels = results["recognition_by_noise"]
    yield heading("Recognition")
    yield paragraph(
        "The recogniser sorts plays into clusters by the defenders' first moves, and is never told a defence. Its"
        " accuracy is the share of fresh plays whose cluster most often goes with their true defence."
    )
    ours = "This study", shown(results["recognition_accuracy"], ".2%"), shown(results["clusters"])
    yield table(("After 1,000 plays", "Accuracy", "Clusters"), [ours, ("The paper", "over 99%", "6.6")])
    figure, axes = figures.new_plot("Noise in each observed coordinate (yards)", "Accuracy", (9.0, 3.2))
    axes.plot([each["noise"] for each in levels], [each["accuracy"] for each in levels], "o-", color=figures.COLOURS[0])
    for each in levels:
        place = each["noise"], each["accuracy"]
        axes.annotate(f"{place[1]:.1%}", place, xytext=(0, 7), textcoords="offset points", ha="center", fontsize=10)
    axes.set_ylim(0, 1.12)
    axes.yaxis.set_major_formatter("{x:.0%}")
    caption = "The recogniser's accuracy at other levels of noise."
    yield report.picture(figures.png(figure), caption)


def _game(results: Mapping[str, Any]) -> Iterator[Html]:
    yield heading("The game")
    yield paragraph(
        "Scripts show how hard the game is without learning. A script makes one move for some steps, and then throws"
        " or runs. It sees nothing, but “the best for each” is told the defence."
    )
    forms = {"reward": ".1f", "yards": ".2f", "touchdown_rate": ".3%", "turnover_rate": ".2%"}
    rows = [
        (_SCRIPTS[name], *(shown(means[key], form) for key, form in forms.items()))
        for name, means in results["scripts"].items()
    ]
    yield table(("Quarterback", "Reward", "Yards", "Touchdowns", "Turnovers"), rows)
    yield paragraph("Each defence's best script, and its mean reward against every defence:")
    answers = results["answers"]
    yield table(
        ("Script", *(answer["defence"] for answer in answers)),
        ([f"{each['defence']}: {each['script']}", *(round(reward) for reward in each["rewards"])] for each in answers),
    )
