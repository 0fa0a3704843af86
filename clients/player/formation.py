"""Where the formation puts everyone, and where a player goes from there to be free for a pass."""

import math

from touchline.clients.player.geometry import compass, room_inside, towards
from touchline.clients.player.mind import LOST, THEIRS
from touchline.clients.player.prospects import ground_worth
from touchline.protocol.chance import below
from touchline.protocol.jit import Record, kernel
from touchline.protocol.motion import clamp
from touchline.protocol.pitch import HALF_WIDTH, PLAYERS, TEAM_SIZE

DEFEND, HOME, ATTACK = range(3)  # style.ANCHORS
END_OF_PLAY = 46.0  # the ball's x at which the formation stops following it
ELBOW_ROOM = 7.0  # between team-mates


@kernel
def place_team(mind: Record) -> None:
    """The formation follows the point where the ball will be reached."""
    race, habits = mind.race, mind.habits
    share = min(1.0, abs(race.x) / END_OF_PLAY)
    end = ATTACK if race.x > 0.0 else DEFEND
    ball_y = clamp(race.y, -HALF_WIDTH, HALF_WIDTH)
    sway = habits.sway * (1.0 - 0.45 * share * share)
    drop = habits.drop * (1.0 - share if end == DEFEND else 1.0) if race.possession == THEIRS else 0.0
    for index in range(1, TEAM_SIZE):
        home, far, spot = mind.places[index].anchors[HOME], mind.places[index].anchors[end], mind.spots[index]
        y = home.y + share * (far.y - home.y)
        spot.x = home.x + share * (far.x - home.x) - drop
        spot.y = y + sway * (ball_y - 0.7 * y * abs(ball_y) / HALF_WIDTH)


@kernel
def find_opening(mind: Record) -> None:
    """Choose the offset from the station that best combines a clear lane from the ball, room and ground."""
    race = mind.race
    highest, opening_x, opening_y = -math.inf, 0.0, 0.0
    phase = below(mind.stream, 60)
    for step in range(13):
        dx, dy = compass(phase + 60 * step + 30 * (step // 6), mind.habits.roaming * (1.0 - 0.5 * (step // 6)), 0.0)
        if step == 12:  # and the place that it has
            dx, dy = mind.opening_x, mind.opening_y
        x, y = min(mind.station_x + dx, race.their_line - mind.habits.onside_margin), mind.station_y + dy
        if room_inside(x, y) < 1.5:
            continue
        ux, uy, distance = towards(x - race.x, y - race.y)
        lane, room, crowd = 1.0, 64.0, ELBOW_ROOM**2
        for index in range(1, PLAYERS):
            track = mind.players[index]
            if track.age >= LOST or index == mind.index:
                continue
            squared = (track.x - x) ** 2 + (track.y - y) ** 2
            if index < TEAM_SIZE:
                crowd = min(crowd, squared)
                continue
            room = min(room, squared)
            along = (track.x - race.x) * ux + (track.y - race.y) * uy
            if 0.0 < along < distance:
                lane = min(lane, abs((track.y - race.y) * ux - (track.x - race.x) * uy) / (2.0 + 0.4 * along))
        score = (
            ground_worth(mind, x, y)
            * (mind.habits.lane_floor + lane)
            * (mind.habits.room_floor + math.sqrt(room))
            * (5.0 + math.sqrt(crowd))
        )
        score *= 1.0 - mind.habits.restlessness * math.sqrt((x - mind.me.x) ** 2 + (y - mind.me.y) ** 2)
        if score > highest:
            highest, opening_x, opening_y = score, dx, dy
    mind.opening_x, mind.opening_y = opening_x, opening_y
