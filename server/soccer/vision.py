"""What a player sees: a cone of noisy distances and directions, with details that fade with distance."""

import math

import numpy as np

from touchline.protocol import percepts
from touchline.protocol.chance import gaussian, happens
from touchline.protocol.jit import kernel
from touchline.protocol.motion import DEGREES, RADIANS, TINY, heading, length, polar, quantise, wrap
from touchline.protocol.parameter_records import Parameters
from touchline.protocol.percepts import Percept, Seen, SeenPlayer
from touchline.protocol.pitch import (
    HALF_LENGTH,
    HALF_WIDTH,
    INNER_LANDMARK_COUNT,
    LANDMARK_COUNT,
    LANDMARK_IS_GOAL,
    LANDMARK_XY,
    NOBODY,
    PLAYERS,
)
from touchline.protocol.processor import lowest_bit
from touchline.server.soccer.state import Match, Player

# These are the first client versions that see the outer flags, that round directions rather than truncate them, and
# that have a focus point and their player type's own ranges.
_OUTER_FLAG_VERSION, _ROUNDING_VERSION, _FOCUS_VERSION = 4, 7, 18
_OLD_TEAM_FADE = (40.0, 60.0)  # For older clients, a player's team fades from sight between these distances.
_LEAST_POINTING_ERROR = 1.25 * RADIANS
# These are the odd coefficients of an arc tangent on -1 to 1 (Abramowitz and Stegun, 4.4.47).
_ARC_TANGENT = (0.9998660, -0.3302995, 0.1801410, -0.0851330, 0.0208351)
_ESTIMATE_ERROR = 0.002 * RADIANS  # A bearing from that polynomial is nearer than this to the true one.


@kernel
def set_view(params: Parameters, player: Player, width: int, high_quality: bool) -> None:
    """Set a player's view, and how often it sees, which is less often for a wider view.

    The interval counts cycles, or quarters of `send_step` without synch_see.
    """
    player.view_width, player.high_quality = width, high_quality
    if player.synch_see:
        player.view_angle = params.visible_angle * RADIANS * (2.0 * (width + 1) / 3.0)
        player.see_interval = width + 1
    else:
        player.view_angle = params.visible_angle * RADIANS * (1 << width) / 2.0
        player.see_interval = (2 if high_quality else 1) << width


@kernel
def look_if_due(match: Match, index: int, percept: Percept) -> None:
    """Count one interval of a player's sight, and fill in what it sees if a sight is due."""
    viewer = match.players[index]
    viewer.see_count += 1
    percept.saw = viewer.see_count >= viewer.see_interval
    percept.flag_count = percept.ball_count = percept.player_count = percept.line_count = 0
    if not percept.saw:
        return
    viewer.see_count = 0
    face = viewer.body + viewer.neck
    face_x, face_y = polar(1.0, face)
    focus_x, focus_y = 0.0, 0.0
    if viewer.version >= _FOCUS_VERSION and viewer.focus_distance > 0.0:
        focus_x, focus_y = polar(viewer.focus_distance, wrap(face + viewer.focus_direction))
    # The gaze holds the cone's axis, the cosine of its half angle and the focus point, relative to the viewer.
    gaze = (face_x, face_y, math.cos(min(viewer.view_angle / 2, math.pi)) - 1e-9, focus_x, focus_y)
    _see_landmarks(match.params, viewer, gaze, percept)
    _see_ball(match, viewer, gaze, percept)
    noticed = 0
    for other in range(PLAYERS):
        player = match.players[other]
        noticed |= _may_notice(match.params, gaze, player.x - viewer.x, player.y - viewer.y) << other
    while noticed:
        other, noticed = lowest_bit(noticed), noticed & (noticed - 1)
        if other != index and match.players[other].playing:
            _see_player(match.params, viewer, gaze, match.players[other], percept)
    _see_lines(match.params, viewer, percept)


@kernel
def activity(player: Player) -> int:
    """Return what others see a player doing, which is IDLE, KICKED or TACKLING."""
    if player.tackle_cycles > 0:
        return percepts.TACKLING
    return percepts.KICKED if player.kicked else percepts.IDLE


@kernel
def _may_notice(params: Parameters, gaze: tuple[float, ...], dx: float, dy: float) -> bool:
    """Return False for a thing that is plainly out of sight.

    It has no branch, so that the processor can test many things at once and set a bit for each.
    """
    distance = length(dx, dy)
    return bool((dx * gaze[0] + dy * gaze[1] >= distance * gaze[2]) | (distance <= params.visible_distance))


@kernel
def _bearing(viewer: Player, dx: float, dy: float) -> float:
    return wrap(wrap(heading(dx, dy) - viewer.body) - viewer.neck)


