"""Where a class is served: on this computer alone, until the teacher opens it to the room."""

import asyncio
import errno
import re
import socket
import sys
from contextlib import AbstractContextManager, nullcontext, suppress
from ipaddress import ip_address
from typing import Any

import psutil
import uvicorn

from solitaires.classroom.app import Service
from solitaires.classroom.room import Classroom
from solitaires.core.errors import InputError
from solitaires.core.text import printable

LOOPBACK = "127.0.0.1"
_PORTS = range(8000, 8020)
_MOST_CONNECTIONS = 2_000
_HEADER_LIMIT = 16_384  # bytes
# The adapters of containers, virtual machines and VPNs, which lead to no room.
_VIRTUAL = re.compile("docker|br-|bridge|veth|vir|vm|vbox|u?tun|tap|wg|tailscale|zt", re.IGNORECASE)


def room_addresses() -> list[str]:
    """This computer's, the likeliest first. They come from its own list: no packet is sent."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (bool(_VIRTUAL.match(name)), address.is_link_local, not address.is_private, str(address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working
        and entry.family == socket.AF_INET
        and not (address := ip_address(entry.address)).is_loopback
    ]
    return [address for *_, address in sorted(found)]


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server(
        (host, port), family=family, backlog=_MOST_CONNECTIONS, dualstack_ipv6=host == "::"
    )
    # asyncio would not set it on our socket, and every answer would wait 40 ms for its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()  # they are the command's


class Site:
    def __init__(self, classroom: Classroom, host: str | None, port: int | None) -> None:
        """Without a port it takes the class's last one, where its phones will look for it."""
        self.classroom, self.host = classroom, LOOPBACK if host is None else host
        self.is_chosen = host is not None  # whether the teacher has said where to listen
        if not self.host.strip():
            raise InputError("--host needs an address; 0.0.0.0 stands for all of this computer's")
        ports = [*filter(None, [classroom.folder.switches.port]), *_PORTS]
        self._listener = self._bind(self.host, ports if port is None else [port])
        bound, self.port = self._listener.getsockname()[:2]
        self._app = Service(classroom, self.host).app()
        self._running: dict[_Server, asyncio.Task[None]] = {}
        self.is_local = ip_address(bound).is_loopback
        if ip_address(bound).is_unspecified:
            self.host = next(iter(room_addresses()), LOOPBACK)
        classroom.folder.switch(port=self.port)

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"http://{self.address}/{self.classroom.folder.switches.code}"

    def start(self) -> None:
        """On the running event loop."""
        _allow_many_files()
        self.classroom.loop = asyncio.get_running_loop()
        self._serve(self._listener)

    def open_to(self, address: str) -> None:
        """Listen at one of the `room_addresses` too."""
        self._serve(self._bind(address, [self.port]))
        self.host, self.is_chosen, self.is_local = address, True, False

    async def stop(self) -> None:
        for server in self._running:
            server.should_exit = True
        await asyncio.gather(*self._running.values())
        self._listener.close()
        self.classroom.close()

    def _serve(self, listener: socket.socket) -> None:
        limits: dict[str, Any] = {
            "limit_concurrency": _MOST_CONNECTIONS,
            "h11_max_incomplete_event_size": _HEADER_LIMIT,
            "timeout_graceful_shutdown": 1,
            "proxy_headers": False,  # or a guesser could claim a new address for each guess
        }
        plain: dict[str, Any] = {"http": "h11", "ws": "none", "lifespan": "off", "log_config": None}
        server = _Server(uvicorn.Config(self._app, log_level="error", **plain, **limits))
        self._running[server] = asyncio.create_task(server.serve([listener]))

    @staticmethod
    def _bind(host: str, ports: list[int]) -> socket.socket:
        for port in ports:
            try:
                return listen(host, port)
            except (OSError, TypeError, ValueError) as error:
                number = getattr(error, "errno", None)
                if number != errno.EADDRINUSE:
                    is_forbidden = number == errno.EACCES
                    why = (
                        f"port {port} is not allowed" if is_forbidden else "it is not this computer"
                    )
                    raise InputError(f"cannot listen at '{printable(host)}': {why}") from error
        raise InputError(f"port {port} is in use; choose another with --port")


def _allow_many_files() -> None:
    """macOS lets a program open 256 at first, and every phone's connection is one."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(now, 2 * _MOST_CONNECTIONS), most))
