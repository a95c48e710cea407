from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from sheets.accounts.services import remember_address
from sheets.management.base import migrate
from sheets.server import serving


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = options["host"], options["port"]
        try:
            host, port = serving.free_address(host, port)
        except (OSError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {host}:{port} ({error}). Choose another --port or --host."
            ) from error
        migrate()
        # The workers are forked, and must not inherit connections.
        connection.close()
        if hasattr(connection, "close_pool"):
            connection.close_pool()
        address = settings.PUBLIC_URL or serving.local_url(host, port)
        remember_address(address)
        greeting = (
            f"sixfaces is running: open {address}/\n"
            f"Data folder: {settings.DATA_DIR} ({connection.display_name} database)\n"
            "Press Ctrl+C to stop."
        )
        serving.serve(host, port, greeting)