@kernel
def _rough_bearing(viewer: Player, gaze: tuple[float, ...], dx: float, dy: float, distance: float) -> float:
    """Return a bearing that has the true one's whole degrees, and is on the same side of the cone's edge.

    An estimate serves for 99 things in 100, and costs a fraction of an arc tangent.
    """
    ahead, aside = dx * gaze[0] + dy * gaze[1], dy * gaze[0] - dx * gaze[1]
    if ahead > 0.0:
        tangent = aside / (distance + ahead)  # This is the tangent of half the bearing.
        square, (a, b, c, d, e) = tangent * tangent, _ARC_TANGENT
        bearing = 2.0 * tangent * (a + square * (b + square * (c + square * (d + square * e))))
        to_half_degree = abs(bearing - np.rint(bearing * (2.0 * DEGREES)) * (0.5 * RADIANS))
        if min(to_half_degree, abs(abs(bearing) - viewer.view_angle / 2)) > _ESTIMATE_ERROR:
            return bearing
    return _bearing(viewer, dx, dy)


@kernel
def _see_landmarks(params: Parameters, viewer: Player, gaze: tuple[float, ...], percept: Percept) -> None:
    abilities, noticed = params.types[viewer.type], 0
    for mark in range(LANDMARK_COUNT):
        noticed |= _may_notice(params, gaze, LANDMARK_XY[mark, 0] - viewer.x, LANDMARK_XY[mark, 1] - viewer.y) << mark
    if viewer.version < _OUTER_FLAG_VERSION:
        noticed &= (1 << INNER_LANDMARK_COUNT) - 1
    while noticed:
        mark, noticed = lowest_bit(noticed), noticed & (noticed - 1)
        dx, dy = LANDMARK_XY[mark, 0] - viewer.x, LANDMARK_XY[mark, 1] - viewer.y
        distance = length(dx, dy)
        bearing, seen = _rough_bearing(viewer, gaze, dx, dy, distance), percept.flags_seen[percept.flag_count]
        visible = abs(bearing) < viewer.view_angle / 2 and distance < abilities.flag_max_observation_length
        if visible or distance <= params.visible_distance:
            percept.flag_count += 1
            seen.id = mark if visible else percepts.FELT_GOAL if LANDMARK_IS_GOAL[mark] else percepts.FELT_FLAG
            noisy = _noisy_distance(params, viewer, distance, length(dx - gaze[3], dy - gaze[4]), True)
            clear = visible and _made_out(
                viewer, noisy, abilities.flag_chg_far_length, abilities.flag_chg_too_far_length
            )
            _locate(viewer, seen, noisy, bearing)
            if clear and viewer.high_quality:
                seen.distance_change, seen.direction_change = _changes(viewer, dx, dy, 0.0, 0.0, noisy)


@kernel
def _see_ball(match: Match, viewer: Player, gaze: tuple[float, ...], percept: Percept) -> None:
    params, ball, seen = match.params, match.ball, percept.balls[0]
    abilities, dx, dy = params.types[viewer.type], ball.x - viewer.x, ball.y - viewer.y
    distance = length(dx, dy)
    bearing = _rough_bearing(viewer, gaze, dx, dy, distance)
    visible = abs(bearing) < viewer.view_angle / 2 and distance < abilities.ball_max_observation_length
    if visible or distance <= params.visible_distance:
        percept.ball_count, seen.id = 1, percepts.SEEN_BALL if visible else percepts.FELT_BALL
        noisy = _noisy_distance(params, viewer, distance, length(dx - gaze[3], dy - gaze[4]), False)
        clear = visible and _made_out(viewer, noisy, abilities.ball_vel_far_length, abilities.ball_vel_too_far_length)
        _locate(viewer, seen, noisy, bearing)
        if clear and viewer.high_quality:
            seen.distance_change, seen.direction_change = _changes(viewer, dx, dy, ball.vx, ball.vy, noisy)


@kernel
def _see_player(params: Parameters, viewer: Player, gaze: tuple[float, ...], other: Player, percept: Percept) -> None:
    abilities, dx, dy = params.types[viewer.type], other.x - viewer.x, other.y - viewer.y
    distance = length(dx, dy)
    bearing, seen = _rough_bearing(viewer, gaze, dx, dy, distance), percept.players[percept.player_count]
    visible = abs(bearing) < viewer.view_angle / 2 and distance < abilities.player_max_observation_length
    if not visible and distance > params.visible_distance:
        return
    percept.player_count += 1
    noisy = _noisy_distance(params, viewer, distance, length(dx - gaze[3], dy - gaze[4]), False)
    _locate(viewer, seen, noisy, bearing)
    seen.side, seen.shirt, seen.goalie, seen.felt, seen.action = NOBODY, 0, 0, not visible, percepts.IDLE
    seen.body = seen.head = seen.pointing = np.nan
    new_eyes = viewer.version >= _FOCUS_VERSION
    far, too_far = (abilities.team_far_length, abilities.team_too_far_length) if new_eyes else _OLD_TEAM_FADE
    if not visible or not _made_out(viewer, noisy, far, too_far):
        return
    seen.side = other.side
    if _made_out(viewer, noisy, abilities.unum_far_length, abilities.unum_too_far_length):
        seen.shirt, seen.goalie = other.shirt, other.goalie
    if not viewer.high_quality:
        return
    seen.action = activity(other)
    if seen.shirt:
        seen.distance_change, seen.direction_change = _changes(viewer, dx, dy, other.vx, other.vy, noisy)
        seen.body = _whole_degrees(viewer, wrap(other.body - viewer.body - viewer.neck))
        seen.head = _whole_degrees(viewer, wrap(other.neck + other.body - viewer.body - viewer.neck))
    if other.arm_age < params.point_to_duration:
        error = (
            _LEAST_POINTING_ERROR + (math.pi - _LEAST_POINTING_ERROR) * (distance / abilities.team_too_far_length) ** 4
        )
        pointing = _bearing(viewer, other.arm_x - other.x, other.arm_y - other.y)
        seen.pointing = _whole_degrees(viewer, wrap(gaussian(viewer.senses, pointing, error)))


