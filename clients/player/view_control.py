"""View control: the player watches the ball when it may change course, and otherwise where it has not looked lately."""

import math

from touchline.clients.player.field_evaluation import SHOOTING_RANGE
from touchline.clients.player.geometry import compass, half_view, room_inside, towards
from touchline.clients.player.mind import LOST, NO_ONE, SECTORS, STRIDE, Mind
from touchline.protocol.commanding import add
from touchline.protocol.commands import ANY_QUALITY, CHANGE_FOCUS, CHANGE_VIEW, TURN, TURN_NECK, Commands
from touchline.protocol.jit import kernel
from touchline.protocol.modes import PLAY_ON
from touchline.protocol.motion import DEGREES, RADIANS, clamp, heading, length, wrap
from touchline.protocol.percepts import NARROW, NORMAL, WIDE, Percept
from touchline.protocol.pitch import HALF_LENGTH

SECTOR = 360 // SECTORS  # A sector is this many degrees wide.
NORMAL_WITHIN = 35.0  # Within this many metres of the ball, the view is no wider than normal.
VIEW_MARGIN = 12.0  # What is watched is kept this many degrees inside the edge of the view.
STALEST = 12  # A direction grows no more interesting after this many cycles unseen.
MAX_FOCUS = 40.0  # The server lets the focus go no further away than this.
SECTOR_MARGIN = 0.3  # A sector counts as seen if its middle is this share of a sector inside the view.
SHOULDER_MARGIN = 5.0  # The view is widened until the neck can bring the ball this many degrees inside it.
FOCUS_SLACK, FOCUS_SLACK_A_METRE = 1.0, 0.2  # The focus may be this far off the ball, and more for each metre to it.
STOPPAGE_NORMAL_WITHIN = 20.0  # This takes the place of NORMAL_WITHIN while play is stopped.
GOALIE_NARROW_WITHIN = 25.0  # The goalie looks every cycle while the ball is this near.
FEELING_MARGIN = 0.5  # A ball this far inside the visible distance is sure to be felt.
UNSURE_DRIFT = 0.15**2  # The player must see a ball whose velocity has more variance than this.
UNSURE_NEAR_DRIFT = 0.1**2  # This takes its place for a ball that is near enough to be felt.
SOON = 3  # A player who reaches the ball within this many cycles gets ready for it.
EAGER_INTEREST = 0.6  # The direction of the goal is this much more interesting to the quickest player to the ball.
USUAL_INTEREST = 0.2  # It is this much more interesting to the others.
SHOOTING_LEAD = 5.0  # A player starts to watch the goal this far before it is in range.
AT_GOAL = 0.9  # A sector shows the goal if the cosine of the angle between them is above this.
GOAL_INTEREST = 2.0  # A player who may soon shoot multiplies its interest in such a sector by this.
OUT_PROBE = 5.0  # To see whether a direction leaves the pitch, the player tests a point this far along it.
OUT_DEPTH = 1.0  # The direction leaves the pitch if that point is this far outside.
OUT_INTEREST = 0.2  # The interest in such a direction is multiplied by this.


@kernel
def note_view(mind: Mind, width: int) -> None:
    """Remember which directions have just been seen."""
    half = half_view(mind, width) - SECTOR_MARGIN * SECTOR
    face = mind.me.face * DEGREES
    for sector in range(math.ceil((face - half) / SECTOR), math.floor((face + half) / SECTOR) + 1):
        mind.gaze.seen_at[sector % SECTORS] = mind.tick
    mind.gaze.waited = 0


