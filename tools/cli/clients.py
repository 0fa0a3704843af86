"""`touchline team`, `player`, `coach` and `trainer`: clients in the foreground, for this server or rcssserver."""

import contextlib
import datetime
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import Parameter

from touchline.protocol.addresses import LOOPBACK, USUAL_PORT
from touchline.tools.cli.shared.arguments import by_shirt
from touchline.tools.cli.shared.console import Failure, choose_seed, failing_on
from touchline.tools.cli.shared.log_input import learn_from_logs
from touchline.tools.runtime.diagnostics import set_up_log

if TYPE_CHECKING:
    from touchline.clients.sdk import Agent, JoinOptions
    from touchline.protocol.logs.trace_format import TraceWriter
    from touchline.tools.matches.lineup import Lineup


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Joining:
    host: str = LOOPBACK
    """The server's address."""
    port: int = USUAL_PORT
    """The server's server::port, whatever the role. On UDP, the trainer and the coach use the next two ports."""
    wire: Literal["auto", "native", "udp"] = "auto"
    """native is the msgpack wire, and udp is rcssserver's. auto takes native if the server has it."""
    seed: int | None = None
    """Fixes the agents' own random choices."""

    def options(self) -> "JoinOptions":
        return {"host": self.host, "port": self.port, "wire": self.wire, "seed": choose_seed(self.seed)}


_DEFAULT = Joining()


def team(
    style: str | None = None,
    *,
    name: str | None = None,
    advice: Path | None = None,
    player: list[str] | None = None,
    coach: str | None = None,
    techniques: str | None = None,
    no_coach: bool = False,
    trace: list[str] | None = None,
    out: Path | None = None,
    join_trace: Annotated[Path | None, Parameter(show=False)] = None,
    joining: Joining = _DEFAULT,
) -> None:
    """Run a whole team: eleven players and a coach, each a process.

    Parameters
    ----------
    style
        A bundled style, a team file, or a player class as module:Class. The default is the strongest style.
    name
        The team's name. The default is the style's.
    advice
        A file of CLang for the coach to send.
    player
        SHIRT=module:Class puts a player of your own in the team. Repeat it for more.
    coach
        A coach of your own, as module:Class.
    techniques
        What the coach applies during the match: any of P (places), F (formation), S (set plays), R (passing rules)
        and M (marking).
    no_coach
        Run only the players, so that a coach can join separately.
    trace
        Record why these players did what they did: shirts with commas between them, or all.
    out
        The folder for the trace. The default is the current one.
    join_trace
        The trace that `touchline match` has begun, for these players to append to.
    """
    from touchline.tools.matches.fixture import MatchError
    from touchline.tools.matches.team_processes import run_team

    if no_coach and (coach or advice or techniques):
        raise Failure("--no-coach cannot go with --coach, --advice or --techniques")
    side = _lineup(style, name=name, players=by_shirt(player), coach=coach, advice=advice, techniques=techniques)
    if side.coach_command:
        raise Failure("--coach takes a module:Class; for an outside coach, give --no-coach and start it yourself")
    shirts = _traced(trace, side, out)
    _compile(side)
    with failing_on(MatchError), _own_trace(bool(shirts) and not join_trace, side, out) as writer:
        path = writer.path if writer else join_trace
        run_team(side, coached=not no_coach, traces=dict.fromkeys(shirts, path) if path else {}, **joining.options())


def player(
    style: str | None = None,
    *,
    name: str | None = None,
    goalie: bool = False,
    shirt: int | None = None,
    reconnect: bool = False,
    trace: bool = False,
    out: Path | None = None,
    joining: Joining = _DEFAULT,
) -> None:
    """Run one player.

    Parameters
    ----------
    style
        A bundled style, a team file, or a player class as module:Class. The default is the strongest style.
    name
        The team's name. The default is the style's.
    goalie
        Join as the goalie. A bundled team keeps goal with shirt 1.
    shirt
        The shirt to ask for. The UDP wire gives them out in order.
    reconnect
        Take back --shirt after leaving.
    trace
        Record why the player did what it did.
    out
        The folder for the trace. The default is the current one.
    """
    side = _lineup(style, name=name)
    _traced(["all"] if trace else None, side, out)
    _compile(side)
    side.warm_up()
    with _own_trace(trace, side, out) as writer:
        _run(
            partial(side.make_player, 1, writer),
            side.name,
            joining.options() | {"goalie": goalie, "shirt": shirt, "reconnect": reconnect},
        )


