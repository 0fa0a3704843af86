"""The names by which servers and clients know teams, coaches and the trainer."""

import re

MAX_TEAM_NAME = 15
TEAM_NAME = re.compile(rf"[+-_a-z]{{1,{MAX_TEAM_NAME}}}")  # This is rcssserver's set, in which "+-_" is a range.
NO_TEAM = "null"

COACH_NAMES = ("online_coach_left", "online_coach_right")
TRAINER_NAME = "coach"
