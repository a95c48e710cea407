"""What the commands share."""

from argparse import ArgumentParser
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError
from django.utils import translation

from rules.problems import Problem
from sheets.exchange.character_file import Imported, read_character
from sheets.exchange.documents import MAX_BYTES, Unreadable
from sheets.wording.problems import describe_problem

EXIT_RULE_BROKEN = 1
EXIT_UNREADABLE = 2


def in_english(problem: Problem) -> str:
    with translation.override("en"):
        return describe_problem(problem)


def migrate() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        raise CommandError(f"Cannot open the database ({error}). Check DATABASE_URL.") from error


class FileCommand(BaseCommand):
    requires_system_checks = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--lang",
            choices=[code for code, _ in settings.LANGUAGES],
            default=settings.LANGUAGE_CODE,
            help="language of the sheet and its problems (default: %(default)s)",
        )

    def read(self, path: Path) -> Imported:
        try:
            with path.open("rb") as file:
                return read_character(file.read(MAX_BYTES + 1))
        except OSError as error:
            raise Unreadable("cannot_open", reason=error.strerror) from error