def coach(
    style: str | None = None,
    *,
    name: str | None = None,
    advice: Path | None = None,
    techniques: str | None = None,
    logs: Annotated[list[Path] | None, Parameter(consume_multiple=True)] = None,
    imitate: str | None = None,
    against: str | None = None,
    joining: Joining = _DEFAULT,
) -> None:
    """Run a team's coach. One of its players must join first.

    Without --advice or --logs, it learns from the match as it goes, and teaches a team that is being outplayed.

    Parameters
    ----------
    style
        A coach class as module:Class, or a style or team file whose player types the coach is to choose.
    name
        The team's name. The default is the style's.
    advice
        A file of CLang to send, split and paced to fit the channel.
    techniques
        Any of P (places that follow the ball), F (formation), S (set plays), R (passing rules) and M (marking). The
        default is P, or none with --advice. FSRM is the paper's coach.
    logs
        Game logs, or folders of them, to learn all but S from instead of from the match.
    imitate
        The team in the logs whose places and passes to copy.
    against
        The opponent's name in the logs.
    """
    from touchline.clients.coach.techniques import DEFAULT_TECHNIQUES
    from touchline.tools.matches.lineup import is_class_name

    own = bool(style and is_class_name(style))
    if own and not name:
        raise Failure("say which team to coach, with --name")
    if (imitate or against) and not logs:
        raise Failure("--imitate and --against name teams in logs; give those with --logs")
    if logs or not (own or advice):
        techniques = techniques or DEFAULT_TECHNIQUES
    side = _lineup(
        None if own else style, name=name, coach=style if own else None, advice=advice, techniques=techniques
    )
    if logs:
        side = _prepared_from_logs(side, logs, imitate, against)
    _run((side if style and not own else replace(side, style=None)).make_coach, side.name, joining.options())


def trainer(agent: str, *, joining: Joining = _DEFAULT) -> None:
    """Run a trainer. The server needs server::coach=true or server::coach_w_referee=true.

    Parameters
    ----------
    agent
        A trainer class, as module:Class.
    """
    from touchline.clients.sdk import AgentError, Trainer, load_agent

    with failing_on(AgentError):
        trainer_class = load_agent(agent, Trainer)
    _run(trainer_class, "", joining.options())


def _prepared_from_logs(side: "Lineup", logs: Sequence[Path], imitate: str | None, against: str | None) -> "Lineup":
    """Return the side with advice learned from these logs. Set plays are still planned during the match."""
    from touchline.clients.coach.phrases import as_messages
    from touchline.clients.coach.techniques import split_techniques

    learned, live = split_techniques(side.techniques)
    _, lesson = learn_from_logs(logs, imitate, against, 0, learned)
    return replace(side, advice=(*as_messages(lesson.sections(learned)), *side.advice), techniques=live)


def _lineup(style: str | None, **changes: Any) -> "Lineup":
    from touchline.clients.player.style import style_names
    from touchline.tools.matches.lineup import LineupError, lineup

    set_up_log("warning")
    with failing_on(LineupError):
        side = lineup(style or style_names()[0])
        if side.command:
            raise Failure(f"{style!r} is not a style, a .toml team file or a module:Class")
        return lineup(side, **changes)


def _traced(players: list[str] | None, side: "Lineup", out: Path | None) -> frozenset[int]:
    from touchline.tools.matches.lineup import LineupError
    from touchline.tools.matches.tracing import traced_shirts, warm_up_tracing

    if out and not players:
        raise Failure("--out is the folder for a trace, so it goes with --trace")
    with failing_on(LineupError):
        (shirts,) = traced_shirts(players, [side])
    if shirts:
        warm_up_tracing()
    return shirts


@contextlib.contextmanager
def _own_trace(is_wanted: bool, side: "Lineup", out: Path | None) -> Iterator["TraceWriter | None"]:
    """Keep a trace for players whose server is another program. It is named after the time and the team."""
    if not is_wanted:
        yield None
        return
    from touchline.server.shared.config import ConfigError
    from touchline.server.shared.log_files import file_name_part
    from touchline.tools.matches.tracing import TraceFile

    with failing_on(ConfigError):
        name = f"{datetime.datetime.now():%Y%m%d%H%M%S}-{file_name_part(side.name)}"
        file = TraceFile(out or Path(), name, is_shared=True)
    path, is_finished = file.log.path, False
    empty_size = path.stat().st_size
    try:
        yield file.writer
        is_finished = True
    finally:
        is_empty = path.stat().st_size == empty_size
        file.close(is_finished=is_finished)
        if is_empty:  # Nobody could join.
            path.unlink()
        else:
            print(f"The trace is in {path}", file=sys.stderr)
    if file.log.failure:
        raise Failure(f"cannot write {path}: {file.log.failure.strerror}")


def _compile(side: "Lineup") -> None:
    side.warm_up_skills()
    if side.has_bundled_players:
        from touchline.tools.matches.compiling import compile_for_the_clock

        compile_for_the_clock(server=False, players=True)


def _run(make: Callable[[], "Agent"], team_name: str, options: "JoinOptions") -> None:
    from touchline.clients import sdk
    from touchline.tools.user_code.isolation import seed_global_generators

    seed_global_generators(options["seed"])
    with failing_on(sdk.JoinError):
        sdk.run(make(), team_name, **options)
