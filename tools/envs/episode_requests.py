"""The tasks that a batch gives its game's kernel for each episode, and the outcomes that come back."""

# The kernel leaves an episode as it is, steps it or starts it, and then observes it.
LEAVE, STEP, START = range(3)

# Every game's outcomes begin with these. The rest are terminations.
COMMON_OUTCOMES = ("going_on", "truncated")
GOING_ON, TRUNCATED = range(len(COMMON_OUTCOMES))
