"""rcssserver's options and configuration files: `server::name=value`, `include=FILE`, quotes and comments."""

import difflib
import math
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from touchline.protocol.files import UnreadableFile, read_text
from touchline.protocol.names import TEAM_NAME
from touchline.protocol.parameter_records import MAX_PLAYER_TYPES
from touchline.protocol.parameters import DEFAULTS, Value
from touchline.protocol.percepts import MAX_SAY

MAX_FILE_CHARACTERS = 1 << 20
MAX_INCLUDES = 64
MAX_TEXT = 1024  # Text values are kept this short, because all the parameters must fit in one datagram.
LARGEST_NUMBER = 1e9

# Accepted, and told to clients, but with nothing here for them to change.
WITHOUT_EFFECT = """landmark_file log_times profile verbose recv_step sense_body_step send_vi_step synch_micro_sleep
    synch_see_offset"""

# Numbers are at least 0 unless a row here says otherwise.
_RANGES: list[tuple[str, float, float]] = [
    (r"(coach_|olcoach_)?port", 1, 65535),
    (r"ball_decay|player_decay", 1e-6, 1),
    (r".*_probability|(recover|effort)_.*_thr", 0, 1),
    (r".*_log_compression", 0, 9),
    (r"player_types", 1, MAX_PLAYER_TYPES),
    (r"say_msg_size", 0, MAX_SAY),
    (r"(simulator|send|recv|sense_body|send_vi)_step|slow_down_factor|clang_win_size", 1, 1e6),
    (r"freeform_wait_period", 1, 1e6),
    (r"visible_angle", 1, 360),
    (r"minneckang", -360, 360),
    (r"maxneckang", 0, 360),
    (r"(ball|player)_(size|weight|speed_max)|kickable_margin|maxpower|tackle_width|slowness_on_top.*", 1e-6, 1e6),
    (r"min.*|.*_delta_.*|wind_(dir|ang)|random_seed|half_time|stamina_capacity|game_log_version", -math.inf, math.inf),
    (
        r"goalie_max_moves|say_coach_cnt_max|max_monitors|keepaway_start|drop_ball_time|ball_stuck_area|subs_max",
        -math.inf,
        math.inf,
    ),
]
_MOST_WIND_PER_WEIGHT = 1000  # Such a wind adds a tenth to a speed in every cycle.
_LOG_VERSIONS = (4, 5, 6, -1)
_BOOLEANS = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False}
_MODULES = {module.lower(): module for module in DEFAULTS}

_COMMENT = r"#[^\n]*|//[^\n]*|/\*.*?\*/"
_NAME = r"-{0,2}([\w:]+)\s*="
_QUOTED = r""""((?:\\"|[^"])*)"|'((?:\\'|[^'])*)'"""
_GAP = re.compile(rf"(?:\s+|{_COMMENT})*", re.DOTALL)
_IN_FILE = re.compile(rf"""{_NAME}[^\S\n]*(?:{_QUOTED}|([^\s"']\S*))""")
# Arguments are joined by NULs. Scripts leave it to the shell to split them, even within quotes and around "=".
_OPTION = r"-{0,2}(?:\w++::\w++|include)[\s\0]*+="
_WHOLLY_QUOTED = rf"[\s\0]*+(?:{_QUOTED})(?=\s|\0|$)"
_SPLIT_QUOTE = re.compile(rf"(?<![^\s\0]){_OPTION}{_WHOLLY_QUOTED}", re.IGNORECASE)
# The shell has taken the quotes off a bare value with spaces in it, so that one runs up to the next option.
_BARE = rf"(?:\0(?!{_OPTION}))?([^\0]*?)(?=\0|\Z|(?<!\s)\s++{_OPTION})"
_IN_ARGUMENTS = re.compile(rf"-{{0,2}}([\w:]+)[\s\0]*+=(?:{_WHOLLY_QUOTED}|{_BARE})", re.IGNORECASE)


