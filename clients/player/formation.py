"""Where the formation puts everyone, and where a player goes from there to be free for a pass."""

import math

from touchline.clients.player.field_evaluation import ground_worth
from touchline.clients.player.geometry import compass, room_inside, towards
from touchline.clients.player.mind import LOST, THEIRS, Mind
from touchline.protocol.chance import below
from touchline.protocol.jit import kernel
from touchline.protocol.motion import clamp
from touchline.protocol.pitch import HALF_WIDTH, PLAYERS, TEAM_SIZE

DEFEND, HOME, ATTACK = range(3)  # These index style.ANCHORS.
END_OF_PLAY = 46.0  # The formation stops following the ball at this distance from the halfway line.
ELBOW_ROOM = 7.0  # Team-mates who are this far apart do not crowd each other.
SWAY_FADE = 0.45  # Near either goal, the team loses this share of its sideways movement with the ball.
NARROWING = 0.7  # The team narrows by this share of its sway when the ball is on a touch line.
OPENINGS_A_RING, OPENING_STEP = 6, 60  # Openings are tried on two rings, at this many points this many degrees apart.
OPENING_MARGIN = 1.5  # An opening is at least this far inside the pitch.
AMPLE_ROOM = 8.0  # More distance than this from the nearest opponent makes an opening no better.
LANE_WIDTH, LANE_WIDENING = 2.0, 0.4  # An opponent spoils a lane from this far aside, and more for each metre along.
CROWD_FLOOR = 5.0  # The larger this is, the less the distance from team-mates matters.


@kernel
def place_team(mind: Mind) -> None:
    """Work out every team-mate's spot. The formation follows the point where the ball will be reached."""
    intercept, habits = mind.intercept, mind.habits
    share = min(1.0, abs(intercept.x) / END_OF_PLAY)
    end = ATTACK if intercept.x > 0.0 else DEFEND
    ball_y = clamp(intercept.y, -HALF_WIDTH, HALF_WIDTH)
    sway = habits.sway * (1.0 - SWAY_FADE * share * share)
    drop = habits.drop * (1.0 - share if end == DEFEND else 1.0) if intercept.possession == THEIRS else 0.0
    for index in range(1, TEAM_SIZE):
        home, far, spot = mind.places[index].anchors[HOME], mind.places[index].anchors[end], mind.spots[index]
        y = home.y + share * (far.y - home.y)
        spot.x = home.x + share * (far.x - home.x) - drop
        spot.y = y + sway * (ball_y - NARROWING * y * abs(ball_y) / HALF_WIDTH)


@kernel
def find_opening(mind: Mind) -> None:
    """Choose the offset from the player's target that best combines a clear lane from the ball, room and ground."""
    intercept = mind.intercept
    highest, opening_x, opening_y = -math.inf, 0.0, 0.0
    phase = below(mind.stream, OPENING_STEP)
    for step in range(2 * OPENINGS_A_RING + 1):
        ring = step // OPENINGS_A_RING  # The second ring is half as wide, and turned by half a step.
        degrees = phase + OPENING_STEP * step + OPENING_STEP // 2 * ring
        dx, dy = compass(degrees, mind.habits.roaming * (1.0 - 0.5 * ring), 0.0)
        if ring == 2:  # The last try is the opening that the player already has.
            dx, dy = mind.opening_x, mind.opening_y
        x, y = min(mind.target_x + dx, intercept.their_line - mind.habits.onside_margin), mind.target_y + dy
        if room_inside(x, y) < OPENING_MARGIN:
            continue
        ux, uy, distance = towards(x - intercept.x, y - intercept.y)
        lane, room, crowd = 1.0, AMPLE_ROOM**2, ELBOW_ROOM**2
        for index in range(1, PLAYERS):
            track = mind.players[index]
            if track.age >= LOST or index == mind.index:
                continue
            squared = (track.x - x) ** 2 + (track.y - y) ** 2
            if index < TEAM_SIZE:
                crowd = min(crowd, squared)
                continue
            room = min(room, squared)
            along = (track.x - intercept.x) * ux + (track.y - intercept.y) * uy
            if 0.0 < along < distance:
                lane = min(
                    lane,
                    abs((track.y - intercept.y) * ux - (track.x - intercept.x) * uy)
                    / (LANE_WIDTH + LANE_WIDENING * along),
                )
        score = (
            ground_worth(mind, x, y)
            * (mind.habits.lane_floor + lane)
            * (mind.habits.room_floor + math.sqrt(room))
            * (CROWD_FLOOR + math.sqrt(crowd))
        )
        score *= 1.0 - mind.habits.restlessness * math.sqrt((x - mind.me.x) ** 2 + (y - mind.me.y) ** 2)
        if score > highest:
            highest, opening_x, opening_y = score, dx, dy
    mind.opening_x, mind.opening_y = opening_x, opening_y
