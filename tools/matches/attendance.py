"""Checks that both teams really played a match over sockets."""

from collections import Counter

from touchline.protocol import modes
from touchline.protocol.pitch import TEAM_SIZE
from touchline.protocol.records import by_key
from touchline.server.soccer.serving.host import Host
from touchline.tools.matches.fixture import Fixture

MOST_CYCLES_AWAY = 100


class Attendance:
    """Watches for players that leave or fall silent.

    For an outside team that is a fault in the result. If one of the launcher's own agents leaves, the match is
    abandoned.
    """

    def __init__(self, fixture: Fixture, host: Host) -> None:
        self._fixture, self._host = fixture, host
        self._outside = [side for side, lineup in enumerate(fixture.sides) if lineup.command]
        players = by_key(host.matches)["players"][0]
        self._sent_off, self._counts = players["sent_off"], players["counts"].reshape(2, TEAM_SIZE)
        self._cycles_away: Counter[int] = Counter()
        self._away_since: dict[int, int] = {}
        self._away_now: list[int] = []
        self._last_counts = [b"", b""]
        self._quiet_cycles, self._quiet_since = [0, 0], [0, 0]

    def note_cycle(self) -> None:
        host = self._host
        if not host.started or host.mode == modes.TIME_OVER:
            return
        self._away_now = [
            index
            for side in self._outside
            for index in range(side * TEAM_SIZE, (side + 1) * TEAM_SIZE)
            if (not host.players[index] or host.players[index] in host.barrier.left_behind)
            and not self._sent_off[index]
        ]
        for index in self._away_now:
            self._cycles_away[index] += 1
            self._away_since.setdefault(index, host.time)
        for side in self._outside:
            if self._quiet_cycles[side] >= MOST_CYCLES_AWAY:
                continue
            if (counts := self._counts[side].tobytes()) != self._last_counts[side]:
                self._last_counts[side], self._quiet_cycles[side], self._quiet_since[side] = counts, 0, host.time
            self._quiet_cycles[side] += host.mode == modes.PLAY_ON

    def faults(self) -> tuple[str, ...]:
        """Say in sentences why the score does not show how strong the teams are."""
        faults = []
        for side in self._outside:
            team = self._host.teams[side]
            lost = sorted(
                index
                for index, cycles in self._cycles_away.items()
                if index // TEAM_SIZE == side and (cycles >= MOST_CYCLES_AWAY or index in self._away_now)
            )
            if lost:
                shirts = ", ".join(str(index % TEAM_SIZE + 1) for index in lost)
                first = min(self._away_since[index] for index in lost)
                faults.append(f"{team} lost player{'s' * (len(lost) > 1)} {shirts} from cycle {first}")
            if self._quiet_cycles[side] >= MOST_CYCLES_AWAY:
                faults.append(f"{team} went silent after cycle {self._quiet_since[side]}")
        return tuple(faults)

    def desertion(self) -> str | None:
        """Say why the match cannot go on, if it cannot. An outside team may lose players, but not all of them."""
        host = self._host
        for label, (side, time) in host.deserters.items():
            if label == "Coach" and self._fixture.trainer:
                return f"at cycle {time}, because the trainer left"
            if side not in range(len(self._fixture.sides)):
                continue
            lineup = self._fixture.sides[side]
            gone = sum(its_side == side for its_side, _ in host.deserters.values())
            is_empty = not any(host.players[side * TEAM_SIZE : (side + 1) * TEAM_SIZE])
            has_deserted = is_empty and (host.mode != modes.TIME_OVER or gone >= TEAM_SIZE)
            if not lineup.command or has_deserted or (lineup.is_coached and label.endswith("_Coach")):
                return f"at cycle {time}, because {label} left"
        return None
