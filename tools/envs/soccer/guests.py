"""Users' own players, as team-mates and opponents in an environment. They get what a server would send them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from touchline import grammar
from touchline.clients.player.skilled import SkilledPlayer
from touchline.clients.player.style import Style
from touchline.clients.sdk import AgentError, Briefing, RecordPlayer
from touchline.clients.sdk.sights import typed_fullstate
from touchline.protocol import native
from touchline.protocol.commands import COMMANDS, Commands
from touchline.protocol.frames import FRAME
from touchline.protocol.names import COACH_NAMES
from touchline.protocol.parameters import parameter_record
from touchline.protocol.percepts import PERCEPT, Percept
from touchline.protocol.pitch import SIDE_LETTERS, TEAM_SIZE
from touchline.protocol.records import Array, Records, by_key, new_records
from touchline.server.shared.config import Settings
from touchline.server.shared.seeds import derived_seed
from touchline.server.soccer.player_types import draw_types
from touchline.server.soccer.serving.kernels import capture
from touchline.server.soccer.state import Match
from touchline.tools.envs.bound_kernels import call
from touchline.tools.envs.episode_requests import START, STEP
from touchline.tools.envs.soccer.episode_plan import SIDES
from touchline.tools.envs.soccer.policy_player import PolicyPlayer
from touchline.tools.envs.soccer.setup import player_name
from touchline.tools.matches.lineup import LineupError, agent_class, class_name

_BELIEFS = ("stream", "mode", "me", "ball", "players")  # A SkilledPlayer is given these parts of its first mind.


class Guests:
    """The users' players in all the episodes of a batch. Each episode has new instances."""

    def __init__(
        self,
        named: Mapping[int, Any],
        count: int,
        settings: Settings,
        styles: Sequence[Style],
        advice: Sequence[Sequence[grammar.Message]],
    ) -> None:
        try:
            self.classes = {index: agent_class(each, RecordPlayer) for index, each in named.items()}
        except AgentError as error:
            raise LineupError(str(error)) from None
        self.percepts: Any = new_records(PERCEPT, count * len(named)).reshape(count, len(named))
        self.commands: Any = new_records(COMMANDS, count * len(named)).reshape(count, len(named))
        self._players: dict[int, list[tuple[RecordPlayer, Records[Percept], Records[Commands]]]] = {}
        if not named:
            return
        for index, player in self.classes.items():
            if issubclass(player, PolicyPlayer) and player.team_with(index % TEAM_SIZE + 1, index // TEAM_SIZE) is None:
                raise LineupError(f"{class_name(player)} has no policy for {player_name(index)}: see its `learners`")
        self._settings, self._styles = settings, styles
        self._advice = [list(map(grammar.to_text, messages)) for messages in advice]
        self._types = tuple(draw_types(settings.values))
        self._params = parameter_record(settings.values, self._types)
        self._frames = new_records(FRAME, 1)

    def has_mind(self, index: int) -> bool:
        """Return whether this player is a user's, and keeps the bundled player's world model."""
        player = self.classes.get(index, RecordPlayer)
        return player.has_mind() if issubclass(player, PolicyPlayer) else issubclass(player, SkilledPlayer)

    def join(self, tasks: Array, seeds: Array, mind_at_start: Callable[[int, int], Array]) -> None:
        """Make and brief the players of the episodes that have just started."""
        for episode in np.flatnonzero(tasks == START).tolist():
            self._players[episode] = seated = []
            for number, index in enumerate(self.classes):
                player = self._briefed(index, derived_seed(int(seeds[episode]), player_name(index)))
                if isinstance(player, SkilledPlayer):
                    mind = mind_at_start(episode, index)
                    for name in _BELIEFS:
                        player._minds[name] = mind[name]
                seated.append((player, self.percepts[episode, number:][:1], self.commands[episode, number:][:1]))

    def take_turns(self, tasks: Array, matches: Records[Match]) -> None:
        """Let the players answer their percepts in each episode that is about to be stepped."""
        playing = by_key(matches)["players"]["playing"].tolist()
        for episode in np.flatnonzero(tasks == STEP).tolist():
            for index, (player, percepts, commands) in zip(self.classes, self._players[episode], strict=True):
                if not playing[episode][index]:
                    continue
                try:
                    self._take_turn(player, percepts, commands, matches[episode:])
                except Exception as error:
                    error.add_note(f"This was {player_name(index)}, in cycle {percepts['time'][0]} of its episode.")
                    raise

    def _briefed(self, index: int, seed: int) -> RecordPlayer:
        (side, place), modules = divmod(index, TEAM_SIZE), self._settings.modules
        player: RecordPlayer = self.classes[index]()
        server = modules["server"] | {"synch_mode": True}
        if isinstance(player, SkilledPlayer):
            player.team_style = self._styles[side]
        if isinstance(player, PolicyPlayer) and player.observation == "state":  # An environment has the truth to give.
            server[f"fullstate_{SIDE_LETTERS[side]}"] = True
        terms = server, modules["player"], self._types, self._params
        player.brief(Briefing(SIDES[side], side, place + 1, *terms, seed, place == 0))
        for text in self._advice[side]:
            player.hear(0, COACH_NAMES[side], text)
        return player

    def _take_turn(
        self, player: RecordPlayer, percepts: Records[Percept], commands: Records[Commands], matches: Records[Match]
    ) -> None:
        if player.briefing.server[f"fullstate_{player.briefing.side_letter}"]:
            call(capture, matches, self._frames)
            player.see_fullstate(typed_fullstate(native.frame_fields(by_key(self._frames)[0])))
        if isinstance(player, SkilledPlayer):
            player.respond(percepts, commands)
        else:
            listed = by_key(commands)[0]
            listed["count"] = listed["text_length"] = 0
            player.respond(percepts, commands)
            native.read_commands(native.command_rows(listed), commands)  # This checks them, as a server would.
        player.reflect()