@kernel
def _see_lines(params: Parameters, viewer: Player, percept: Percept) -> None:
    """A line is seen where the line of sight crosses it: once from inside the pitch, up to twice from outside."""
    most = 1 if abs(viewer.x) < HALF_LENGTH and abs(viewer.y) < HALF_WIDTH else 2
    for line in range(4):
        upright, outwards = line < 2, 1.0 if line % 2 else -1.0
        gap = outwards * HALF_LENGTH - viewer.x if upright else outwards * HALF_WIDTH - viewer.y
        ahead = gap > 0.0 or (gap == 0.0 and outwards > 0.0)
        normal = (0.0 if ahead else math.pi) if upright else (math.pi / 2 if ahead else -math.pi / 2)
        slant = wrap(normal - viewer.body - viewer.neck)
        if abs(slant) >= math.pi / 2 or percept.line_count == most:
            continue
        shift = gap * math.tan(slant)
        if abs(viewer.y - shift) <= HALF_WIDTH if upright else abs(viewer.x + shift) <= HALF_LENGTH:
            seen = percept.lines[percept.line_count]
            seen.id = line
            percept.line_count += 1
            distance = _tenths(_on_log_scale(abs(gap / math.cos(slant)), params.quantize_step_l))
            _locate(viewer, seen, distance, slant - math.pi / 2 if slant > 0.0 else slant + math.pi / 2)


@kernel
def _locate(viewer: Player, seen: Seen | SeenPlayer, distance: float, bearing: float) -> None:
    seen.distance = distance if viewer.high_quality else np.nan
    seen.direction = _whole_degrees(viewer, bearing)
    seen.distance_change = seen.direction_change = np.nan


@kernel
def _noisy_distance(params: Parameters, viewer: Player, distance: float, from_focus: float, landmark: bool) -> float:
    """Return a distance as it is seen.

    Half of its error comes from the distance to the eye, and half from the focus.
    """
    if viewer.gaussian_see:
        abilities = params.types[viewer.type]
        if landmark:
            deviation = distance * abilities.land_dist_noise_rate + from_focus * abilities.land_focus_dist_noise_rate
        else:
            deviation = distance * abilities.dist_noise_rate + from_focus * abilities.focus_dist_noise_rate
        return max(0.0, gaussian(viewer.senses, distance, deviation))
    step = params.quantize_step_l if landmark else params.quantize_step
    error = distance - _on_log_scale(distance, step)
    focus_error = error if from_focus == distance else from_focus - _on_log_scale(from_focus, step)
    return _tenths(max(0.0, distance - (focus_error + error) / 2.0))


@kernel
def _changes(viewer: Player, dx: float, dy: float, vx: float, vy: float, noisy: float) -> tuple[float, float]:
    """Return how fast the distance and the direction are seen to change."""
    distance = length(dx, dy)
    if distance == 0.0:
        return 0.0, 0.0
    unit_x, unit_y, vx, vy = dx / distance, dy / distance, vx - viewer.vx, vy - viewer.vy
    growth, swing = (vx * unit_x + vy * unit_y) / distance, (vy * unit_x - vx * unit_y) / distance
    receding = quantise(growth * noisy, 0.01) if viewer.gaussian_see else noisy * quantise(growth, 0.02)
    return receding, _tenths(swing * DEGREES)


@kernel
def _made_out(viewer: Player, distance: float, far: float, too_far: float) -> bool:
    """Return whether a detail is made out. The chance falls from 1 at `far` to 0 at `too_far`."""
    if distance <= far or distance >= too_far:
        return distance <= far
    return not happens(viewer.senses, (distance - far) / (too_far - far))


@kernel
def _on_log_scale(distance: float, step: float) -> float:
    return math.exp(quantise(math.log(distance + TINY), step))


@kernel
def _tenths(value: float) -> float:
    return float(np.rint(value / 0.1) / 10.0)


@kernel
def _whole_degrees(viewer: Player, angle: float) -> float:
    return float(np.rint(angle * DEGREES) if viewer.version >= _ROUNDING_VERSION else np.trunc(angle * DEGREES))
