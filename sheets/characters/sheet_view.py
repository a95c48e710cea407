"""A sheet as a reader sees it. The page, the PDF and the commands all draw on this."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from rules.character import checks
from rules.character.figures import figures
from rules.character.prices import UNIT_PRICES
from rules.character.records import find_record
from rules.character.reserves import Points
from rules.character.ruleset import STANDARD, Ruleset
from rules.character.sheet import Sheet
from rules.problems import Problem, Severity
from rules.text import fold
from sheets.characters.rows import Row, RowContext
from sheets.wording import explanations, labels
from sheets.wording.problems import describe_problem


@dataclass(frozen=True)
class WordedProblem:
    code: str
    severity: Severity
    message: str
    anchor: str


@dataclass(frozen=True)
class ReserveView:
    points: Points
    label: str
    lines: str
    source: str
    price: int


class SheetView:
    """Worded in the language that is active when each part is first read."""

    def __init__(
        self, sheet: Sheet, ruleset: Ruleset = STANDARD, remarks: Sequence[Problem] = ()
    ) -> None:
        self.sheet = sheet
        self.ruleset = ruleset
        self.figures = figures(sheet, ruleset)
        self._remarks = remarks

    @property
    def name(self) -> str:
        return self.sheet.dossier.identity.name

    @property
    def title(self) -> str:
        return self.name or _("Unnamed character")

    @property
    def finished(self) -> bool:
        return self.sheet.build.basics.finished

    @cached_property
    def problems(self) -> list[WordedProblem]:
        found = [*checks.problems(self.sheet, self.figures, self.ruleset), *self._remarks]
        return [
            WordedProblem(
                problem.code,
                problem.severity,
                describe_problem(problem),
                "-".join(filter(None, (problem.section, problem.line))),
            )
            for problem in found
        ]

    @property
    def legal(self) -> bool:
        return all(problem.severity != "error" for problem in self.problems)

    @property
    def overdraft(self) -> int:
        return max(-self.figures.balance.left, 0)

    @property
    def status(self) -> str:
        return _("Finished") if self.finished else _("Draft")

    @property
    def mode(self) -> str:
        return _("%(mode)s mode, %(budget)s PP") % {
            "mode": labels.CHOICES["mode"][self.sheet.build.basics.mode],
            "budget": self.figures.balance.budget,
        }

    @property
    def indices(self) -> list[explanations.Index]:
        return explanations.indices(self.sheet.build, self.figures)

    @cached_property
    def spending(self) -> list[tuple[str, str, int]]:
        return explanations.spending(self.figures.balance)

    @cached_property
    def reserves(self) -> list[ReserveView]:
        return [
            ReserveView(
                points,
                str(labels.SECTIONS[points.name]),
                explanations.reserve_lines(points),
                explanations.reserve_source(points),
                UNIT_PRICES[points.name],
            )
            for points in (self.figures.pv, self.figures.pf)
        ]

    @cached_property
    def _row_context(self) -> RowContext:
        names = {skill: labels.skill_name(skill) for skill in self.ruleset.skills}
        names |= {line.id: line.name for line in self.sheet.build.original_skills}
        by_name = sorted(names.items(), key=lambda item: fold(item[1]))
        return RowContext(self.sheet, self.ruleset, dict(by_name))

    def row(self, section: str, line_id: str = "") -> Row:
        record = find_record(self.sheet, section, line_id, self.ruleset)
        return Row(section, record, self._row_context)

    def rows(self, section: str) -> list[Row]:
        if section == "skills":
            return [self.row(section, skill) for skill in self.ruleset.skills]
        rows = [Row(section, line, self._row_context) for line in self.sheet.lines(section)]
        if section == "original_skills":
            rows.sort(key=lambda row: fold(row.name))
        return rows
