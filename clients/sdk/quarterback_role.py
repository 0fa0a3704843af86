"""Speaks the quarterback's side of the native protocol."""

from typing import Any

from touchline.clients.sdk.commands import Choice
from touchline.clients.sdk.quarterback import Decision, FootballBriefing, Quarterback, as_decision
from touchline.clients.sdk.role import Role
from touchline.protocol.football import wire
from touchline.protocol.football.game import read_situation
from touchline.protocol.football.terms import QB, Observation, PlayResult
from touchline.protocol.native import Message


class QuarterbackRole(Role[Observation, int | Decision]):
    """Plays the quarterback's part in the protocol. Pass this class to `connect` for a loop of your own."""

    name = "quarterback"
    game = "football"
    briefing: FootballBriefing

    def __init__(self, agent: Quarterback | None = None, *, seed: int = 0) -> None:
        super().__init__(seed=seed)
        self._agent = agent
        self._moment = (0, 0)

    def act(self) -> list[Message]:
        if self._agent is None or not self.can_observe:
            return self._ending()
        observation = self.observe()
        if observation["carrier"] == QB:
            return self._acting(self._agent.act(observation))
        self._agent.watch(observation)
        return self._ending()

    def observe(self) -> Observation:
        fields = self._take_fields()
        self._moment = fields["play"], fields["step"]
        return wire.read_observation(fields)

    def answer(self, choice: Choice[int | Decision]) -> list[Message]:
        return self._ending() if choice is None else self._acting(choice)

    def _acting(self, choice: object) -> list[Message]:
        return [wire.act_message(*self._moment, as_decision(choice)), *self._ending()]

    def farewell(self) -> list[Message]:
        return [("bye",)]

    def _brief(self, welcome: dict[str, Any]) -> None:
        self.briefing = FootballBriefing(welcome["offences"], welcome["defence_count"], welcome["noise"], self.seed)
        self._synchronous = welcome["synch_mode"]
        if self._agent is not None:
            self._agent.brief(self.briefing)

    def _greeting(self) -> list[Message]:
        return []

    def _note(self, message: Message) -> None:
        if message[0] == "observation":
            self._fields = message[1]
        elif message[0] == "result":
            self._fields = None
            if self._agent is not None:
                self._agent.finish(PlayResult(**message[1]))
        elif message[0] == "situation" and self._agent is not None:
            self._agent.situation = read_situation(message[1])
        elif message[0] == "end":
            self._over = True

    def __str__(self) -> str:
        return "the quarterback"
