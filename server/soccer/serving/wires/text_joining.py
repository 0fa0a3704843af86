"""Reads the first datagram of a client on the text wire, at each of the three ports, and admits the client."""

import re
from collections.abc import Callable

from touchline.protocol.names import TEAM_NAME
from touchline.server.shared.session import BAD_FORM, Refusal
from touchline.server.soccer.serving import admission
from touchline.server.soccer.serving.host import Host
from touchline.server.soccer.serving.sessions.base import Session
from touchline.server.soccer.serving.wires.text_links import MonitorLink, PlayerLink, StaffLink, TextLink

# Such a function makes a link of the given class to the client that is joining.
Connect = Callable[[type[TextLink]], TextLink]

_OLDEST_PLAYER, _OLDEST_MONITOR = 3, 1  # These versions are assumed for a client that gives none.
_VERSION = r"\(version\s+([-+]?\d{1,9})(?:\.\d*)?\s*\)"
_DISPINIT = re.compile(r"\(dispinit\)|\s*\(\s*dispinit\s+version\s*([-+]?\d{1,9})")
_PLAYER_OPTION = re.compile(rf"(?:{_VERSION}|\(goalie\))(?=[\s()])\s*")
_RECONNECT = re.compile(r"\(reconnect\s+(\S+)\s+([-+]?\d{1,9})")
_COACH = re.compile(rf"\(init\s*({TEAM_NAME.pattern})\s*([+-_a-z]{{0,127}})(.?)", re.DOTALL)


def at_player_port(host: Host, text: str, connect: Connect) -> Session:
    if found := _DISPINIT.match(text):
        return admission.admit_monitor(host, connect(MonitorLink), int(found[1] or _OLDEST_MONITOR))
    if text.startswith("(init "):
        team, version, goalie = _read_player_init(text.removeprefix("(init ").lstrip())
        return admission.admit_player(host, connect(PlayerLink), team, version, goalie)
    if not text.startswith("(reconnect "):
        raise Refusal("unknown_command", "expected init, reconnect or dispinit")
    if not (found := _RECONNECT.match(text)):
        raise Refusal(BAD_FORM, "expected (reconnect TEAM SHIRT)")
    return admission.readmit_player(host, connect(PlayerLink), found[1], int(found[2]))


def at_trainer_port(host: Host, text: str, connect: Connect) -> Session:
    admission.check_trainer_may_join(host)
    if not re.match(r"\s*\(\s*init\b", text):
        raise Refusal(BAD_FORM, "a trainer starts with (init (version 19))")
    found = re.search(_VERSION, text)
    return admission.admit_trainer(host, connect(StaffLink), int(found[1]) if found else _OLDEST_PLAYER)


def at_coach_port(host: Host, text: str, connect: Connect) -> Session:
    if not (found := _COACH.match(text)):
        raise Refusal(BAD_FORM, "a coach starts with (init TEAM [NAME] (version 19))")
    if found[3].strip() not in ("", "(", ")"):
        raise Refusal("illegal_coachname_or_too_long_coachname" if found[2] else BAD_FORM)
    version = re.search(_VERSION, text)
    if "(version" in text and not version:
        raise Refusal(BAD_FORM, "a version is a number")
    chosen = int(version[1]) if version else admission.OLDEST_COACH_VERSION
    return admission.admit_coach(host, connect(StaffLink), found[1], chosen, found[2])


def _read_player_init(text: str) -> tuple[str, int, bool]:
    if not (name := TEAM_NAME.match(text)):
        raise Refusal("illegal_teamname")
    rest = text[name.end() :]
    if not re.match(r"[\s()]", rest):
        raise Refusal("illegal_teamname_or_too_long_teamname")
    version, goalie, at = _OLDEST_PLAYER, False, rest.find("(")
    while 0 <= at < len(rest) and rest[at] != ")":
        if not (option := _PLAYER_OPTION.match(rest, at)):
            raise Refusal(BAD_FORM, "expected (init TEAM [(version 19)] [(goalie)])")
        version, goalie, at = int(option[1] or version), goalie or not option[1], option.end()
    return name[0], version, goalie
