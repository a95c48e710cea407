"""A GM's spreadsheet as entries of a catalogue. A doubt is a message with its row and column."""

from collections.abc import Sequence
from decimal import Decimal
from functools import reduce

from openpyxl.utils import get_column_letter
from pydantic import ValidationError

from rules.kits.catalogue import ENTRY_TYPES, Catalogue, Entry, name_key
from rules.problems import BadInput, Problem
from rules.text import fold
from rules.values import first_problem
from sheets.exchange.columns import Column, count_headings, field_named, list_named
from sheets.exchange.documents import Unreadable, printable
from sheets.exchange.sheets_of_cells import Cell, Grid, read_grids

_HEADER_WITHIN = 30
_FAULTS_TOLD = 8
# The columns that give a list away, surest first.
_TELLING = {
    "weapons": {"dom", "ammunition", "rate"},
    "armour": {"prot", "malus", "slot"},
    "vehicles": {"speed", "distance"},
    "traits": {"pp", "relance"},
    "races": {"movement"},
    "formations": {"skill"},
}


def read_table(raw: bytes, section: str = "") -> tuple[Catalogue, list[Problem]]:
    """Each tab of a workbook may hold a list. With no `section`, its columns say which."""
    remarks: list[Problem] = []
    catalogue, found = Catalogue(), False
    grids = read_grids(raw, count_headings, remarks)
    for grid in grids:
        counts = [count_headings(cells) for _, cells in grid.rows[:_HEADER_WITHIN]]
        if not any(counts):
            if grid.rows and len(grids) > 1:
                remarks.append(Problem("tab_skipped", {"tab": printable(grid.name)}, "warning"))
            continue
        try:
            table = _Table(grid, counts.index(max(counts)), section, remarks)
            entries = table.entries(catalogue)
            catalogue, found = catalogue.merged(table.section, entries), found or bool(entries)
        except BadInput as refusal:
            if len(grids) == 1:
                raise Unreadable(refusal.problem.code, **refusal.problem.figures) from None
            raise Unreadable("in_tab", tab=printable(grid.name), reason=refusal.problem) from None
    if not found:
        raise Unreadable("no_entries")
    return catalogue, remarks