@kernel
def look(mind: Mind, percept: Percept, commands: Commands) -> None:
    """Choose the view's width, and aim it if the next cycle brings a sight."""
    me, gaze, ball, act = mind.me, mind.gaze, mind.ball, mind.act
    body = (me.body + (act.rotation if act.kind == TURN or act.kind == STRIDE else 0.0)) * DEGREES
    dx, dy = ball.x + ball.vx + act.ball_ax - me.x - me.vx, ball.y + ball.vy + act.ball_ay - me.y - me.vy
    distance = length(dx, dy)
    ball_bearing = wrap(heading(dx, dy) - body * RADIANS) * DEGREES
    width = _choose_width(mind)
    if ball.age > 0 or mind.intercept.their_cycles <= 1:  # A ball behind the shoulder takes a wider view.
        while (
            width < WIDE
            and distance > mind.params.visible_distance
            and (abs(ball_bearing) > mind.params.maxneckang + half_view(mind, width) - SHOULDER_MARGIN)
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
    if abs(further) + abs(aside) * RADIANS * distance > FOCUS_SLACK + FOCUS_SLACK_A_METRE * distance:
        add(commands, CHANGE_FOCUS, further, aside)


@kernel
def _keep_in_view(low: float, high: float, bearing: float, half: float, distance: float) -> tuple[float, float]:
    """Narrow the neck's range, if it can be, to the angles that show something at this bearing.

    A near thing moves across the view faster, so it gets a wider margin.
    """
    if not low - half < bearing < high + half:
        return low, high
    leeway = max(0.0, half - VIEW_MARGIN - DEGREES / max(distance, 1.0))
    return clamp(bearing - leeway, low, high), clamp(bearing + leeway, low, high)


@kernel
def _choose_width(mind: Mind) -> int:
    intercept = mind.intercept
    if mind.ball.age >= LOST:
        return NORMAL
    if mind.mode != PLAY_ON and mind.ball_distance > mind.habits.narrow_view:
        return WIDE if mind.ball_distance > STOPPAGE_NORMAL_WITHIN else NORMAL
    if mind.ball_distance < mind.habits.narrow_view or intercept.my_cycles <= intercept.mate_cycles:
        return NARROW
    if mind.index == 0 and mind.ball_distance < GOALIE_NARROW_WITHIN:
        return NARROW
    return NORMAL if mind.ball_distance < NORMAL_WITHIN else WIDE


@kernel
def _must_see_ball(mind: Mind, distance: float, width: int) -> bool:
    intercept, ball = mind.intercept, mind.ball
    if ball.age >= LOST:
        return False
    if (
        intercept.my_cycles == 0
        and intercept.their_cycles > 0
        and distance < mind.params.visible_distance - FEELING_MARGIN
    ):
        return False
    if intercept.their_cycles <= width or ball.along.velocity > UNSURE_DRIFT:
        return True
    if distance < mind.params.visible_distance - FEELING_MARGIN:  # The ball will be felt.
        return bool(intercept.my_cycles > 0 and ball.along.velocity > UNSURE_NEAR_DRIFT)
    return bool(ball.age >= 2 or (intercept.my_cycles <= SOON and ball.age >= 1))


@kernel
def _most_appealing(mind: Mind, low: float, high: float, half: float) -> float:
    """Return the direction, in degrees from `low` to `high`, whose view holds the most that is worth a look."""
    me, gaze = mind.me, mind.gaze
    first, last, spread = round(low / SECTOR), round(high / SECTOR), int(half / SECTOR - SECTOR_MARGIN)
    goal_x, goal_y, from_goal = towards(HALF_LENGTH - me.x, -me.y)
    eager = EAGER_INTEREST if mind.intercept.my_cycles <= mind.intercept.mate_cycles else USUAL_INTEREST
    shooting = from_goal < SHOOTING_RANGE + SHOOTING_LEAD and mind.intercept.my_cycles <= SOON
    best, highest, total = first, -1.0, 0.0
    for sector in range(first - spread, last + spread + 1):
        ux, uy = compass(sector * SECTOR, 1.0, 0.0)
        interest = 1.0 + eager * (ux * goal_x + uy * goal_y)
        if shooting and ux * goal_x + uy * goal_y > AT_GOAL:
            interest *= GOAL_INTEREST
        if room_inside(me.x + OUT_PROBE * ux, me.y + OUT_PROBE * uy) < -OUT_DEPTH:
            interest *= OUT_INTEREST
        appeal = interest * min(mind.tick - gaze.seen_at[sector % SECTORS], STALEST)
        centre = sector - spread
        total += appeal - (gaze.appeal[(centre - spread - 1) % SECTORS] if centre > first else 0.0)
        gaze.appeal[sector % SECTORS] = appeal
        if centre >= first and total > highest:
            best, highest = centre, total
    return float(best * SECTOR)
