"""Self-localization: dead reckoning from the body sense, corrected by the flags and lines that the player sees."""

import math

import numpy as np

from touchline.clients.player.geometry import compass, usable_decay
from touchline.clients.player.mind import STRIDE, Mind
from touchline.protocol.commands import TURN
from touchline.protocol.jit import kernel
from touchline.protocol.motion import RADIANS, polar, wrap
from touchline.protocol.percepts import Percept
from touchline.protocol.pitch import LANDMARK_COUNT, LANDMARK_XY

# These point outwards, in the order of pitch.LINES.
_LINE_NORMALS = np.array([math.pi, 0.0, -math.pi / 2, math.pi / 2])
ROUNDING_VARIANCE = RADIANS**2 / 12  # This is the variance of a direction that is rounded to whole degrees.
RANGE_VARIANCE = 0.003**2  # A flag's seen distance has this variance for each squared metre.
FLOOR_VARIANCE = 0.03**2  # No flag is surer than this, since distances come in steps of 0.1 m.
STEP_VARIANCE = 0.02**2  # Each cycle of dead reckoning adds this variance.
BUMP_VARIANCE = 0.4**2  # A collision adds this variance.
GUESSED_FACE_VARIANCE = 0.1**2  # The face's direction has this variance when no line is seen.
TELEPORT = 16.0  # A squared error of this many variances means that the referee has moved the player.
NECK_ROUNDING = 1.01 * RADIANS  # The neck's angle is reported in whole degrees, so it may be off by this much.


@kernel
def feel_body(mind: Mind, percept: Percept) -> None:
    """Update the player's body from its body sense. The counts tell whether the last command was carried out."""
    me, body = mind.me, percept.body
    obeyed = body.counts.turn != me.turns if mind.act.kind == TURN else body.counts.dash != me.dashes
    if obeyed and (mind.act.kind == TURN or mind.act.kind == STRIDE):
        me.body = wrap(me.body + mind.act.rotation)
    me.turns, me.dashes = body.counts.turn, body.counts.dash
    if abs(body.neck * RADIANS - me.neck) > NECK_ROUNDING:
        me.neck = body.neck * RADIANS
    me.face = wrap(me.body + me.neck)
    abilities = mind.params.types[mind.players[mind.index].kind]
    me.stamina, me.capacity, me.decay = body.stamina, body.capacity, usable_decay(abilities)
    me.thrust = mind.params.max_dash_power * abilities.dash_power_rate * body.effort * mind.habits.pace
    me.frozen = max(body.tackle_expires, body.charged)
    me.bumped = body.hit_ball or body.hit_player or body.hit_post


@kernel
def localize(mind: Mind, percept: Percept) -> None:
    """Update the player's position, velocity and direction."""
    me = mind.me
    face_variance = _face_from_lines(mind, percept) if percept.saw else GUESSED_FACE_VARIANCE
    course = percept.body.speed_direction
    course += 0.0 if course == 0.0 else math.copysign(0.5, course)  # The report is cut to whole degrees.
    me.vx, me.vy = polar(percept.body.speed, me.face + course * RADIANS)
    if me.bumped:
        me.variance += BUMP_VARIANCE
    else:
        me.x += me.vx / me.decay
        me.y += me.vy / me.decay
        me.variance += STEP_VARIANCE
    if percept.saw:
        _fix_on_flags(mind, percept, face_variance)
        me.body = wrap(me.face - me.neck)
    track = mind.players[mind.index]
    track.x, track.y, track.age = me.x, me.y, 0


@kernel
def _face_from_lines(mind: Mind, percept: Percept) -> float:
    """Set the direction of the face, and return its variance."""
    if percept.line_count == 0:
        return GUESSED_FACE_VARIANCE
    # From outside the pitch two lines are seen, and only the farther one from within.
    farther = 1 if percept.line_count > 1 and percept.lines[1].distance > percept.lines[0].distance else 0
    line = percept.lines[farther]
    if line.direction == 0.0:
        return GUESSED_FACE_VARIANCE
    off_normal = line.direction - math.copysign(90.0, line.direction)
    mind.me.face = wrap(_LINE_NORMALS[line.id] - off_normal * RADIANS + math.pi * mind.end)
    return ROUNDING_VARIANCE


@kernel
def _fix_on_flags(mind: Mind, percept: Percept, face_variance: float) -> None:
    """Solve for the errors in x, y and the face (f) by weighted least squares, and blend in dead reckoning."""
    me = mind.me
    face_x, face_y = polar(1.0, me.face)
    mirror = 1.0 - 2.0 * mind.end
    xx = xy = yy = xf = yf = pull_x = pull_y = pull_f = 0.0
    ff = 1.0 / face_variance
    for i in range(percept.flag_count):
        flag = percept.flags_seen[i]
        distance = flag.distance
        if flag.id >= LANDMARK_COUNT or math.isnan(distance):
            continue
        ux, uy = compass(flag.direction, face_x, face_y)
        error_x = mirror * LANDMARK_XY[flag.id, 0] - distance * ux - me.x
        error_y = mirror * LANDMARK_XY[flag.id, 1] - distance * uy - me.y
        along = 1.0 / (FLOOR_VARIANCE + RANGE_VARIANCE * distance * distance)
        across = 1.0 / (FLOOR_VARIANCE + ROUNDING_VARIANCE * distance * distance)
        radial, sideways = along * (error_x * ux + error_y * uy), across * (error_y * ux - error_x * uy)
        xx += along * ux * ux + across * uy * uy
        xy += (along - across) * ux * uy
        yy += along * uy * uy + across * ux * ux
        xf -= across * distance * uy
        yf += across * distance * ux
        ff += across * distance * distance
        pull_x += radial * ux - sideways * uy
        pull_y += radial * uy + sideways * ux
        pull_f += sideways * distance
    if xx == 0.0:
        return
    xx, xy, yy = xx - xf * xf / ff, xy - xf * yf / ff, yy - yf * yf / ff
    pull_x, pull_y = pull_x - xf * pull_f / ff, pull_y - yf * pull_f / ff
    determinant = xx * yy - xy * xy
    dx, dy = (yy * pull_x - xy * pull_y) / determinant, (xx * pull_y - xy * pull_x) / determinant
    variance = 0.5 * (xx + yy) / determinant
    moved = dx * dx + dy * dy > TELEPORT * (variance + me.variance)
    gain = 1.0 if moved else me.variance / (me.variance + variance)
    me.x += gain * dx
    me.y += gain * dy
    me.variance = gain * variance
    me.face = wrap(me.face + (pull_f - gain * (xf * dx + yf * dy)) / ff)
