"""Sending a client's datagrams with as little work for the system as it allows, since that is most of a cycle's cost.

On Linux they leave in one call (sendmmsg). Over loopback, a datagram and a shorter one after it also cross the network
stack as one, and are cut apart on arrival (UDP_SEGMENT). Either way the client receives the same datagrams.
"""

import ctypes
import socket
import sys
from typing import Annotated

import numpy as np

from touchline.protocol.jit import bind, kernel
from touchline.protocol.records import Int32, Record, Records, UInt8, Vector, by_key, dtype_of, new_records
from touchline.protocol.text.templates import LONGEST_TEXT, SEPARATOR

_MOST_MESSAGES = 128
_LONGEST_SEGMENT = 8192
_SEPARATOR_CODE = SEPARATOR[0]
_HAS_SENDMMSG = sys.platform == "linux" and sys.maxsize > 2**32 and sys.byteorder == "little"
_UDP_SEGMENT = 103

_CONTROL_LENGTH = 18


class Span(Record):
    """The system's `iovec`, as it is on 64-bit Linux."""

    address: int
    length: int


class Control(Record):
    """The system's `cmsghdr`, followed by its value."""

    length: int
    level: Int32
    type: Int32
    segment: int  # The message is cut into datagrams of this length. The system reads only the first two bytes.


class Header(Record):
    """The system's `mmsghdr`. `name`, `spans` and `control` are addresses."""

    name: int
    name_length: int
    spans: int
    span_count: int
    control: int
    control_length: int
    message_flags: int
    sent: int


class Burst(Record):
    """The messages of one call of sendmmsg, and the bytes that they point to."""

    headers: Annotated[Records[Header], _MOST_MESSAGES]
    spans: Annotated[Records[Span], _MOST_MESSAGES]
    controls: Annotated[Records[Control], _MOST_MESSAGES]
    text_address: int
    text: Annotated[Vector[UInt8], LONGEST_TEXT]


_BURST = dtype_of(Burst)


def split(text: bytes) -> list[bytes]:
    return text.split(SEPARATOR)[:-1]


def can_segment(sock: socket.socket) -> bool:
    """Return whether the system has UDP_SEGMENT. One that lacks it would deliver two datagrams as one."""
    try:
        return _HAS_SENDMMSG and sock.getsockopt(socket.SOL_UDP, _UDP_SEGMENT) == 0
    except OSError:
        return False


class Sender:
    """Sends a text as datagrams. In the text, each datagram ends with SEPARATOR."""

    def __init__(self) -> None:
        self._bursts = new_records(_BURST, 1)
        burst = by_key(self._bursts)[0]
        headers, spans, controls, text = burst["headers"], burst["spans"], burst["controls"], burst["text"]
        for field, rows in ("spans", spans), ("control", controls):
            headers[field] = rows.ctypes.data + rows.itemsize * np.arange(_MOST_MESSAGES)
        headers["span_count"] = 1
        controls["length"], controls["level"], controls["type"] = _CONTROL_LENGTH, socket.IPPROTO_UDP, _UDP_SEGMENT
        self._bursts["text_address"] = text.ctypes.data
        self._headers, self._first_header = headers, ctypes.c_void_p(headers.ctypes.data)
        self._lay_out = bind(_lay_out, b"", self._bursts, True)
        self._sendmmsg = ctypes.CDLL(None).sendmmsg if _HAS_SENDMMSG else None

    def send(self, sock: socket.socket, text: bytes, in_pairs: bool) -> None:
        sent = 0
        if self._sendmmsg and (count := self._lay_out(text, self._bursts, in_pairs)):
            sent = max(self._sendmmsg(sock.fileno(), self._first_header, count, 0), 0)
            if sent == count:
                return
            sent += int(np.count_nonzero(self._headers["control_length"][:sent]))
        for datagram in split(text)[sent:]:  # This also raises any error that sendmmsg has swallowed.
            sock.send(datagram)


@kernel
def _lay_out(text: bytes, bursts: Records[Burst], in_pairs: bool) -> int:
    """Copy the datagrams into messages, and return how many messages there are, or 0 if they do not fit."""
    burst = bursts[0]
    if len(text) > LONGEST_TEXT:
        return 0
    copy = burst.text
    count = start = end = unpaired = 0
    for letter in text:
        if letter != _SEPARATOR_CODE:
            copy[np.uint64(end)] = letter
            end += 1
            continue
        length = end - start
        if in_pairs and 0 < length <= unpaired <= _LONGEST_SEGMENT:
            burst.spans[count - 1].length += length
            burst.controls[count - 1].segment = unpaired
            burst.headers[count - 1].control_length = _CONTROL_LENGTH
            unpaired = 0
        elif count < _MOST_MESSAGES:
            burst.spans[count].address, burst.spans[count].length = burst.text_address + start, length
            burst.headers[count].control_length = 0
            count, unpaired = count + 1, length
        else:
            return 0
        start = end
    return count
