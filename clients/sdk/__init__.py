"""Write a player, a coach, a trainer or a quarterback. Soccer agents run on this server or on rcssserver.

Extend `Player`, `Coach`, `Trainer`, `Quarterback` or `FootballCoach`, and pass an instance to `run`. The manual is
docs/sdk.md. Distances in soccer are in metres, and angles are in degrees, clockwise.
"""

from touchline.clients.sdk.agents import Agent, Coach, Player, RecordPlayer, Trainer
from touchline.clients.sdk.blocking import Connection, connect, run
from touchline.clients.sdk.briefing import Briefing
from touchline.clients.sdk.commands import (
    AttendTo,
    Catch,
    ChangeFocus,
    ChangeView,
    Choice,
    Command,
    Dash,
    DashLegs,
    Ear,
    GaussianSee,
    Kick,
    Move,
    PointTo,
    Say,
    StopAttending,
    StopPointing,
    Tackle,
    Turn,
    TurnNeck,
)
from touchline.clients.sdk.errors import AgentError, CommandError, Complaint, JoinError, LoadError, ServerWarning
from touchline.clients.sdk.football_coach import FootballCoach, GameBriefing
from touchline.clients.sdk.football_coach_role import FootballCoachRole
from touchline.clients.sdk.joining import JoinOptions, WireName
from touchline.clients.sdk.loading import load_agent
from touchline.clients.sdk.quarterback import Decision, FootballBriefing, Quarterback
from touchline.clients.sdk.quarterback_role import QuarterbackRole
from touchline.clients.sdk.role import Role
from touchline.clients.sdk.roles import CoachRole, PlayerRole, TrainerRole, role_for
from touchline.clients.sdk.senses import Body, CoachMessage, Counts, Heard, Percept, Seen, SeenPlayer
from touchline.clients.sdk.sights import BallState, FullState, PlayerState, Sight, Speech
from touchline.clients.sdk.staff_commands import (
    Advise,
    Announce,
    ChangeMode,
    CheckBall,
    CoachCommand,
    KickOff,
    MoveBall,
    MovePlayer,
    Recover,
    Substitute,
    TrainerCommand,
)
from touchline.clients.sdk.under_trio import AsyncConnection, connect_async, run_async
from touchline.protocol.football.calls import KickCall
from touchline.protocol.football.coach_wire import SeenDown
from touchline.protocol.football.game import Situation
from touchline.protocol.football.terms import Action, PlayResult
from touchline.protocol.pitch import LEFT, RIGHT

__all__ = [
    "LEFT",
    "RIGHT",
    "Action",
    "Advise",
    "Agent",
    "AgentError",
    "Announce",
    "AsyncConnection",
    "AttendTo",
    "BallState",
    "Body",
    "Briefing",
    "Catch",
    "ChangeFocus",
    "ChangeMode",
    "ChangeView",
    "CheckBall",
    "Choice",
    "Coach",
    "CoachCommand",
    "CoachMessage",
    "CoachRole",
    "Command",
    "CommandError",
    "Complaint",
    "Connection",
    "Counts",
    "Dash",
    "DashLegs",
    "Decision",
    "Ear",
    "FootballBriefing",
    "FootballCoach",
    "FootballCoachRole",
    "FullState",
    "GameBriefing",
    "GaussianSee",
    "Heard",
    "JoinError",
    "JoinOptions",
    "Kick",
    "KickCall",
    "KickOff",
    "LoadError",
    "Move",
    "MoveBall",
    "MovePlayer",
    "Percept",
    "PlayResult",
    "Player",
    "PlayerRole",
    "PlayerState",
    "PointTo",
    "Quarterback",
    "QuarterbackRole",
    "RecordPlayer",
    "Recover",
    "Role",
    "Say",
    "Seen",
    "SeenDown",
    "SeenPlayer",
    "ServerWarning",
    "Sight",
    "Situation",
    "Speech",
    "StopAttending",
    "StopPointing",
    "Substitute",
    "Tackle",
    "Trainer",
    "TrainerCommand",
    "TrainerRole",
    "Turn",
    "TurnNeck",
    "WireName",
    "connect",
    "connect_async",
    "load_agent",
    "role_for",
    "run",
    "run_async",
]
