"""The class that users extend to make the bundled player's decisions themselves."""

import inspect
import math
from abc import abstractmethod
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

from touchline.clients.advice.instructions import Program
from touchline.clients.player import intent
from touchline.clients.player.agent import MindfulPlayer
from touchline.clients.player.beliefs import Option
from touchline.clients.player.communication import is_protocol_message
from touchline.clients.player.drawing import Drawing
from touchline.clients.player.mind_access import MindAccess, memory_of
from touchline.clients.player.skills import Skill
from touchline.clients.player.style import Style, load_style, style_names
from touchline.clients.player.world import World
from touchline.clients.sdk import commands as raw
from touchline.clients.sdk.briefing import Briefing
from touchline.clients.sdk.errors import CommandError, LoadError
from touchline.protocol import native
from touchline.protocol.commands import MAX_COMMANDS, Commands
from touchline.protocol.percepts import Percept
from touchline.protocol.records import Records

if TYPE_CHECKING:
    from touchline.clients.player.tracer import Tracer

Decision: TypeAlias = Skill | Option | raw.Command | Iterable[Skill | Option | raw.Command | None] | None
"""What `decide` may return."""

_NO_ARGUMENTS = (0, math.nan, math.nan, math.nan)
_LOOKING = (raw.TurnNeck, raw.ChangeView, raw.ChangeFocus)
_TALKING = (raw.Say, raw.AttendTo, raw.StopAttending)
_MOST_RAW_COMMANDS = MAX_COMMANDS - 10  # The rest are kept for looking and talking.
_NOT_FOR_USERS = ("act", "respond", "hear", "see_fullstate", "brief", "take_turn")


