"""The sequential test on simulated rounds. `python -m simulated_comparisons`, in this folder, prints its figures."""

import numpy as np
from scipy.special import ndtri

from touchline.tools.comparison.sequential import VERDICTS, verdicts

# wings' goal difference less possession's, on the same seed and side, in full matches against counter and pressing.
REAL = np.array(
    """
    -6 2 4 3 -1 -3 -7 4 5 2 4 -7 1 -3 1 -4 0 2 9 -1 2 2 -6 0 -7 3 -3 2 2 -6 5 -2 -2 2 0 5 1 3 7 5
    -3 -2 3 11 1 -5 -3 2 1 -4 -2 6 -1 -4 1 -6 -5 -7 4 -3 1 8 2 8 -1 -6 3 -5 1 -3 3 3 2 0 -6 -4 -3 -4 -3 4
    """.split(),
    float,
)


def goals(first, second):
    """Each round is the mean of two matches, in which this many goals are expected for and against the first."""
    return lambda random, shape: (random.poisson(2 * first, shape) - random.poisson(2 * second, shape)) / 2


def resampled(values):
    return lambda random, shape: random.choice(values, (*shape, 2)).mean(axis=-1)


def rarely(chance, rare, usual):
    return lambda random, shape: np.where(random.random(shape) < chance, rare, usual)


def heavy_tails(random, shape):
    return np.round(3 * random.standard_t(2, shape)) / 2


def unlike_opponents(random, shape):
    return goals(6, 6)(random, shape) + np.resize([2, -2], shape[-1])


# Each case is a way to draw rounds' differences, their true mean, and the number of opponents.
CASES = {
    "equal, 6 goals a match": (goals(6, 6), 0, 1),
    "equal, mostly ties": (goals(0.1, 0.1), 0, 1),
    "equal, heavy tails": (heavy_tails, 0, 1),
    "equal, real matches": (resampled([*REAL, *-REAL]), 0, 1),
    "level, real matches": (resampled(REAL - REAL.mean()), 0, 1),
    "level, unlike opponents": (unlike_opponents, 0, 2),
    "level, a rout in 10": (rarely(0.1, -4.5, 0.5), 0, 1),
    "level, a rout in 25": (rarely(0.04, -12, 0.5), 0, 1),
    "level, a rout in 50": (rarely(0.02, -24.5, 0.5), 0, 1),
    "ties, and a rout in 10": (rarely(0.1, 5, 0), 0.5, 1),
    "one goal, against others": (goals(6.5, 5.5), 1, 1),
    "one goal, head to head": (goals(3.5, 2.5), 1, 1),
    "one goal, real matches": (resampled(REAL - REAL.mean() + 1), 1, 1),
}


def stops(differences, margin=0.5, opponents=1):
    """Return each run's verdict, and the matches that each version played in it."""
    parts = np.array_split(differences, len(differences) // 10)  # Small arrays stay in the processor's cache.
    looks = np.vstack([verdicts(part, margin) for part in parts])[:, opponents - 1 :: opponents]
    last = np.where(looks.any(axis=1), (looks > 0).argmax(axis=1), looks.shape[1] - 1)
    return np.array(VERDICTS)[looks[np.arange(len(looks)), last]], 2 * opponents * (last + 1)


def share_ever_missed(differences, mean, opponents=1):
    """Return the share of runs whose interval leaves out the true mean at any look, which no stopping rule can pass."""
    return (stops(differences - mean, 0, opponents)[0] != "undecided").mean()


def fixed_matches(differences, power):
    """Return the matches that a fixed two-sided test at 5% needs to find one goal, if it is even told the variance."""
    return 2 * ((ndtri(0.975) + ndtri(min(power, 0.999))) * differences.std()) ** 2


def main(runs=4000, most_games=1000):
    for seed, (name, (draw, mean, opponents)) in enumerate(CASES.items(), 200):
        differences = draw(np.random.default_rng(seed), (runs, most_games // 2))
        found, games = stops(differences, opponents=opponents)
        shares = ", ".join(f"{verdict} {(found == verdict).mean():.1%}" for verdict in VERDICTS)
        missed = share_ever_missed(differences, mean, opponents)
        print(f"{name}: {shares}; {games.mean():.0f} matches; the interval ever misses in {missed:.1%}")
        for most in (100, 200, 300, most_games) if mean == 1 else ():
            power, played = ((found == "first") & (games <= most)).mean(), np.minimum(games, most).mean()
            fixed = fixed_matches(differences, power)
            print(f"  --max-games {most}: power {power:.1%}, {played:.0f} matches against {fixed:.0f} fixed")


if __name__ == "__main__":
    main()
