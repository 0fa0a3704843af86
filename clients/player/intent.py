"""The records through which a Python player tells its kernels what it chose, and asks them about the world."""

from touchline.protocol.records import Record, dtype_of

# BUNDLED leaves the choice to the bundled player, and RAW has the body's command in the list already, if it has one.
SKILL_NAMES = (
    "bundled", "raw", "option", "GoTo", "Intercept", "Pass", "Dribble", "Shoot", "Clear", "Hold", "Tackle", "Mark",
    "KeepGoal", "Face", "KickTo",
)  # fmt: skip
(
    BUNDLED, RAW, OPTION, GO_TO, INTERCEPT, PASS, DRIBBLE, SHOOT, CLEAR, HOLD, TACKLE, MARK, KEEP_GOAL, FACE, KICK_TO,
) = range(len(SKILL_NAMES))  # fmt: skip

ASK_PLACE, ASK_OPTIONS, ASK_POSSIBLE, ASK_TAKER = range(4)


class Intent(Record):
    """One skill with its arguments. A number that was left out is NaN."""

    skill: int  # This indexes SKILL_NAMES.
    number: int  # This is the index of a player in the mind, or of an option.
    x: float
    y: float
    amount: float  # This is the effort of a run, or the speed of a kick.
    looks: int  # These two are 1 unless the player's own code looks or talks in this cycle.
    talks: int
    was_possible: int  # The kernel sets this to 0 if the player had to wait instead.


class Answer(Record):
    """What a kernel has worked out for Python."""

    can_kick: int  # These two are filled in every cycle.
    tackle_odds: float
    yes: int  # This answers the last question.


INTENT, ANSWER = dtype_of(Intent), dtype_of(Answer)
