import json
from argparse import ArgumentParser
from fractions import Fraction
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rules.dice.notation import parse_test
from rules.dice.odds import odds
from rules.problems import Refusal
from sheets.management.base import EXIT_UNREADABLE, in_english


class Command(BaseCommand):
    help = "Exact odds of a test, such as 5d6/4:3 (five dice, Condition 4, Qualité 3)."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("test", nargs="+", metavar="TEST")
        parser.add_argument(
            "--relance", type=int, default=0, metavar="N", help="level of the Formation"
        )
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            result = odds(parse_test(" ".join(options["test"]), options["relance"]))
        except Refusal as refusal:
            raise CommandError(in_english(refusal.problem), returncode=EXIT_UNREADABLE) from None
        chances = {"success": result.success, "fumble": result.fumble}
        if options["json"]:
            self.stdout.write(json.dumps({name: _ratio(odd) for name, odd in chances.items()}))
            return
        for name, chance in chances.items():
            self.stdout.write(f"{name:8}{float(chance) * 100:>10.4g}%  {_ratio(chance)}")


def _ratio(chance: Fraction) -> str:
    return f"{chance.numerator}/{chance.denominator}"
