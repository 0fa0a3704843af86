"""Where to look: at the ball when it may change course, and otherwise wherever the player has not looked lately."""

import math

from touchline.clients.player.geometry import compass, half_view, room_inside, towards
from touchline.clients.player.mind import LOST, NO_ONE, SECTORS, STRIDE, TURN
from touchline.clients.player.prospects import SHOOTING_RANGE
from touchline.protocol.commanding import add
from touchline.protocol.commands import ANY_QUALITY, CHANGE_FOCUS, CHANGE_VIEW, TURN_NECK
from touchline.protocol.jit import Record, kernel
from touchline.protocol.modes import PLAY_ON
from touchline.protocol.motion import DEGREES, RADIANS, clamp, heading, length, wrap
from touchline.protocol.percepts import NARROW, NORMAL, WIDE
from touchline.protocol.pitch import HALF_LENGTH

SECTOR = 360 // SECTORS  # degrees
NORMAL_WITHIN = 35.0  # metres from the ball
VIEW_MARGIN = 12.0  # degrees between what is watched and the edge of the view
STALEST = 12  # cycles after which a direction grows no more interesting
MAX_FOCUS = 40.0


@kernel
def note_view(mind: Record, width: int) -> None:
    """Remember which directions have just been seen."""
    half = half_view(mind, width) - 0.3 * SECTOR
    face = mind.me.face * DEGREES
    for sector in range(math.ceil((face - half) / SECTOR), math.floor((face + half) / SECTOR) + 1):
        mind.gaze.seen_at[sector % SECTORS] = mind.tick
    mind.gaze.waited = 0


@kernel
def look(mind: Record, percept: Record, commands: Record) -> None:
    """Choose the view's width, and aim it if the next cycle brings a sight."""
    me, gaze, ball, act = mind.me, mind.gaze, mind.ball, mind.act
    body = (me.body + (act.rotation if act.kind == TURN or act.kind == STRIDE else 0.0)) * DEGREES
    dx, dy = ball.x + ball.vx + act.ball_ax - me.x - me.vx, ball.y + ball.vy + act.ball_ay - me.y - me.vy
    distance = length(dx, dy)
    ball_bearing = wrap(heading(dx, dy) - body * RADIANS) * DEGREES
    width = _choose_width(mind)
    if ball.age > 0 or mind.race.their_cycles <= 1:  # a ball behind the shoulder takes a wider view
        while (
            width < WIDE
            and distance > mind.params.visible_distance
            and (abs(ball_bearing) > mind.params.maxneckang + half_view(mind, width) - 5.0)
        ):
            width += 1
    if width != percept.body.view_width:
        add(commands, CHANGE_VIEW, float(width), float(ANY_QUALITY))
    gaze.waited += 1
    if gaze.waited <= width:
        return
    half = half_view(mind, width)
    low, high = mind.params.minneckang, mind.params.maxneckang
    mark = mind.players[max(mind.watching, 0)]
    if mind.watching != NO_ONE and mark.age >= mind.habits.glance and ball.age <= width:
        mark_bearing = wrap(heading(mark.x - me.x, mark.y - me.y) - body * RADIANS) * DEGREES
        low, high = _keep_in_view(low, high, mark_bearing, half, length(mark.x - me.x, mark.y - me.y))
    if _must_see_ball(mind, distance, width):
        low, high = _keep_in_view(low, high, ball_bearing, half, distance)
    neck = float(round(clamp(_most_appealing(mind, body + low, body + high, half) - body, low, high)))
    add(commands, TURN_NECK, neck - me.neck * DEGREES, 0.0)
    me.neck = neck * RADIANS
    further = min(distance, MAX_FOCUS) - percept.body.focus_distance
    aside = clamp(ball_bearing - neck, -half, half) - percept.body.focus_direction
    if abs(further) + abs(aside) * RADIANS * distance > 1.0 + 0.2 * distance:
        add(commands, CHANGE_FOCUS, further, aside)


@kernel
def _keep_in_view(low: float, high: float, bearing: float, half: float, distance: float) -> tuple[float, float]:
    """Narrow the neck's range, if it can be, to the angles that show something. Near things move faster across it."""
    if not low - half < bearing < high + half:
        return low, high
    leeway = max(0.0, half - VIEW_MARGIN - DEGREES / max(distance, 1.0))
    return clamp(bearing - leeway, low, high), clamp(bearing + leeway, low, high)


@kernel
def _choose_width(mind: Record) -> int:
    race = mind.race
    if mind.ball.age >= LOST:
        return NORMAL
    if mind.mode != PLAY_ON and mind.ball_distance > mind.habits.narrow_view:
        return WIDE if mind.ball_distance > 20.0 else NORMAL
    if mind.ball_distance < mind.habits.narrow_view or race.my_cycles <= race.mate_cycles:
        return NARROW
    if mind.index == 0 and mind.ball_distance < 25.0:
        return NARROW
    return NORMAL if mind.ball_distance < NORMAL_WITHIN else WIDE


@kernel
def _must_see_ball(mind: Record, distance: float, width: int) -> bool:
    race, ball = mind.race, mind.ball
    if ball.age >= LOST:
        return False
    if race.my_cycles == 0 and race.their_cycles > 0 and distance < mind.params.visible_distance - 0.5:
        return False
    if race.their_cycles <= width or ball.along.velocity > 0.15**2:
        return True
    if distance < mind.params.visible_distance - 0.5:  # it will be felt
        return bool(race.my_cycles > 0 and ball.along.velocity > 0.1**2)
    return bool(ball.age >= 2 or (race.my_cycles <= 3 and ball.age >= 1))


@kernel
def _most_appealing(mind: Record, low: float, high: float, half: float) -> float:
    """The direction, in degrees between these two, whose view holds the most that is worth a look."""
    me, gaze = mind.me, mind.gaze
    first, last, spread = round(low / SECTOR), round(high / SECTOR), int(half / SECTOR - 0.3)
    goal_x, goal_y, from_goal = towards(HALF_LENGTH - me.x, -me.y)
    eager = 0.6 if mind.race.my_cycles <= mind.race.mate_cycles else 0.2
    shooting = from_goal < SHOOTING_RANGE + 5.0 and mind.race.my_cycles <= 3
    best, highest, total = first, -1.0, 0.0
    for sector in range(first - spread, last + spread + 1):
        ux, uy = compass(sector * SECTOR, 1.0, 0.0)
        interest = 1.0 + eager * (ux * goal_x + uy * goal_y)
        if shooting and ux * goal_x + uy * goal_y > 0.9:
            interest *= 2.0
        if room_inside(me.x + 5.0 * ux, me.y + 5.0 * uy) < -1.0:
            interest *= 0.2
        appeal = interest * min(mind.tick - gaze.seen_at[sector % SECTORS], STALEST)
        centre = sector - spread
        total += appeal - (gaze.appeal[(centre - spread - 1) % SECTORS] if centre > first else 0.0)
        gaze.appeal[sector % SECTORS] = appeal
        if centre >= first and total > highest:
            best, highest = centre, total
    return float(best * SECTOR)
