"""The record through which kernels read a style's habits."""

from touchline.clients.player.style import HABITS
from touchline.protocol.records import Record, require_fields


class Habits(Record):
    """Every number that a style can set. habits.toml gives each one's meaning, default and range."""

    # These are in the table [shape].
    sway: float
    drop: float
    roaming: float
    work_rate: float

    # These are in the table [pressing].
    press_line: float
    pressers: float
    marking_radius: float
    marking_gap: float
    tackle_odds: float

    # These are in the table [passing].
    directness: float
    patience: float
    caution: float
    space: float
    through_balls: float
    dribbling: float
    shooting: float

    # These are in the table [handicap].
    pace: float
    kick_error: float

    # These are in the table [judgement].
    reaction: float
    turn_delay: float
    doubt: float
    doubt_by_age: float
    doubt_by_cycle: float
    dribble_caution: float
    goalie_stretch: float
    blind_risk: float
    receiver_delay: float
    arrival_speed: float
    lead_speed: float
    through_speed: float
    goal_mouth_radius: float
    width_penalty: float
    run_credit: float
    shot_credit: float
    relay_credit: float
    closing_pace: float
    goalie_shift: float
    fear: float
    impatience: float
    holding: float
    onside_margin: float
    rethink: float
    lane_floor: float
    room_floor: float
    restlessness: float
    tolerance: float
    sprint_line: float
    thrift: float
    line_depth: float
    line_step: float
    box_gap: float
    glance: float
    chase_margin: float
    their_pace: float
    stand_off: float
    goalie_depth: float
    narrow_view: float


require_fields(Habits, HABITS, "habits.toml")
