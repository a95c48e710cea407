"""A character's choices as one immutable value, and how its parts are addressed.

A *section* is a field of the build or of the dossier. It is one record (`vocation`) or a
list of lines (`weapons`). A section, a line id and a field name point at any choice.
The career is no section: no edit reaches it.
"""

from typing import Literal, Self, get_args, get_origin

from rules.character.build import Build, Line
from rules.character.career import Career
from rules.character.dossier import Dossier
from rules.values import Value

_FIELDS = {**Build.model_fields, **Dossier.model_fields}

BUILD_SECTIONS = frozenset(Build.model_fields)
LINE_TYPES: dict[str, type[Line]] = {
    section: get_args(field.annotation)[0]
    for section, field in _FIELDS.items()
    if get_origin(field.annotation) is tuple
}
RECORD_SECTIONS = frozenset(_FIELDS) - set(LINE_TYPES)


class Sheet(Value):
    version: Literal[1] = 1
    build: Build = Build()
    dossier: Dossier = Dossier()
    career: Career = Career()

    def record(self, section: str) -> Value:
        record: Value = getattr(self._holder(section), section)
        return record

    def lines(self, section: str) -> tuple[Line, ...]:
        lines: tuple[Line, ...] = getattr(self._holder(section), section)
        return lines

    def line(self, section: str, line_id: str) -> Line | None:
        return next((line for line in self.lines(section) if line.id == line_id), None)

    def replace(self, section: str, content: Value | tuple[Line, ...]) -> Self:
        holder = self._holder(section).model_copy(update={section: content})
        return self.model_copy(update={"build" if section in BUILD_SECTIONS else "dossier": holder})

    def amend(self, section: str, **values: object) -> Self:
        """Set fields of a record to values that are known to be valid."""
        return self.replace(section, self.record(section).model_copy(update=values))

    def with_career(self, **values: object) -> Self:
        return self.model_copy(update={"career": self.career.model_copy(update=values)})

    def _holder(self, section: str) -> Value:
        return self.build if section in BUILD_SECTIONS else self.dossier