class _Table:
    def __init__(self, grid: Grid, header: int, section: str, remarks: list[Problem]) -> None:
        self.remarks = remarks
        self.row, self.headings = grid.rows[header]
        self.body = grid.rows[header + 1 :]
        for number, _cells in grid.rows[:header]:
            self._skip(number)
        fields = [field_named(cell) for cell in self.headings]
        titles = [*self.headings, grid.name, *(cells[0] for _, cells in grid.rows[:header])]
        telling = (name for name, columns in _TELLING.items() if columns & set(fields))
        named = next(filter(None, map(list_named, titles)), None)
        guess = "traits" if self._has_handicaps(fields) else next(telling, None)
        self.section = (
            section or (named if guess in {None, "formations"} else None) or guess or "equipment"
        )
        self.kind = ENTRY_TYPES[self.section]
        self.columns: dict[int, Column] = {}
        for index, field in enumerate(fields):
            self._add_column(index, self._own(field, fields), grid.delimiter)

    def _has_handicaps(self, fields: Sequence[str | None]) -> bool:
        kinds = (index for index, field in enumerate(fields) if field == "kind")
        words = {fold(str(row[i])) for i in kinds for _, row in self.body if i < len(row)}
        return bool(words & {"handicap", "avantage", "advantage"})

    def _own(self, field: str | None, fields: Sequence[str | None]) -> str | None:
        known = self.kind.model_fields
        if field == "skill" and "skills" in known:
            return "skills"
        if field == "price" and "pp" in known and "pp" not in fields:
            return "pp"
        return field if field in known else None

    def _add_column(self, index: int, field: str | None, delimiter: str) -> None:
        cells = [cells[index] for _, cells in self.body if index < len(cells)]
        if field is None:
            if any(cell != "" for cell in cells):
                self.remarks.append(Problem("column_skipped", self._column(index), "warning"))
        elif any(column.field == field for column in self.columns.values()):
            raise self._at(self.row, index, Problem("column_twice"))
        else:
            self.columns[index] = Column(field, cells, delimiter)

    def _column(self, index: int) -> dict[str, object]:
        heading = self.headings[index] if index < len(self.headings) else ""
        letter = get_column_letter(index + 1)
        return {"column": f"{letter} ({printable(heading)})" if heading else letter}

    def _at(self, row: int, index: int, reason: Problem, typed: Cell = "") -> BadInput:
        place = {"row": row, "reason": reason, **self._column(index)}
        if typed:
            return BadInput("at_filled_cell", typed=printable(str(typed)), **place)
        return BadInput("at_cell", **place)

    def _skip(self, row: int) -> None:
        self.remarks.append(Problem("row_skipped", {"row": row}, "warning"))

    def entries(self, earlier: Catalogue) -> tuple[Entry, ...]:
        indexes = {column.field: index for index, column in self.columns.items()}
        seen = {name_key(entry.name): entry for entry in earlier.entries(self.section)}
        entries = []
        faults: list[Problem] = []
        for number, cells in self.body:
            if len(cells) > len(self.headings):
                raise self._at(number, len(cells) - 1, Problem("cell_beyond"))
            if self._is_no_entry(cells):
                self._skip(number)
                continue
            try:
                entry = self._entry(number, cells, indexes)
            except BadInput as refusal:
                faults.append(refusal.problem)
                continue
            if (twin := seen.setdefault(name_key(entry.name), entry)) is entry:
                entries.append(entry)
            elif twin == entry:
                self._skip(number)
            else:
                twice = Problem("file_repeated_key", {"name": entry.name})
                raise self._at(number, indexes["name"], twice)
        if faults:
            told = reduce(_and_also, faults[:_FAULTS_TOLD])
            raise BadInput(told.code, **told.figures)
        return tuple(entries)

    def _is_no_entry(self, cells: list[Cell]) -> bool:
        """The header again, a ruled line, a total, or a subtitle alone on its row."""
        texts = [str(cell) for cell in cells if cell != ""]
        ruled = not "".join(texts).strip("-=:_ ")
        total = name_key(texts[0]) in {"total", "totaux", "somme", "sous total"}
        needs_figures = self.section in {"weapons", "armour", "traits", "vehicles"}
        alone = len(texts) == 1 and needs_figures and len(self.columns) > 2
        return cells == self.headings or ruled or total or alone or texts[0].startswith("# ")

    def _entry(self, number: int, cells: list[Cell], indexes: dict[str, int]) -> Entry:
        values: dict[str, object] = {}
        for index, column in self.columns.items():
            try:
                value = column.read(cells[index] if index < len(cells) else "")
            except BadInput as refusal:
                raise self._at(number, index, refusal.problem) from None
            if value is not None:
                values[column.field] = value
        try:
            return self.kind.model_validate(_unsigned(values))
        except ValidationError as error:
            location, problem = first_problem(error)
            index = indexes[str(location[0])]
            typed = cells[index] if index < len(cells) else ""
            raise self._at(number, index, problem, typed) from None


def _and_also(first: Problem, rest: Problem) -> Problem:
    return Problem("and_also", {"first": first, "rest": rest})


def _unsigned(values: dict[str, object]) -> dict[str, object]:
    """People write a malus as −1, and a handicap's price or dice with a minus."""
    numbers = {key: value for key, value in values.items() if isinstance(value, Decimal)}
    if any(numbers.get(key, 0) < 0 for key in ("pp", "dice")):
        values.setdefault("kind", "handicap")
    signed = ("malus", "pp", "dice") if values.get("kind") == "handicap" else ("malus",)
    values |= {key: abs(numbers[key]) for key in signed if key in numbers}
    if "price" in numbers:
        values["price"] = f"{numbers['price'].normalize():f}"
    return values
