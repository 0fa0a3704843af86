"""Decides who may join, and tells them what they need to know. A refused client changes nothing."""

import time
from collections.abc import Sequence

import structlog

from touchline.protocol import modes
from touchline.protocol.parameters import LATEST_VERSION
from touchline.protocol.percepts import RED
from touchline.protocol.pitch import TEAM_SIZE
from touchline.protocol.text import monitor_messages
from touchline.protocol.text.parameter_messages import FIRST_TOLD_VERSION
from touchline.server.shared.session import Refusal
from touchline.server.soccer import roster
from touchline.server.soccer.serving.host import Host
from touchline.server.soccer.serving.sessions.base import Link, Session
from touchline.server.soccer.serving.sessions.coach import CoachSession
from touchline.server.soccer.serving.sessions.monitor import MonitorSession
from touchline.server.soccer.serving.sessions.player import PlayerSession
from touchline.server.soccer.serving.sessions.trainer import TrainerSession

MAX_MONITORS = 64
SILENCE_SECONDS = 2.0  # After a player has been silent this long, a client at the same address may take its shirt back.
OLDEST_COACH_VERSION = 5

log = structlog.get_logger()


def admit_player(
    host: Host, link: Link, team: str, version: int, goalie: bool, shirt: int | None = None
) -> PlayerSession:
    """Give a new player a shirt, or raise Refusal. The first team to join plays on the left."""
    if team in (host.settings.server["fixed_teamname_l"], host.settings.server["fixed_teamname_r"]):
        raise Refusal("conflict_with_fixed_teamname")
    if team not in host.teams and all(host.teams):
        raise Refusal("no_more_team", f"the teams are {' and '.join(host.teams)}")
    host.applicants[team] += 1
    side = host.teams.index(team if team in host.teams else "")
    mates = host.match.players[side * TEAM_SIZE : (side + 1) * TEAM_SIZE]
    free = [int(mate.shirt) for mate in mates if not mate.joined and shirt in (None, mate.shirt)]
    faults = {
        f"versions go from 1 to {LATEST_VERSION}": not 1 <= version <= LATEST_VERSION,
        "the team is full" if shirt is None else f"shirt {shirt} is not free": not free,
        "the team has a goalie": goalie and mates["goalie"].any(),
    }
    if fault := next((fault for fault, found in faults.items() if found), None):
        raise Refusal("no_more_player_or_goalie_or_illegal_client_version", fault)
    host.name_team(side, team)
    index = side * TEAM_SIZE + free[0] - 1
    host.home_addresses[index] = link.address
    session = _bring_on(host, link, index, version, goalie, returning=False)
    if session.sees_in_step:
        link.send(("ok", "synch_see"))
    return session


def readmit_player(host: Host, link: Link, team: str, shirt: int) -> PlayerSession:
    if host.mode == modes.PLAY_ON:
        raise Refusal("cannot_reconnect_while_playon")
    index = host.teams.index(team) * TEAM_SIZE + shirt - 1 if team in host.teams and 1 <= shirt <= TEAM_SIZE else None
    if index is None or not host.match.players[index].joined:
        raise Refusal("no_such_team_or_player")
    player, holder = host.match.players[index], host.players[index]
    if player.card == RED:
        raise Refusal("red_carded_player")
    if link.address != host.home_addresses[index]:
        raise Refusal("no_such_team_or_player", "only the host that a player joined from may take its shirt back")
    if holder and time.monotonic() - holder.link.last_heard < SILENCE_SECONDS:
        raise Refusal("no_such_team_or_player", "that player is still connected")
    if holder:
        holder.leave()
    return _bring_on(host, link, index, int(player.version), bool(player.goalie), returning=True)


def admit_coach(host: Host, link: Link, team: str, version: int, name: str = "") -> CoachSession:
    if version < OLDEST_COACH_VERSION:
        raise Refusal("illegal_client_version")
    if not team or team not in host.teams:
        raise Refusal("no_such_team", "a coach joins after one of its players")
    side = host.teams.index(team)
    if host.coaches[side]:
        raise Refusal("already_have_coach")
    _check_version(version, range(LATEST_VERSION + 1))
    session = host.coaches[side] = CoachSession(host, link, version, side)
    host.coach_names[side] = name
    _welcome(host, session, returning=False)
    for player in filter(None, host.players):
        if player.side == side:
            session.note_clang_versions(player)
    if host.coach_message:
        link.send(("include", len(host.coach_message), host.coach_message))
    return session


def admit_trainer(host: Host, link: Link, version: int) -> TrainerSession:
    check_trainer_may_join(host)
    _check_version(version, range(1, LATEST_VERSION + 1))
    session = host.trainer = TrainerSession(host, link, version, "Coach")
    _welcome(host, session, returning=False)
    return session


def check_trainer_may_join(host: Host) -> None:
    if not host.trainer_allowed:
        detail = "a trainer needs server::coach=true or server::coach_w_referee=true"
        raise Refusal("connected_offline_coach_without_coach_mode", detail)
    if host.trainer:
        raise Refusal("already_have_offline_coach")


def admit_monitor(host: Host, link: Link, version: int) -> MonitorSession:
    limit = host.settings.server["max_monitors"]
    if len(host.monitors) >= (limit if limit > 0 else MAX_MONITORS):
        raise Refusal("no_more_monitor")
    _check_version(version, monitor_messages.VERSIONS)
    session = MonitorSession(host, link, version)
    host.monitors.append(session)
    _welcome(host, session, returning=False)
    return session


def _check_version(version: int, known: Sequence[int]) -> None:
    if version not in known:
        raise Refusal("illegal_client_version", f"version {version} is not supported")


def _bring_on(host: Host, link: Link, index: int, version: int, goalie: bool, returning: bool) -> PlayerSession:
    roster.join(host.match, index, version, goalie)
    session = host.players[index] = PlayerSession(host, link, index)
    _welcome(host, session, returning)
    return session


def _welcome(host: Host, session: Session, returning: bool) -> None:
    host.regroup()
    session.link.welcome(session, returning)
    if session.team and session.version >= FIRST_TOLD_VERSION:
        for index, player_type in enumerate(host.match["players"]["type"]):
            if player_type:
                session.link.send(host.substitution_notice(index, session.side))
    if host.console:
        host.console.note_joining(session, returning)
    log.debug("joined", client=session.label, version=session.version)
