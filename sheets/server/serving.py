"""Running the site under Granian."""

import gc
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from django.conf import settings
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from sheets import heavy_work
from sheets.server.addresses import own_end

# Started as needed. A full queue of PDFs leaves 8 for the rest: more would only wait on the GIL.
_THREADS = heavy_work.MOST_WAITING + 8
# Every open tab keeps one.
_CONNECTIONS = 4096


def serve(host: str, port: int, workers: int, greeting: str) -> None:
    _allow_enough_files()
    server = Server(
        "sheets.server.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=_THREADS,
        backpressure=_CONNECTIONS,
        websockets=False,
        log_level=LogLevels.error,
        respawn_failed_workers=True,
        # An open tab's connection would otherwise hold up the stop.
        workers_kill_timeout=3,
    )
    threading.Thread(target=_greet, args=(own_end(host), port, greeting), daemon=True).start()
    server.serve(target_loader=_load, wrap_loader=False)


def _allow_enough_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 2 * _CONNECTIONS if hard < 0 else min(2 * _CONNECTIONS, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _load() -> Callable[..., Any]:
    """Runs in each worker, which only starts to listen once this has returned."""
    from sheets.server.wsgi import application

    # Not before Django is set up.
    from sheets.hosting.cleanup import keep_clean  # isort: skip

    # The code is loaded for good, and each full collection would stop requests to go through it.
    import_module(settings.ROOT_URLCONF)
    gc.freeze()
    threading.Thread(target=keep_clean, daemon=True).start()
    return application


def _greet(host: str, port: int, greeting: str) -> None:
    while True:
        time.sleep(0.05)
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if probe.connect_ex((host, port)) == 0:
                break
    print(greeting, flush=True)
