import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st

from touchline.protocol.text.templates import SEPARATOR
from touchline.server.soccer.serving.wires.bursts import Sender, can_segment


@pytest.fixture(scope="module", params=["as on this system", "one by one"])
def sender(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "one by one":
            patch.setattr("touchline.server.soccer.serving.wires.bursts._HAS_SENDMMSG", False)
        return Sender()


def connected_pair():
    near, far = (socket.socket(socket.AF_INET, socket.SOCK_DGRAM) for _ in range(2))
    far.bind(("127.0.0.1", 0))
    far.settimeout(5)
    near.connect(far.getsockname())
    return near, far


@given(lengths=st.lists(st.sampled_from([1, 8, 400, 1500, 9000]), max_size=6) | st.just([3] * 150), pairs=st.booleans())
def test_datagrams_arrive_whole_and_in_order(sender, lengths, pairs):
    datagrams = [bytes([number]) * length for number, length in enumerate(lengths)] + [b"end"]
    near, far = connected_pair()
    with near, far:
        sender.send(near, b"".join(datagram + SEPARATOR for datagram in datagrams), pairs and can_segment(near))
        assert [far.recv(1 << 16) for _ in datagrams] == datagrams


def test_a_closed_port_is_noticed(sender):
    near, far = connected_pair()
    far.close()
    with near, pytest.raises(ConnectionError):
        for _ in range(100):
            sender.send(near, SEPARATOR.join([b"long one", b"short"] * 2) + SEPARATOR, can_segment(near))
