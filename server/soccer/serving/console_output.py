"""The lines that rcssserver prints on standard output, which batch testers read to score a match and to trust it."""

import contextlib
import os
from collections import Counter
from collections.abc import Hashable

from touchline.protocol import modes
from touchline.protocol.text.monitor_messages import JSON
from touchline.server.soccer.serving import results
from touchline.server.soccer.serving.sessions.base import Session, SessionHost

# Clients that keep joining and leaving must not fill a pipe that nobody reads, because that would stop the server.
MOST_LINES_OF_A_KIND = 200

_STANDARD_OUTPUT = 1
_KICK_OFFS = {modes.NUMBERS["kick_off_l"]: "Kick_off_left", modes.NUMBERS["kick_off_r"]: "Kick_off_right"}


class ConsoleOutput:
    def __init__(self, host: SessionHost) -> None:
        self._host, self._mode = host, host.mode
        self._auto_mode = host.settings.server["auto_mode"]
        self._lines: Counter[str] = Counter()
        host.barrier.on_left_behind = self._note_silence
        if self._auto_mode:
            _print("Waiting for players to connect")

    def note_joining(self, session: Session, returning: bool) -> None:
        new, player = f"A new (v{session.version})", f"player ({session.team} {session.shirt})"
        lines = {
            "player": f"A {player} reconnected." if returning else f"{new} {player} connected.",
            "coach": f"{new} online coach ({session.team}) connected.",
            "trainer": f"{new} offline coach connected",
            "viewer": f"{'A new (json)' if session.version == JSON else new} monitor connected.",
        }
        self._print_some(session.role, lines[session.role])

    def note_leaving(self, session: Session) -> None:
        coach = f"{session.team} {self._host.coach_names[session.side]}".strip()
        lines = {
            "player": f"A player disconnected : ({session.team} {session.shirt})",
            "coach": f"An online coach disconnected : ({coach})",
            "trainer": "An offline coach disconnected",
            "viewer": "A monitor disconnected",
        }
        self._print_some(session.role, lines[session.role])

    def note_mode(self, mode: int) -> None:
        if self._mode == modes.BEFORE_KICK_OFF and self._host.time == 0:
            for client in self._host.barrier.left_behind:
                self._note_silence(client)
        if mode == modes.TIME_OVER and self._auto_mode:
            self._print_some("end", "Waiting after end of match")
        elif mode in _KICK_OFFS and self._mode == modes.BEFORE_KICK_OFF:
            self._print_some("kick-off", _KICK_OFFS[mode])
        self._mode = mode

    def close(self) -> None:
        # Testers trust a match only if players and a coach disconnect after its end, and not every team says (bye).
        for session in self._host.team_members():
            self.note_leaving(session)
        _print(f"\n{'Game Over' if self._host.finished else 'Quit Server'}. Exiting...\n")
        _print(results.as_printed(self._host))

    def _note_silence(self, client: Hashable) -> None:
        """Report a client that has stopped answering as disconnected.

        rcssserver would shut down here, and this line makes a batch tester distrust the match just as that would.
        """
        if isinstance(client, Session) and self._host.started:
            self.note_leaving(client)

    def _print_some(self, kind: str, line: str) -> None:
        self._lines[kind] += 1
        if self._lines[kind] <= MOST_LINES_OF_A_KIND:
            _print(line)


def _print(text: str) -> None:
    """Print a line at once, because the teams write to the same file. The match goes on if nobody reads it."""
    with contextlib.suppress(OSError):
        os.write(_STANDARD_OUTPUT, f"{text}\n".encode())
