import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError, connection
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from sheets.accounts.services import remember_address

# Granian's default is hundreds, which only queue up behind the GIL and the database.
THREADS = 4


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = _free_address(options["host"], options["port"])
        _migrate()
        shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(
            host, f"[{host}]" if ":" in host else host
        )
        address = settings.PUBLIC_URL or f"http://{shown}:{port}"
        remember_address(address)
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
        server.on_startup(lambda: self._announce(address))
        server.serve()

    def _announce(self, address: str) -> None:
        self.stdout.write(f"sixfaces is running: open {address}/")
        self.stdout.write(f"Data folder: {settings.DATA_DIR} ({connection.display_name} database)")
        self.stdout.write("Press Ctrl+C to stop.")
        self.stdout.flush()


def _free_address(host: str, port: int) -> tuple[str, int]:
    """Granian would share a port in use without a word, and takes no host name."""
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda candidate: candidate[0])
        with socket.create_server((str(address[0]), port), family=family) as probe:
            return probe.getsockname()[0], probe.getsockname()[1]
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host}:{port} ({error}). Choose another --port or --host."
        ) from error


def _migrate() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise CommandError(f"Cannot open the database ({error}). Check DATABASE_URL.") from error
    finally:
        # The workers are forked, and must not inherit connections.
        connection.close()
        if hasattr(connection, "close_pool"):
            connection.close_pool()
