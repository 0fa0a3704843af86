"""What a batch and its game's kernel say to each other about an episode."""

# What to do with it before observing it.
LEAVE, STEP, START = range(3)

# Every game's outcomes begin with these. The rest are terminations.
COMMON_OUTCOMES = ("going_on", "truncated")
GOING_ON, TRUNCATED = range(len(COMMON_OUTCOMES))
