"""Sending a client's datagrams in one system call where there is one for that (Linux's sendmmsg).

A woken client often takes over the server's core as each call returns, so four calls cost four task switches.
"""

import ctypes
import socket
import sys

import numpy as np

from touchline.protocol.jit import Array, bind, kernel
from touchline.protocol.text.templates import LONGEST_TEXT, SEPARATOR

_MOST_DATAGRAMS = 128
_SEPARATOR_CODE = SEPARATOR[0]
_HEADER_WORDS, _PIECES, _PIECE_COUNT = 8, 2, 3  # struct mmsghdr on 64-bit Linux, and two of its fields
_HAS_SENDMMSG = sys.platform == "linux" and sys.maxsize > 2**32 and sys.byteorder == "little"


def split(text: bytes) -> list[bytes]:
    return text.split(SEPARATOR)[:-1]


class Sender:
    """Each datagram of a text ends with SEPARATOR."""

    def __init__(self) -> None:
        self._buffer = np.empty(LONGEST_TEXT, np.uint8)
        self._address = self._buffer.ctypes.data
        self._spans = np.zeros((_MOST_DATAGRAMS, 2), np.int64)  # struct iovec
        self._headers = np.zeros((_MOST_DATAGRAMS, _HEADER_WORDS), np.int64)
        self._headers[:, _PIECES] = [span.ctypes.data for span in self._spans]
        self._headers[:, _PIECE_COUNT] = 1
        self._first_header = ctypes.c_void_p(self._headers.ctypes.data)
        self._lay_out = bind(_lay_out, b"", self._buffer, self._address, self._spans)
        self._sendmmsg = ctypes.CDLL(None).sendmmsg if _HAS_SENDMMSG else None

    def send(self, sock: socket.socket, text: bytes) -> None:
        sent = 0
        if self._sendmmsg and (count := self._lay_out(text, self._buffer, self._address, self._spans)):
            sent = max(self._sendmmsg(sock.fileno(), self._first_header, count, 0), 0)
            if sent == count:
                return
        for datagram in split(text)[sent:]:  # which also brings out an error that sendmmsg has swallowed
            sock.send(datagram)


@kernel
def _lay_out(text: bytes, buffer: Array, address: int, spans: Array) -> int:
    """Copy the text, note where each datagram lies, and return their number, or 0 if they do not fit."""
    if len(text) > len(buffer):
        return 0
    count = start = 0
    for at in range(len(text)):
        buffer[at] = text[at]
        if text[at] == _SEPARATOR_CODE:
            if count == len(spans):
                return 0
            spans[count, 0], spans[count, 1] = address + start, at - start
            count, start = count + 1, at + 1
    return count