class ConfigError(ValueError):
    """An option or a file that cannot be used."""


@dataclass
class Settings:
    """Every parameter's value, by module and name."""

    modules: dict[str, dict[str, Any]] = field(
        default_factory=lambda: {module: dict(values) for module, values in DEFAULTS.items()}
    )

    @property
    def server(self) -> dict[str, Any]:
        return self.modules["server"]

    @property
    def values(self) -> dict[str, Value]:
        """The server's and the players' parameters in one dictionary. No name is in both."""
        return self.modules["server"] | self.modules["player"]

    def ineffective(self) -> list[str]:
        return [name for name in WITHOUT_EFFECT.split() if self.server[name] != DEFAULTS["server"][name]]


def read_options(
    arguments: Sequence[str], settings: Settings | None = None, *, closed_to_files: Collection[str] = ()
) -> Settings:
    """Apply options in order, to the defaults or to these settings. Included files cannot set `closed_to_files`."""
    settings = settings or Settings()
    for place, name, word in _command_line(arguments):
        if place and name.lower().removeprefix("server::") in closed_to_files:
            continue
        try:
            _assign(settings, name, word)
        except ConfigError as error:
            raise ConfigError(f"{place}{error}") from None
    _check_together(settings.server)
    _check_motion_dies_down(settings.server)
    return settings


def describe_options() -> str:
    """Return every option with its default, in the form of a configuration file."""
    return "\n".join(
        f"{module}::{name} = {value!r}" if isinstance(value, str) else f"{module}::{name} = {str(value).lower()}"
        for module, values in DEFAULTS.items()
        for name, value in values.items()
    )


def rejoin_quoted(arguments: Sequence[str]) -> list[str]:
    """Make one argument of each option whose quoted value the shell has split, such as `a::b="./start`, `-h`, `x"`."""
    text = _SPLIT_QUOTE.sub(lambda found: found[0].replace("\0", " "), "\0".join(arguments))
    return text.split("\0") if arguments else []


