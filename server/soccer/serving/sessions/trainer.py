"""The trainer's session, and the commands that it shares with monitors."""

from collections.abc import Callable
from typing import Any, ClassVar

from touchline.protocol import modes
from touchline.protocol.names import TRAINER_NAME
from touchline.protocol.pitch import TEAM_SIZE
from touchline.server.shared.session import BAD_FORM, Refusal, warning
from touchline.server.soccer import body_commands, halves, interventions, stamina
from touchline.server.soccer.serving.sessions.base import Session, Speech, number, switch, whole_number
from touchline.server.soccer.serving.sessions.staff import StaffSession
from touchline.server.soccer.whistle import change_mode

_BAD_OBJECT = "illegal_object_form"


def changes_the_scene(command: Callable[..., None]) -> Callable[..., None]:
    """Make a command wait until the commands that players have already sent have acted on the scene that they saw."""

    def after_the_players(session: Session, *words: Any) -> None:
        body_commands.carry_out(session.host.match, False)
        session.host.announce()
        command(session, *words)

    return after_the_players


@changes_the_scene
def _start(session: Session, *_: Any) -> None:
    halves.kick_off(session.host.match)
    _confirm(session, "start")


@changes_the_scene
def _change_mode(session: Session, name: Any = None, *_: Any) -> None:
    if not isinstance(name, str):
        raise Refusal(BAD_FORM, "expected the name of a play mode")
    if name not in modes.NUMBERS:
        raise Refusal("illegal_mode", f"there is no play mode {name!r:.40}")
    change_mode(session.host.match, modes.NUMBERS[name])
    _confirm(session, "change_mode")


@changes_the_scene
def _move(session: Session, thing: Any = None, *words: Any) -> None:
    host, numbers = session.host, [number(word, _BAD_OBJECT) for word in words[:5]]
    form = "expected (move (ball) X Y [DIRECTION [VX VY]]), or the same with (player TEAM SHIRT [goalie])"
    match thing:
        case ["ball"] | ["player", _, _, *_] if len(numbers) == 4:
            raise Refusal(BAD_FORM, form)
        case ["ball"] if len(numbers) >= 2:
            interventions.move_ball(host.match, numbers[0], numbers[1], _velocity(numbers) or (0.0, 0.0))
        case ["player", team, shirt, *_] if len(numbers) >= 2 and 1 <= whole_number(shirt, _BAD_OBJECT) <= TEAM_SIZE:
            if team and team in host.teams:
                limits = host.settings.server["minmoment"], host.settings.server["maxmoment"]
                body = min(max(numbers[2], limits[0]), limits[1]) if len(numbers) > 2 else None
                index = host.teams.index(team) * TEAM_SIZE + whole_number(shirt) - 1
                interventions.move_player(host.match, index, numbers[0], numbers[1], body, _velocity(numbers))
            else:
                session.report("move ignored", f"there is no team {team!r:.40}")
        case _:
            raise Refusal(_BAD_OBJECT, form)
    _confirm(session, "move")


def _velocity(numbers: list[float]) -> tuple[float, float] | None:
    return (numbers[3], numbers[4]) if len(numbers) == 5 else None


def _recover(session: Session, *_: Any) -> None:
    stamina.refresh_everyone(session.host.match)
    _confirm(session, "recover")


def _change_player_type(session: Session, team: Any = None, shirt: Any = None, kind: Any = None, *_: Any) -> None:
    host, shirt, kind = session.host, whole_number(shirt), whole_number(kind)
    if not team or team not in host.teams:
        raise warning("no_team_found")
    if not 0 <= kind < host.match.params.player_types:
        raise Refusal("out_of_range_player_type")
    index = host.teams.index(team) * TEAM_SIZE + shirt - 1
    if not (1 <= shirt <= TEAM_SIZE and host.match.players[index].joined):
        raise warning("no_such_player")
    host.substitute(index, kind)
    _confirm(session, "change_player_type", team, shirt, kind)


def _confirm(session: Session, *words: Any) -> None:
    session.host.announce()
    session.link.send(("ok", *words))


POWERS: dict[str, Callable[..., None]] = {
    "start": _start,
    "change_mode": _change_mode,
    "move": _move,
    "recover": _recover,
    "change_player_type": _change_player_type,
    "check_ball": StaffSession.check_ball,
}


class TrainerSession(StaffSession):
    role: ClassVar[str] = "trainer"
    listening = False

    def ear(self, state: Any = None, *_: Any) -> None:
        self.listening = switch(state)
        self.link.send(("ok", "ear", state))
        self.host.regroup()

    def say(self, text: Any = None, *_: Any) -> None:
        self.host.say_aloud(Speech(self.host.time, TRAINER_NAME, self.plain_words(text)))
        self.link.send(("ok", "say"))

    commands: ClassVar[dict[str, Callable[..., None]]] = StaffSession.commands | POWERS | {"ear": ear, "say": say}
