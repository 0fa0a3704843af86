"""What the coaching study found, and how far to trust it, in words. All of it is worked out from results.json."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from touchline.tools.coaching.study.conditions import NONE
from touchline.tools.coaching.study.estimates import LEAST_GAP
from touchline.tools.coaching.study.pairings import OWN_SET, SETS
from touchline.tools.coaching.study.retrying import LEFT_OUT
from touchline.tools.study.prose import counted, in_words

Results: TypeAlias = Mapping[str, Any]  # This is results.json, or one of its sets or pairings.

UNITS = "Each figure is in goals a match, and ± gives its 95% interval."
ENOUGH_GAMES, FULL_MATCH, SIGNIFICANCE = 30, 6000, 0.05

_SET_TITLES = {"strong": "Strong teams", "novice": "Novice teams", OWN_SET: "Your own pairings"}


def pairings_in(results: Results, set_name: str) -> list[Results]:
    return [pairing for pairing in results["pairings"] if pairing["set"] == set_name]


def set_title(name: str) -> str:
    return _SET_TITLES[name]


def short_name(side: str) -> str:
    return side.removeprefix("touchline.")


def pairing_title(pairing: Results) -> str:
    team, opponent, model = (short_name(pairing[role]) for role in ("team", "opponent", "model"))
    return f"{team} against {opponent}, with {model} as the model"


def coached(figures: Results) -> dict[str, Results]:
    """Return the figures of the conditions that are compared with no coach."""
    return {name: each for name, each in figures["conditions"].items() if name != NONE and "left_out" not in each}


def left_out(figures: Results) -> list[Results]:
    """Return the figures of the parts of an advice file that were left out in turn."""
    return [each["left_out"] for each in figures["conditions"].values() if "left_out" in each]


def findings(results: Results) -> Iterator[str]:
    """Yield a paragraph for each set of pairings."""
    for name, figures in results["sets"].items():
        pairings = pairings_in(results, name)
        subject = f"{set_title(name)}, as the mean of {len(pairings)} pairings"
        subject = subject if len(pairings) > 1 else f"For {pairing_title(pairings[0])}"
        yield " ".join([f"{subject}:", *_gains(figures), *_worths(figures), *_gap(figures)])


def cautions(results: Results) -> Iterator[str]:
    """Yield whatever makes the figures less than those of a full study."""
    settings = results["settings"]
    if settings["games"] < ENOUGH_GAMES:
        yield (
            f"This run is too small to rely on: it has {counted(settings['games'], 'game')} in each condition of a"
            f" pairing, and a gain of a goal or two needs {ENOUGH_GAMES} or more to show."
        )
    if settings["cycles"] < FULL_MATCH:
        yield (
            f"The games were too short to stand for whole matches: they had {settings['cycles']:,} cycles in place of"
            f" {FULL_MATCH:,}. Every figure is in goals for a game of that length."
        )
    played = {name: results["sets"].get(name, {}).get("pairings", 0) for name in SETS}
    if any(played.values()) and any(played[name] < len(SETS[name]) for name in SETS):
        parts = " and ".join(f"{played[name]} of the {len(SETS[name])} {name} pairings" for name in SETS)
        yield f"This is not the whole study: it has {parts}."
    outcomes = (each for figures in results["sets"].values() for each in _outcomes(figures))
    if failed := sum(each["not_counted"] for each in outcomes):
        yield f"A team failed in {failed} of the games, which are not counted. results.csv says how."
    failures = [each for pairing in results["pairings"] for each in pairing["failures"]]
    if left_out := {each["match"] for each in failures if each["fate"] == LEFT_OUT}:
        yield f"The coach prepared without {counted(len(left_out), 'match', 'matches')} in which a team kept failing."
    if again := sum(each["fate"] == "played again" for each in failures):
        yield (
            f"{counted(again, 'attempt')} at a game failed, and the game was played again. That flatters a team which"
            " fails when it is losing. The report lists the causes."
        )


def notes(figures: Results) -> Iterator[str]:
    """Yield the reasons for the blanks in the table of a set or a pairing."""
    for name, each in coached(figures).items():
        if each["games"] > figures.get("pairings", 1) and each["gain"] is not None and not each["ci95"]:
            effect = f"gained {each['gain']:+.3g} in every game" if each["gain"] else "changed no goal difference"
            yield f"{name} {effect}, so its spread is unknown."
    if (model := figures["model_team"]) and not model["is_clear"]:
        yield f"No shares are given, because the model team is not clearly {LEAST_GAP:g} goal or more ahead."


def _outcomes(figures: Results) -> list[Results]:
    return [*figures["conditions"].values(), *filter(None, [figures["model_team"]])]


def _gains(figures: Results) -> Iterator[str]:
    conditions = coached(figures)
    if not conditions:
        yield "no coaching was tried, so there is nothing to compare."
        return
    sure = {name: each for name, each in conditions.items() if each["p"] is not None and each["p"] < SIGNIFICANCE}
    if not sure:
        yield "no condition was shown to do better or worse than no coach."
        return
    ranked = sorted(sure.items(), key=lambda item: -abs(item[1]["gain"]))
    helped = [f"{name} ({_amount(each['gain'], each['ci95'])})" for name, each in ranked if each["gain"] > 0]
    hurt = [f"{name} ({_amount(each['gain'], each['ci95'])})" for name, each in ranked if each["gain"] < 0]
    verdicts = (("better", helped), ("worse", hurt))
    clauses = [f"did {verdict} than no coach with {in_words(names)}." for verdict, names in verdicts if names]
    yield "coaching " + " It ".join(clauses)
    if unsure := [name for name in conditions if name not in sure]:
        yield f"No difference was shown for {in_words(unsure)}."


def _worths(figures: Results) -> Iterator[str]:
    if not (parts := left_out(figures)):
        return
    sure = [each for each in parts if each["corrected_p"] is not None and each["corrected_p"] < SIGNIFICANCE]
    for each in sure:
        effect = "helps" if each["worth"] > 0 else "hurts"
        yield f"Within {each['of']}, {each['rules']} {effect} ({_amount(each['worth'], each['ci95'])})."
    if len(sure) < len(parts):
        yield f"Leaving out any {'other ' * bool(sure)}part of {parts[0]['of']} was not shown to make a difference."


def _gap(figures: Results) -> Iterator[str]:
    if not (model := figures["model_team"]) or model["gap"] is None:
        return
    gap = f"Putting the model team in the team's place gains {_amount(model['gap'], model['ci95'])}"
    shares = {name: each for name, each in coached(figures).items() if each["share"] is not None}
    if not shares:
        yield f"{gap}, which is too small or too unsure a gap for a share of it to mean anything."
        return
    name, best = max(shares.items(), key=lambda item: item[1]["share"])
    if best["share_ci95"] and best["share_ci95"][0] > 0:
        yield f"{gap}, and {name} closes {best['share']:.0%} of that gap."
    else:
        yield f"{gap}, and no condition was shown to close any of that gap."


def _amount(mean: float, interval: Sequence[float] | None) -> str:
    return f"{mean:+.1f} ± {interval[1] - mean:.1f}" if interval else f"{mean:+.1f}"
