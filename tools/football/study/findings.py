"""What a study's results say in words: its finding, its variants and settings, and why its figures may mislead."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from touchline.clients.quarterback.defence_reading import OPENING_STEPS, SCOUTING_PLAYS
from touchline.tools.football.study import analysis, jobs
from touchline.tools.study import report
from touchline.tools.study.prose import in_words
from touchline.tools.study.report import Html

Results: TypeAlias = Mapping[str, Any]

LEVEL = 0.01  # A winner needs both of its p-values to be below this.
UNDECIDED = "undecided"

_PAPERS_PLAYS, _PAPERS_REPLICATIONS = 100_000, 10
_CASE_BASED = "A case-based Q(λ) learner from the paper, which"
_VARIANTS = {
    "base": f"{_CASE_BASED} sees the direction in which each of the eight defenders last moved.",
    "opt": f"{_CASE_BASED} sees how far the quarterback and each receiver are from their nearest defenders.",
    "pr": f"{_CASE_BASED} uses plan recognition. It clusters the defenders' first {OPENING_STEPS} moves, and sees only"
    " the cluster of the play under way.",
    "random": f"{_CASE_BASED} sees a random number in place of a recognised defence. It is the control.",
    "best": "Touchline's own learner, a neural network that sees the players' positions and the recognised defence.",
}


def winner(name: str, variant: Mapping[str, Any]) -> str:
    """Return whether `pr` or this variant did better, or UNDECIDED. It is empty if there was no test."""
    if variant["p"] is None or name == "pr":
        return ""
    signs = {variant["pr_regret"] > 0, variant["pr_advantage"] > 0}
    if variant["p"] >= LEVEL or len(signs) > 1:
        return UNDECIDED
    return "pr" if signs.pop() else name


def ranking(results: Results) -> str:
    """Say what each variant earned in the end."""
    ranked = sorted(results["variants"].items(), key=lambda item: -item[1]["asymptote"])
    rewards = in_words([f"{each['asymptote']:.1f} for {name}" for name, each in ranked])
    return f"After {results['settings']['plays']:,} training plays, the mean reward of a play was {rewards}."


def verdict(results: Results) -> str:
    """Say how the quarterback that recognises the defence compares with the others, and how sure that is."""
    variants = results["variants"]
    if "pr" not in variants or len(variants) == 1:
        return "No difference was tested, since that needs pr and another variant."
    winners = {name: winner(name, each) for name, each in variants.items() if name != "pr"}
    groups = {
        f"beat {{}} (p < {LEVEL})": [name for name, each in winners.items() if each == "pr"],
        f"lost to {{}} (p < {LEVEL})": [name for name, each in winners.items() if each == name],
        f"could not be told apart from {{}} at p < {LEVEL}": [n for n, each in winners.items() if each == UNDECIDED],
        "could not be tested against {} with so little data": [name for name, each in winners.items() if not each],
    }
    clauses = [words.format(in_words(names)) for words, names in groups.items() if names]
    return f"The quarterback that recognises the defence, pr, {'. It '.join(clauses)}."


def warnings(results: Results) -> Iterator[Html]:
    """Yield a warning for each way in which the run is too small or too short for its figures."""
    plays, replications = results["settings"]["plays"], results["settings"]["replications"]
    if replications == 1:
        yield report.warning("With one replication there are no intervals and no tests. Any difference may be chance.")
    elif replications < _PAPERS_REPLICATIONS:
        yield report.warning(
            f"{replications} replications are few, so a real difference may go unnoticed. The paper has"
            f" {_PAPERS_REPLICATIONS}."
        )
    if plays < _PAPERS_PLAYS:
        yield report.warning(
            f"{plays:,} training plays are fewer than the paper's {_PAPERS_PLAYS:,}. The learners may still be"
            " improving, so their order may change."
        )
    blind_until = SCOUTING_PLAYS + analysis.FINAL_PERIODS * jobs.PERIOD_PLAYS
    if "pr" in results["variants"] and plays < blind_until:
        yield report.warning(
            f"pr recognises nothing in its first {SCOUTING_PLAYS:,} plays. In a run of fewer than {blind_until:,},"
            " its final reward includes tests from that time, so this run does not show what recognition is worth."
        )


def what_was_compared(results: Results, noise_levels: Iterable[float]) -> Iterator[Html]:
    """Yield the section that defines the variants that were run, the settings and the measures."""
    settings = results["settings"]
    yield report.heading("What was compared")
    yield report.paragraph(
        "In each play of 8-a-side American football, the defence secretly picks one of its plays, and the quarterback"
        " learns when to move and whom to throw to. “The paper” is Molineaux, Aha and Sukthankar, “Beating the"
        " Defense” (2009). It used another simulator, so orderings and rates can be compared with it, and rewards"
        " cannot."
    )
    yield report.definitions((name, _VARIANTS.get(name, "A quarterback of your own.")) for name in results["variants"])
    yield report.heading("Settings and measures")
    levels = in_words([f"{noise:g}" for noise in noise_levels])
    yield report.definitions(
        {
            "Training": "Each variant learned from nothing in {replications} replication{} of {plays:,} plays, with the"
            " playbook “{playbook}” and seed {seed}. All variants met the same plays.".format(
                "s" * (settings["replications"] > 1), **settings
            ),
            "Noise": f"{levels} yards. This is the standard deviation of each coordinate that the quarterback observes."
            " A stride is about 0.9 yards.",
            "Reward": "10 for each yard gained, 1,000 for a touchdown, and -1,000 for an interception or a fumble.",
            "Asymptote": f"The mean reward in the last {analysis.FINAL_PERIODS} tests. A test follows every"
            f" {jobs.PERIOD_PLAYS} training plays, and has {jobs.TESTS_A_DEFENCE} plays against each defence.",
        }.items()
    )