def _command_line(arguments: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    text, at = "\0".join(rejoin_quoted(arguments)), 0
    opened: list[Path] = []
    while rest := text[at:].lstrip("\0 \t\r\n"):
        found = _IN_ARGUMENTS.match(text, len(text) - len(rest))
        if not found:
            raise ConfigError(
                f"expected server::name=value, player::name=value or include=FILE: {rest.split(chr(0))[0]!r}"
            )
        if re.fullmatch(r"""\s*("[^"]*|'[^']*)""", found[4] or ""):
            raise ConfigError(f"the value of {found[1]} opens a quote that is never closed: {found[4]!r:.60}")
        yield from _expand("", found, Path(), opened)
        at = found.end()


def _expand(place: str, found: re.Match[str], folder: Path, opened: list[Path]) -> Iterator[tuple[str, str, str]]:
    name, double, single, bare = found.groups()
    word = (
        bare.strip()
        if bare is not None
        else single.replace("\\'", "'")
        if double is None
        else double.replace('\\"', '"')
    )
    if name.lower() != "include":
        yield place, name, word
        return
    path = folder / Path(word).expanduser()
    opened.append(path)
    if len(opened) > MAX_INCLUDES:
        raise ConfigError(f"{place}more than {MAX_INCLUDES} includes; does {path} include itself?")
    try:
        text, at, line = read_text(path, MAX_FILE_CHARACTERS), 0, 1
    except UnreadableFile as error:
        raise ConfigError(f"{place}{error}") from None
    while (start := _GAP.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", at, start)
        option = _IN_FILE.match(text, start)
        if not option:
            raise ConfigError(
                f"{path}, line {line}: expected module::name = value: {text[start:].splitlines()[0]!r:.80}"
            )
        yield from _expand(f"{path}, line {line}: ", option, path.parent, opened)
        at, line = option.end(), line + option[0].count("\n")


def _assign(settings: Settings, full_name: str, word: str) -> None:
    prefix, _, name = full_name.lower().partition("::")
    values = settings.modules.get(_MODULES.get(prefix, ""), {})
    if name == "version" and values:  # The files that rcssserver generates start with a version.
        return
    if name not in values:
        known = {each: f"{module}::{each}" for module, names in DEFAULTS.items() for each in names}
        nearest = difflib.get_close_matches(name or prefix, known, n=1, cutoff=0)[0]
        raise ConfigError(f"unknown option {full_name}; the nearest is {known[nearest]}")
    try:
        values[name] = _convert(name, type(values[name]), word)
    except ValueError as error:
        raise ConfigError(f"{full_name} must be {error}, not {word!r:.60}") from None


def _convert(name: str, kind: type, word: str) -> Value:
    """Return an option's value as its own type, or raise a ValueError that says what was expected."""
    if kind is str:
        if len(word) > MAX_TEXT:
            raise ValueError(f"at most {MAX_TEXT} characters long")
        if name.startswith("fixed_teamname") and word and not TEAM_NAME.fullmatch(word):
            raise ValueError("a team name of 1 to 15 letters, digits, '-' or '_'")
        return " ".join(word.splitlines())
    word = re.split(r"#|//", word)[0].strip()
    if kind is bool:
        if word.lower() not in _BOOLEANS:
            raise ValueError("true or false")
        return _BOOLEANS[word.lower()]
    low, high = next(((low, high) for names, low, high in _RANGES if re.fullmatch(names, name)), (0, math.inf))
    largest = 2**31 - 1 if kind is int else LARGEST_NUMBER
    low, high = max(low, -largest), min(high, largest)
    number = float(word) if re.fullmatch(r"[-+]?(\d++\.?\d*|\.\d+)([eE][-+]?\d+)?", word) else math.nan
    if not low <= number <= high or (kind is int and not number.is_integer()):
        raise ValueError(f"a {'whole ' if kind is int else ''}number from {low:.10g} to {high:.10g}")
    return int(number) if kind is int else number


def _check_together(server: dict[str, Any]) -> None:
    if server["keepaway"] and min(server["keepaway_length"], server["keepaway_width"]) <= 4:
        raise ConfigError("server::keepaway_length and keepaway_width must be over 4, or the ball starts outside")
    if server["game_log_version"] not in _LOG_VERSIONS:
        raise ConfigError("server::game_log_version must be 4, 5, 6 or -1 (JSON); the binary formats are not written")
    if len({server["port"], server["coach_port"], server["olcoach_port"]}) < 3:
        raise ConfigError("server::port, server::coach_port and server::olcoach_port must all differ")
    for low in (name for name in server if name.startswith("min")):
        if server[low] > server[high := low.replace("min", "max", 1)]:
            raise ConfigError(f"server::{low} must not be greater than server::{high}")


def _check_motion_dies_down(server: dict[str, Any]) -> None:
    """Refuse too much noise or wind.

    Both grow with speed, so they could speed things up until no position is finite.
    """
    team_factor = max(server["prand_factor_l"], server["prand_factor_r"]) if server["team_actuator_noise"] else 1
    wind = server["wind_force"] + server["wind_rand"] if server["wind_rand"] and not server["wind_none"] else 0
    for thing, factor in ("ball", 1), ("player", team_factor):
        if server[f"{thing}_rand"] * factor * server[f"{thing}_decay"] > 1:
            scaled = " and prand_factor" if factor != 1 else ""
            raise ConfigError(
                f"server::{thing}_rand times {thing}_decay{scaled} must be at most 1, or speeds grow without limit"
            )
        if wind > _MOST_WIND_PER_WEIGHT * server[f"{thing}_weight"]:
            raise ConfigError(
                f"server::wind_force plus wind_rand must be at most {_MOST_WIND_PER_WEIGHT} times {thing}_weight,"
                " or speeds grow without limit"
            )
