"""What the editing page shows beside the sheet itself: guidance, prices and odds."""

import json
from dataclasses import dataclass
from functools import cache, cached_property

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.character.checklist import STEP_PROBLEMS, checklist
from rules.character.figures import pool_size, relances
from rules.character.prices import MULTIPLIERS, UNIT_PRICES, handicap_limit
from rules.character.ruleset import MASTER_LEVEL
from rules.dice.odds import DiceTest, odds
from sheets.characters.sheet_view import SheetView, WordedProblem
from sheets.wording.explanations import rerolls
from sheets.wording.numbers import format_chance

# The tests whose odds a level's tip shows: Condition 4, for one success and for three.
_CONDITION = 4
_QUALITIES = (1, 3)
_NOTICES_SHOWN = 5


@dataclass(frozen=True)
class Step:
    anchor: str
    label: str
    done: bool


class EditorView(SheetView):
    multipliers = MULTIPLIERS
    unit_prices = UNIT_PRICES

    @cached_property
    def steps(self) -> list[Step]:
        """Empty once they are all done."""
        steps = checklist(self.sheet, self.figures)
        if self.finished or all(steps.values()):
            return []
        labels = {
            "identity": _("Name your character"),
            "vocation": _("Choose a vocation and its level"),
            "skills": _("Spend PP on skills"),
            "pv": _("Roll your PV") if self.figures.pv.to_roll else _("Get PV: take some Sports"),
            "pf": _("Roll your PF"),
        }
        if steps["pv"]:
            labels["pv"] = _("Roll your PV")
        anchors = {"identity": "top", "pv": "pv" if self.figures.pv.level else "skills-sports"}
        return [Step(anchors.get(key, key), labels[key], done) for key, done in steps.items()]

    @cached_property
    def _beyond_steps(self) -> list[WordedProblem]:
        covered = STEP_PROBLEMS if self.steps else ()
        return [problem for problem in self.problems if problem.code not in covered]

    @property
    def notices(self) -> list[WordedProblem]:
        """The first problems that the checklist does not already cover."""
        return self._beyond_steps[:_NOTICES_SHOWN]

    @property
    def more_notices(self) -> int:
        return len(self._beyond_steps[_NOTICES_SHOWN:])

    @property
    def gauge(self) -> list[tuple[str, int, int]]:
        """Each heading of the spending as a key, a start and a length, in PP."""
        segments, start = [], 0
        for key, _label, pp in self.spending:
            if pp > 0:
                segments.append((key, start, pp))
                start += pp
        return segments

    @property
    def gauge_length(self) -> int:
        balance = self.figures.balance
        return balance.purchases + max(balance.left, 0)

    @property
    def handicap_limit(self) -> int:
        return handicap_limit(self.sheet.build, self.ruleset)

    @property
    def relances_json(self) -> str:
        return json.dumps(relances(self.sheet.build))

    @property
    def guide(self) -> dict[str, object]:
        return _guide(get_language())


@cache
def _guide(language: str) -> dict[str, object]:
    """What the tips look up: `odds[relance][level]` holds a chance for each of `tests`."""
    levels = range(MASTER_LEVEL + 1)
    return {
        "tests": [_("Hard test (C4):"), _("With 3 successes needed:")],
        "odds": [
            [
                [
                    format_chance(odds(DiceTest(pool_size(level), _CONDITION, q, relance)).success)
                    for q in _QUALITIES
                ]
                for level in levels
            ]
            for relance in levels
        ],
        "rerolls": [rerolls(level) for level in levels],
        "missing": _("You are %(missing)s PP short"),
    }
