"""The commands that a player's session answers itself."""

import pytest

from touchline.protocol import commands as kinds
from touchline.server.shared.config import read_options
from touchline.server.shared.seat import Seat
from touchline.server.soccer.serving.host import Host
from touchline.server.soccer.serving.wires.native_link import NativeLink


class Player(NativeLink, Seat):
    def __init__(self):
        self.told = []
        NativeLink.__init__(self, Host(read_options(["server::game_logging=false", "server::text_logging=false"]), 1))
        Seat.__init__(self, lambda message: self.told.append(message) or (), {"role": "player", "team": "A"})

    def answers_to(self, kind):
        self.take_turn()
        self.told.clear()
        self.session._answer(kind, 1, 1)
        self.take_turn()
        return [message[:2] for message in self.told]


@pytest.mark.parametrize("kind", kinds.SESSION_KINDS, ids=lambda kind: kinds.NAMES[kind])
def test_each_session_command_has_an_answer_of_its_own(kind):
    answers = Player().answers_to(kind)
    assert ("error", "unknown_command") not in answers
    assert (("warning", "compression_unsupported") in answers) == (kind == kinds.COMPRESSION)


def test_a_command_without_an_answer_is_refused_and_not_taken_for_compression():
    assert Player().answers_to(kinds.DASH) == [("error", "unknown_command")]