class SkilledPlayer(MindfulPlayer):
    """A player with the bundled player's world model and skills. Define `decide`, and `start` if you need it."""

    style: ClassVar[str | Path | Style | None] = None
    """A bundled style or a team file, for the formation, the habits, the player types and the play for None.

    Without one, the player has the style of the team that it is put in, or else `balanced`.
    """
    team_style: Style | None = None
    """Whoever puts the player in a bundled team sets this."""
    looks: bool = True
    """Set this to False to turn the neck and choose the view yourself in every cycle."""
    talks: bool = True
    """Set this to False to neither say nor heed the bundled player's messages."""
    _tracer: "Tracer | None" = None  # Whoever runs a traced player sets this before the briefing.

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if wrong := [name for name in _NOT_FOR_USERS if getattr(cls, name, None) != getattr(SkilledPlayer, name, None)]:
            raise LoadError(f"{cls.__name__} defines {wrong[0]}(), but a SkilledPlayer plays by decide(self, world)")

    @abstractmethod
    def decide(self, world: World) -> Decision:
        """Return a skill, one of `world.options`, raw commands, or None for whatever the bundled player would do.

        A list may hold one of those for the body, and raw commands such as `Say` or `TurnNeck` beside it.
        """

    def note(self, *values: object) -> None:
        """Write a line in this cycle's trace, as `print` would spell it. Without a trace, this does nothing."""
        if self._tracer:
            self._tracer.sheet.note(*values)

    @cached_property
    def draw(self) -> Drawing:
        """Draws points, lines, circles and text in this cycle's trace, as in `self.draw.circle(centre, radius)`."""
        return Drawing(lambda: self._tracer.sheet if self._tracer else None)

    @classmethod
    def loaded_style(cls) -> Style:
        """Return the class's style. A team file is looked for beside the class's module first. Raises LoadError."""
        if cls.style is None or isinstance(cls.style, Style):
            return cls.style or load_style(style_names()[0])
        owner = next(each for each in cls.__mro__ if "style" in vars(each))
        beside = Path(getattr(inspect.getmodule(owner), "__file__", None) or ".").parent / str(cls.style)
        try:
            is_beside = str(cls.style).lower() not in style_names() and beside.is_file()
            return load_style(beside if is_beside else cls.style if isinstance(cls.style, Path) else str(cls.style))
        except ValueError as error:
            raise LoadError(f"the style of {cls.__name__}: {error}") from None

    def brief(self, briefing: Briefing) -> None:
        if "style" in vars(self):
            raise LoadError(f"{type(self).__name__} sets self.style, but the style must be set on the class")
        self._prepare(briefing, self.team_style if self.team_style and self.style is None else self.loaded_style())
        self._access = MindAccess(self._minds)
        self._percept_memory = memoryview(b"")
        if self._tracer:
            self._tracer.introduce(briefing)
        super().brief(briefing)
        self._minds[0].ignores_talk = not self.talks

    def take_turn(self, percepts: Records[Percept], commands: Records[Commands], program: Program) -> None:
        access = self._access
        if percepts is not access.percepts:
            access.percepts, self._percept_memory = percepts, memory_of(percepts)
        access.kernels.begin_turn(access.minds, percepts, program, access.answers)
        if (tracer := self._tracer) is None:
            return self._decide_and_act(percepts, commands)
        tracer.note_beliefs(access)
        try:
            self._decide_and_act(percepts, commands)
            tracer.note_choice(access)
        finally:
            tracer.write()  # The cycle in which `decide` fails is the one that its author most wants to see.

    def _decide_and_act(self, percepts: Records[Percept], commands: Records[Commands]) -> None:
        access = self._access
        access.turn += 1
        decision = self.decide(World(access, self._percept_memory))
        has_raw_commands = False
        if isinstance(decision, Skill):
            access.intend(decision.code, *decision.arguments, self.looks, self.talks)
        elif decision is None:
            access.intend(intent.BUNDLED, *_NO_ARGUMENTS, self.looks, self.talks)
        else:
            has_raw_commands = self._read_mixed(decision, commands)
        access.turn += 1
        access.kernels.end_turn(access.minds, percepts, commands, access.intents, has_raw_commands)

    def _read_mixed(self, decision: Any, commands: Records[Commands]) -> bool:
        """Set the intent, put any raw commands in the list, and return whether there are some."""
        items = (
            list(decision) if isinstance(decision, Iterable) and not isinstance(decision, Option | str) else [decision]
        )
        for item in items:
            if not (item is None or isinstance(item, Skill | Option | raw.Command)):
                is_class = isinstance(item, type) and issubclass(item, Skill | raw.Command)
                hint = f"write {item.__name__}(...)" if is_class else "return a skill, an option, commands or None"
                raise CommandError(f"decide() returned {item if is_class else decision!r:.80}; {hint}")
        bodily = [item for item in items if item is None or isinstance(item, Skill | Option | raw.BodyCommand)]
        if len(bodily) > 1:
            raise CommandError(f"a cycle allows one skill, option or body command, but decide() returned {bodily}")
        orders = [item for item in items if isinstance(item, raw.Command)]
        if len(orders) > _MOST_RAW_COMMANDS:
            raise CommandError(f"a cycle allows {_MOST_RAW_COMMANDS} raw commands, but decide() returned {len(orders)}")
        if self.talks and any(isinstance(order, raw.Say) and is_protocol_message(order.text) for order in orders):
            raise CommandError(
                "team-mates would take a Say of ten letters or digits for news of the ball;"
                " use another length, or set talks = False on the class"
            )
        looks = self.looks and not any(isinstance(order, _LOOKING) for order in orders)
        talks = self.talks and not any(isinstance(order, _TALKING) for order in orders)
        self._access.intend(*self._encoded(bodily), looks, talks)
        if orders:
            native.read_commands(raw.player_rows(orders, self.briefing), commands)
        return bool(orders)

    def _encoded(self, bodily: list[Any]) -> tuple[Any, ...]:
        if not bodily or isinstance(bodily[0], raw.Command):
            return intent.RAW, *_NO_ARGUMENTS
        if isinstance(choice := bodily[0], Option):
            turn, index = choice.key
            if turn != self._access.turn:
                raise CommandError("decide() returned an option of an earlier cycle; take one from this world.options")
            return intent.OPTION, index, *_NO_ARGUMENTS[1:]
        return (intent.BUNDLED, *_NO_ARGUMENTS) if choice is None else (choice.code, *choice.arguments)


class PlainPlayer(SkilledPlayer):
    """Plays exactly as the bundled player does. It stands in for one that is traced."""

    def decide(self, world: World) -> None:
        return None
