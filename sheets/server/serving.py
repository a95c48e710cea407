"""Running the site under Granian."""

import socket
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

# Granian's default is hundreds, which only queue up behind the GIL and the database.
THREADS = 4

_LOOPBACK = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def free_address(host: str, port: int) -> tuple[str, int]:
    """Granian would share a port in use without a word, and takes no host name."""
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    family, _, _, _, address = min(found, key=lambda candidate: candidate[0])
    with socket.create_server((str(address[0]), port), family=family) as probe:
        return probe.getsockname()[0], probe.getsockname()[1]


def local_url(host: str, port: int) -> str:
    host = _LOOPBACK.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def serve(host: str, port: int, greeting: str) -> None:
    server = Server(
        "sheets.server.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        blocking_threads=THREADS,
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        # An open tab keeps its connection, and would otherwise hold up the stop.
        workers_kill_timeout=3,
    )
    address = (_LOOPBACK.get(host, host), port)
    server.serve(target_loader=partial(_load, address, greeting), wrap_loader=False)


def _load(address: tuple[str, int], greeting: str) -> Callable[..., Any]:
    """Runs in the worker, which only starts to listen once this has returned."""
    from sheets.server.wsgi import application

    threading.Thread(target=_greet, args=(address, greeting), daemon=True).start()
    return application


def _greet(address: tuple[str, int], greeting: str) -> None:
    while True:
        try:
            socket.create_connection(address, timeout=1).close()
        except OSError:
            time.sleep(0.05)
        else:
            print(greeting, flush=True)
            return
