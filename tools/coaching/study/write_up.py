"""The coaching study's summary and report."""

import base64
from collections.abc import Iterator, Sequence

from touchline.tools.coaching.study import findings
from touchline.tools.coaching.study.conditions import NONE, REHEARSED
from touchline.tools.coaching.study.findings import Results
from touchline.tools.coaching.study.pairings import OWN_SET
from touchline.tools.logs.text_table import aligned
from touchline.tools.matches.naming import split_name
from touchline.tools.runtime.terminal import printable
from touchline.tools.study import report
from touchline.tools.study.prose import counted
from touchline.tools.study.report import Html, shown, shown_p
from touchline.tools.study.statistics import TOO_LITTLE

_Table = list[tuple[str, ...]]  # The first row names the columns.

_SET_INTRODUCTIONS = {
    "strong": "These teams are bundled styles, as their models are, so they have little to learn.",
    "novice": "These teams play more simply than their models, so they have something to learn.",
    OWN_SET: "These pairings were given on the command line.",
}


def summary(results: Results) -> str:
    lines = []
    for name in results["sets"]:
        pairings = findings.pairings_in(results, name)
        parts = [(findings.pairing_title(pairing), pairing) for pairing in pairings]
        parts += [(f"{findings.set_title(name)}: the mean of those pairings", results["sets"][name])] * (len(parts) > 1)
        for title, figures in parts:
            tables = (line for table in _tables(figures) for line in aligned(table))
            lines += [title, *(f"  {line}" for line in (*tables, *findings.notes(figures))), ""]
    return "\n".join(map(printable, [*lines, *findings.findings(results), findings.UNITS, *findings.cautions(results)]))


def page(results: Results, gains: bytes, lessons: Sequence[str | None]) -> str:
    """Return the report as HTML. `lessons` holds each pairing's drawing in base 64."""
    blocks = [*map(report.finding, findings.findings(results))]
    blocks.append(report.paragraph(f"{findings.UNITS} Each condition is a way of coaching, and is defined below."))
    blocks += map(report.warning, findings.cautions(results))
    if findings.coached(results["pairings"][0]):
        caption = "Each bar is a condition's goal difference less that with no coach, with its 95% interval."
        blocks.append(report.picture(gains, caption))
    blocks += [report.heading("What was compared"), *map(report.paragraph, _method(results))]
    blocks.append(report.definitions(_terms(results)))
    blocks += [report.heading("How to read the tables"), *map(report.paragraph, _key(results))]
    for name, mean in results["sets"].items():
        if mean["pairings"] > 1:
            blocks.append(report.heading(f"{findings.set_title(name)}: the mean of {mean['pairings']} pairings"))
            blocks += [report.paragraph(_SET_INTRODUCTIONS[name]), *_figures(mean)]
    for number, (pairing, lesson) in enumerate(zip(results["pairings"], lessons, strict=True), 1):
        kind = f" ({pairing['set']})" * (pairing["set"] != OWN_SET)
        blocks += [report.heading(f"Pairing {number}{kind}: {findings.pairing_title(pairing)}"), *_figures(pairing)]
        blocks += map(report.paragraph, _rehearsals(pairing))
        if failures := pairing["failures"]:
            causes = ((f"{each['match']} failed ({each['fate']})", each["cause"]) for each in failures)
            blocks.append(report.definitions(causes))
        if lesson:
            blocks.append(report.picture(base64.b64decode(lesson), _lesson_caption(pairing)))
    return report.page("Coaching study", blocks)


def _terms(results: Results) -> list[tuple[str, str]]:
    """Return the meaning of each condition, and of each name that was given to a side."""
    terms = [(name, results["conditions"][name]) for name in (NONE, *findings.coached(results["pairings"][0]))]
    named = (split_name(side) for pairing in results["pairings"] for side in pairing["sides"])
    return terms + [(name, f"This is the side {side}.") for name, side in dict.fromkeys(named) if name]


def _method(results: Results) -> Iterator[str]:
    settings, first = results["settings"], results["pairings"][0]
    sentences = ["A pairing is a team to coach, its opponent, and a model team for the coach to imitate."]
    if first["learned"]:
        matches = counted(settings["logs"], "match", "matches")
        sentences += [f"The coach learned from the logs of {matches} between the model and the opponent."]
    sentences += [
        f"The team played {counted(settings['games'], 'game')} of {settings['cycles']:,} cycles against the opponent"
        " in each of the conditions below, always on the same seeds and with the same player types."
    ]
    sentences += ["The model team played those games too, with no coach."] * bool(first["model_team"])
    if set(first["conditions"]) & set(REHEARSED):
        sentences += [f"A rehearsal could play up to {settings['budget']:,} matches, on other seeds."]
    yield " ".join(sentences)
    options = f"the server's options {' '.join(settings['options'])}" if settings["options"] else "the default rules"
    yield f"The study's seed was {settings['seed']}, and engine {settings['engine']} played it with {options}."


