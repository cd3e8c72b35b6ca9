"""Finding a port and listening on it."""

import errno
import socket
from collections.abc import Sequence

DEFAULT_PORT = 8642
NEAR_PORTS = range(DEFAULT_PORT, DEFAULT_PORT + 20)
BACKLOG = 2048


def usual_ports(last_url: str | None) -> list[int]:
    """The ports to try when none is asked for. Browsers keep tokens by port, so the last one comes first."""
    return [*sorted(NEAR_PORTS, key=lambda port: not (last_url or "").endswith(f":{port}/")), 0]


def listen(host: str, ports: Sequence[int]) -> socket.socket:
    """A socket listening on the first of the ports that is free. Early visitors wait in its backlog."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    *preferred, last = ports
    for port in preferred:
        try:
            return _bound(host, port, family)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    return _bound(host, last, family)


def cause_of(error: Exception) -> str:
    """Why listening failed, without Python's own remarks."""
    return (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]


def _bound(host: str, port: int, family: socket.AddressFamily) -> socket.socket:
    listener = socket.create_server(
        (host, port),
        family=family,
        backlog=BACKLOG,
        dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
    )
    # Accepted sockets inherit this. Without it, a small answer can wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
