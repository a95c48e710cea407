"""One record of a sheet and its fields, ready to be shown, edited or printed."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.utils.translation import gettext as _

from rules.character.build import Formation, Trait
from rules.character.dossier import Spell
from rules.character.editing import closure
from rules.character.prices import level_of, level_price
from rules.character.progression import is_settled, obstacle
from rules.character.ruleset import BUDGETS, MASTER_LEVEL, Ruleset
from rules.character.sheet import Sheet
from rules.kits.skills import SKILLS
from rules.text import fold
from rules.values import Value
from sheets.wording import explanations, labels
from sheets.wording.numbers import format_amount
from sheets.wording.play import spell_factors, spell_summary

# How each field is entered. Those not named here are one line of text.
WIDGETS = {
    **dict.fromkeys(("address", "description", "history", "notes", "justification"), "prose"),
    **dict.fromkeys(("prot", "res", "malus", "rate", "dom", "ammunition"), "number"),
    **dict.fromkeys(("quantity", "speed", "dice", "relance"), "number"),
    **dict.fromkeys(("bought", "pr", "pp"), "counter"),
    **dict.fromkeys(("money", "salary", "worth"), "amount"),
    **dict.fromkeys(("mode", "kind", "slot", "skill"), "select"),
    **dict.fromkeys(("worn", "carried", "secret"), "check"),
}

# The fields of each plain list, in the order of the book's sheet.
COLUMNS = {
    "customs": ("name",),
    "languages": ("name",),
    "valuables": ("name", "worth"),
    "armour": ("name", "slot", "prot", "res", "malus", "notes", "worn"),
    "weapons": ("name", "skill", "range", "rate", "dom", "ammunition", "res", "notes"),
    "equipment": ("name", "quantity", "carried"),
    "vehicles": ("name", "size", "speed", "distance", "res", "notes"),
    "memos": ("name", "notes", "secret"),
}


@dataclass(frozen=True)
class RowContext:
    sheet: Sheet
    ruleset: Ruleset
    # Every skill that a line can point at, by id, in alphabetical order.
    skill_names: dict[str, str]


@dataclass(frozen=True)
class Cell:
    id: str
    field: str
    label: str
    widget: str
    value: str
    options: dict[str, str]
    frozen: bool

    @property
    def text(self) -> str:
        return self.options.get(self.value, "") if self.options else self.value

    @property
    def summary(self) -> str:
        """The field in a word or two, where there is no column to say what it is."""
        if self.widget == "check":
            return self.label if self.value == "true" else ""
        if self.widget in {"select", "prose"} or not self.value:
            return self.text
        return f"{self.label} {self.text}"


def form_value(value: object) -> str:
    if isinstance(value, Decimal):
        return format_amount(value)
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)


class Row:
    def __init__(self, section: str, record: Value, context: RowContext) -> None:
        self.section = section
        self.record = record
        self.context = context
        self.line_id: str = getattr(record, "id", "")
        self.id = f"{section}-{self.line_id or 'row'}"

    @cached_property
    def name(self) -> str:
        return labels.line_name(self.section, self.line_id, getattr(self.record, "name", ""))

    @property
    def search_key(self) -> str:
        return fold(self.name.replace("Sc. ", "Sciences "))

    @property
    def frozen(self) -> bool:
        return self._closed("")

    @property
    def removable(self) -> bool:
        return not (self.frozen or is_settled(self.context.sheet, self.section, self.line_id))

    def _closed(self, field: str) -> bool:
        return closure(self.context.sheet, self.section, field, self.context.ruleset) is not None

    @property
    def level(self) -> int:
        return int(getattr(self.record, "level", 0))

    @property
    def paid(self) -> int:
        return level_price(self.section, self.level)

    @property
    def next_price(self) -> int | None:
        if self.frozen or self.level >= MASTER_LEVEL or self.next_obstacle:
            return None
        return level_price(self.section, self.level + 1, start=self.level)

    @cached_property
    def obstacles(self) -> tuple[str, ...]:
        """For each level that the row offers, the code of what forbids it, if anything does."""
        sheet, ruleset = self.context.sheet, self.context.ruleset
        levels = range(max(MASTER_LEVEL, self.level) + 1)
        found = (obstacle(sheet, self.section, self.line_id, level, ruleset) for level in levels)
        return tuple(problem.code if problem else "" for problem in found)

    @property
    def next_obstacle(self) -> str:
        code = "" if self.frozen else "".join(self.obstacles[self.level + 1 : self.level + 2])
        return str(labels.OBSTACLES[code]) if code else ""

    @property
    def sealed_level(self) -> int:
        """The level that counts at the table; those above it await approval."""
        sheet = self.context.sheet
        if not (sheet.career.sealed and self.context.ruleset.supervised):
            return self.level
        return level_of(sheet.career.sealed, self.section, self.line_id)

    @property
    def effect(self) -> str:
        if isinstance(self.record, Formation):
            return explanations.formation_effect(self.record)
        return explanations.trait_effect(self.record) if isinstance(self.record, Trait) else ""

    @cached_property
    def skills(self) -> dict[str, str]:
        """The skills that the line bears on. One that was removed may come back with Undo."""
        linked = getattr(self.record, "skills", ())
        names = {s: labels.skill_name(s) for s in linked if s in SKILLS} | self.context.skill_names
        return {skill: names[skill] for skill in linked if skill in names}

    @property
    def other_skills(self) -> dict[str, str]:
        return {s: name for s, name in self.context.skill_names.items() if s not in self.skills}

    @property
    def columns(self) -> list[Cell]:
        return [self.cell(field) for field in COLUMNS[self.section]]

    @property
    def details(self) -> str:
        """All that the line says, but its name and level."""
        if self.section in COLUMNS:
            terms = [cell.summary for cell in self.columns[1:]]
        elif isinstance(self.record, Spell):
            terms = [spell_summary(self.record), spell_factors(self.record)]
        else:
            terms = [", ".join(self.skills.values())]
            if isinstance(self.record, Trait):
                terms = [f"{self.cell('kind').text}, {self.record.pp} PP", self.effect, *terms]
            terms += [getattr(self.record, field, "") for field in ("justification", "notes")]
            terms += [self.cell("secret").summary] if hasattr(self.record, "secret") else []
        return " · ".join(filter(None, terms))

    def cell(self, field: str) -> Cell:
        return Cell(
            id=f"{self.id}-{field}",
            field=field,
            label=str(labels.FIELDS[field]),
            widget=WIDGETS.get(field, "line"),
            value=form_value(getattr(self.record, field)),
            options=self._options(field),
            frozen=self._closed(field)
            or is_settled(self.context.sheet, self.section, self.line_id, field),
        )

    def _options(self, field: str) -> dict[str, str]:
        if field == "skill":
            chosen = getattr(self.record, field)
            offered = {"": "", **self.context.skill_names}
            if chosen in SKILLS:
                offered.setdefault(chosen, labels.skill_name(chosen))
            return offered
        options = {key: str(label) for key, label in labels.CHOICES.get(field, {}).items()}
        if field == "mode":
            return {
                mode: _("%(mode)s, %(budget)s PP") % {"mode": options[mode], "budget": budget}
                for mode, budget in BUDGETS.items()
            }
        return options