def _key(results: Results) -> Iterator[str]:
    first = results["pairings"][0]
    yield (
        "The goal difference is the team's goals less its opponent's, in the average game. The gain is how much that"
        " exceeds the goal difference with no coach. Each p is the chance of so large a gain or loss if the condition"
        " made no difference, by a two-tailed t-test on games paired by seed. The findings above are those with"
        f" p < {findings.SIGNIFICANCE}. These p are not corrected for their number, so one in twenty is that small by"
        " luck."
    )
    if first["model_team"]:
        yield (
            "The gap is what the model team gains in the team's place. A condition's share is its gain as a part of"
            " that gap, so 100% means that the coached team did as well as its model."
        )
    if findings.left_out(first):
        yield (
            "Parts of an advice file were left out one at a time. A part's worth is the goal difference with the whole"
            " file less that without the part. Its p is corrected for the number of parts, by Holm's method. Parts that"
            " can stand in for each other may each seem worthless."
        )
    if any(each["pairings"] > 1 for each in results["sets"].values()):
        yield (
            "In a mean over pairings, each has the same weight. The interval allows for chance in the games, and does"
            " not say how other teams would fare."
        )


def _figures(figures: Results) -> list[Html]:
    tables = [report.table(columns, map(_unbroken, rows)) for columns, *rows in _tables(figures)]
    return [*tables, *map(report.paragraph, findings.notes(figures))]


def _unbroken(row: Sequence[str]) -> list[str]:
    """Keep each figure on one line, so that a narrow table wraps its headings instead."""
    return [row[0], *(cell.replace(" ", "\N{NO-BREAK SPACE}") for cell in row[1:])]


def _tables(figures: Results) -> list[_Table]:
    model, baseline = figures["model_team"], figures["conditions"][NONE]
    gains: _Table = [
        ("Condition", "Games", "Goal difference", "Gain", "95% interval", "p", "Share of the gap"),
        (NONE, *_outcome(baseline), "", "", "", ""),
    ]
    for name, each in findings.coached(figures).items():
        gains.append((name, *_outcome(each), *_comparison(each["gain"], each["ci95"], each["p"]), _share(each)))
    if model:
        gains.append(("The model team", *_outcome(model), *_comparison(model["gap"], model["ci95"], model["p"]), ""))
    tables = [gains if model and model["is_clear"] else [row[:-1] for row in gains]]
    if parts := findings.left_out(figures):
        rows = [(each["rules"], *_comparison(each["worth"], each["ci95"], each["corrected_p"])) for each in parts]
        tables.append([(f"Part of {parts[0]['of']}", "Worth", "95% interval", "Corrected p"), *rows])
    return tables


def _outcome(each: Results) -> tuple[str, str]:
    games = f"{each['games']} of {each['games'] + each['not_counted']}" if each["not_counted"] else str(each["games"])
    return games, shown(each["mean"], "+.2f")


def _comparison(mean: float | None, interval: Sequence[float] | None, p: float | None) -> tuple[str, str, str]:
    return shown(mean, "+.2f"), "{:+.2f} to {:+.2f}".format(*interval) if interval else TOO_LITTLE, shown_p(p)


def _share(each: Results) -> str:
    return shown(each["share"], ".0%") + (
        " ({:.0%} to {:.0%})".format(*each["share_ci95"]) if each["share_ci95"] else ""
    )


def _lesson_caption(pairing: Results) -> str:
    learned, sentences = pairing["learned"], ["What the coach learned from the logs."]
    if any("M" in name and name.isalpha() and name.isupper() for name in pairing["conditions"]):
        marks = ", ".join(f"{defender} marks {forward}" for defender, forward in learned["marks"].items())
        sentences.append(f"Under M, {marks}.")
    return " ".join([*sentences, *(f"{gap}." for gap in learned["gaps"])])


def _rehearsals(pairing: Results) -> Iterator[str]:
    """Yield each rehearsal's own account of itself, which was saved with it. Release 0.1.0 saved none."""
    for name, each in pairing["conditions"].items():
        if name in REHEARSED:
            yield f"{name}: {each['account'] or 'results.json holds what its rehearsal found.'}"
