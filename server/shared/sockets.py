"""Opening the server's ports."""

import errno
import ipaddress
import os
import socket


class PortError(OSError):
    """The server cannot listen where it was told to."""


def listen(host: str, port: int, kind: socket.SocketKind, option: str) -> socket.socket:
    """Return a socket bound to this port, or raise a PortError that tells the user to change `option`."""
    try:
        family, _, _, _, address = min(socket.getaddrinfo(host, port, type=kind), key=lambda found: found[0])
    except (socket.gaierror, UnicodeError) as error:
        raise PortError(f"cannot listen on {host!r}: {error}") from None
    sock = socket.socket(family, kind)
    try:
        if kind == socket.SOCK_STREAM and os.name == "posix":
            # The last match's connections may still hold the port.
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        sock.bind(address)
        if kind == socket.SOCK_STREAM:
            sock.listen()
    except OSError as error:
        sock.close()
        where = f"{'TCP' if kind == socket.SOCK_STREAM else 'UDP'} port {port} on {host}"
        if error.errno == errno.EADDRINUSE:
            raise PortError(
                f"{where} is in use. Stop the server that has it, or choose another with {option}=N"
            ) from None
        raise PortError(f"cannot listen at {where}: {error.strerror}") from None
    return sock


def is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address.removeprefix("::ffff:")).is_loopback
