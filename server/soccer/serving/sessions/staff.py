"""What online coaches and the trainer have in common: they see the whole pitch."""

import re
from collections.abc import Callable
from typing import Any, ClassVar

from touchline.protocol.commands import SAY_CHARACTERS
from touchline.protocol.pitch import SIDE_LETTERS
from touchline.server.shared.session import BAD_FORM, Refusal
from touchline.server.soccer.interventions import whereabouts_of_ball
from touchline.server.soccer.serving.sessions.base import Session, switch

_WORDS = re.compile(f"[{re.escape(SAY_CHARACTERS.decode())}]+")


class StaffSession(Session):
    watching = has_watched = False
    listening = True

    def eye(self, state: Any = None, *_: Any) -> None:
        self.watching = switch(state)
        self.has_watched |= self.watching
        self.link.send(("ok", "eye", state))
        self.host.regroup()

    def look(self, *_: Any) -> None:
        self.host.capture()
        self.link.look()

    def team_names(self, *_: Any) -> None:
        names = zip(SIDE_LETTERS, self.host.teams_as_seen_by(self.side), strict=True)
        self.link.send(("ok", "team_names", *(("team", side, name) for side, name in names if name)))

    def check_ball(self, *_: Any) -> None:
        self.link.send(("ok", "check_ball", self.host.time, whereabouts_of_ball(self.host.match)))

    def plain_words(self, text: Any) -> str:
        """Return the start of the text, up to the length and the characters that are allowed outside CLang."""
        words = _WORDS.match(text) if isinstance(text, str) else None
        if not words:
            raise Refusal(BAD_FORM, "say takes letters, digits, spaces and ().+-*/?<>_")
        return words[0][: self.host.settings.server["say_coach_msg_size"]]

    commands: ClassVar[dict[str, Callable[..., None]]] = {
        "done": Session.done,
        "compression": Session.compression,
        "eye": eye,
        "look": look,
        "team_names": team_names,
        "check_ball": check_ball,
    }
