"""Speaks a football coach's side of the native protocol."""

from typing import Any

from touchline.clients.sdk.commands import Choice
from touchline.clients.sdk.errors import CommandError
from touchline.clients.sdk.football_coach import FootballCoach, GameBriefing
from touchline.clients.sdk.role import Role
from touchline.protocol.football import coach_wire
from touchline.protocol.football.calls import KickCall
from touchline.protocol.football.game import Situation, read_situation
from touchline.protocol.native import Message


class FootballCoachRole(Role[Situation, int | str | KickCall]):
    """Plays a football coach's part in the protocol. Pass this class to `connect` for a loop of your own."""

    name = "football_coach"
    game = "football"
    briefing: GameBriefing
    _situation: Situation

    def __init__(self, agent: FootballCoach | None = None, *, seed: int = 0) -> None:
        super().__init__(seed=seed)
        self._agent = agent

    def act(self) -> list[Message]:
        if self._agent is None or not self.can_observe:
            return self._ending()
        situation = self.observe()
        call = self._agent.call_offence if situation.side == self.briefing.side else self._agent.call_defence
        return self._calling(call(situation))

    def observe(self) -> Situation:
        self._situation = read_situation(self._take_fields())
        return self._situation

    def answer(self, choice: Choice[int | str | KickCall]) -> list[Message]:
        return self._ending() if choice is None else self._calling(choice)

    def farewell(self) -> list[Message]:
        return [("bye",)]

    def _calling(self, choice: object) -> list[Message]:
        briefing, situation = self.briefing, self._situation
        try:
            call = coach_wire.checked_call(
                choice, situation.side == briefing.side, briefing.offences, briefing.defences
            )
        except ValueError as error:
            raise CommandError(str(error)) from None
        return [coach_wire.call_message(situation, call), *self._ending()]

    def _brief(self, welcome: dict[str, Any]) -> None:
        told = {key: welcome[key] for key in ("side", "offences", "defences", "half_seconds", "noise")}
        self.briefing, self._synchronous = GameBriefing(**told, seed=self.seed), welcome["synch_mode"]
        if self._agent is not None:
            self._agent.brief(self.briefing)

    def _greeting(self) -> list[Message]:
        return []

    def _note(self, message: Message) -> None:
        if message[0] == "situation":
            self._fields = message[1]
        elif message[0] == "down":
            self._fields = None
            if self._agent is not None:
                self._agent.review(coach_wire.read_seen_down(message[1]))
        elif message[0] == "end":
            self._over = True

    def __str__(self) -> str:
        return "the football coach"
