"""The bundled player, with a record of its timing."""

import os
import time
from pathlib import Path

from touchline.clients.player.agent import BundledPlayer, warm_up
from touchline.clients.player.style import load_style
from touchline.clients.sdk import Briefing
from touchline.protocol.commands import Commands
from touchline.protocol.percepts import Percept
from touchline.protocol.records import Records

TURNS = "turns"  # A TimedPlayer's file has this suffix.

warm_up()  # This runs on import, so that a team's processes are forked with the kernels loaded, as for a bundled style.


class TimedPlayer(BundledPlayer):
    """A bundled player that writes down when each of its turns ended."""

    def __init__(self) -> None:
        super().__init__(load_style("balanced"))

    def start(self, briefing: Briefing) -> None:
        super().start(briefing)
        self._turns = os.open(Path(f"{briefing.side}-{briefing.shirt}.{TURNS}"), os.O_WRONLY | os.O_CREAT | os.O_TRUNC)

    def respond(self, percepts: Records[Percept], commands: Records[Commands]) -> None:
        super().respond(percepts, commands)
        os.write(self._turns, b"%f\n" % time.time())
