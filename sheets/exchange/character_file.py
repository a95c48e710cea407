"""Turning a character file into a sheet. No derived figure in a file is ever read."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from rules.character.build import ATHLETICS
from rules.character.editing import apply_edit
from rules.character.edits import Finish
from rules.character.ruleset import STANDARD
from rules.character.sheet import Sheet
from rules.kits.presets import names_athletics, slot_named
from rules.kits.skills import SKILLS, skill_named
from rules.problems import Problem, Refusal
from rules.text import fold
from rules.values import first_problem
from sheets.exchange import character_schema as schema
from sheets.exchange.career_file import with_career
from sheets.exchange.documents import Unreadable, printable, read_json

Row = dict[str, Any]


@dataclass(frozen=True)
class Imported:
    sheet: Sheet
    # What is wrong with the file, and cannot be seen on the sheet.
    remarks: tuple[Problem, ...]


def read_character(raw: bytes) -> Imported:
    """A new character comes out finished if it is legal, and as a draft if not."""
    document = read_json(raw)
    _require_our_format(document)
    try:
        file = schema.CharacterFile.model_validate(document)
        converter = _Converter(file)
        sheet = converter.sheet()
    except ValidationError as error:
        location, problem = first_problem(error)
        raise Unreadable("file_bad_value", path=_path(location), reason=problem) from None
    remarks = [*_unknown_keys(file, ()), *converter.remarks]
    if file.scenarios:
        sheet, faults = with_career(sheet, file.scenarios)
        return Imported(sheet, (*faults, *remarks))
    with suppress(Refusal):
        sheet, _ = apply_edit(sheet, Finish(), STANDARD)
    return Imported(sheet, tuple(remarks))


def _require_our_format(document: Any) -> None:
    if not isinstance(document, dict) or document.get("format") != schema.FORMAT:
        raise Unreadable("file_foreign")
    version = document.get("version")
    if type(version) is int and version > schema.VERSION:
        raise Unreadable("file_too_new", version=version, known=schema.VERSION)
    if isinstance(version, bool) or version not in (schema.VERSION, str(schema.VERSION)):
        raise Unreadable("file_no_version", known=schema.VERSION)


def _path(location: Sequence[int | str]) -> str:
    """Rows are counted from 1, as people count them."""
    steps = (
        f"[{step + 1}]" if isinstance(step, int) else f".{printable(step)}" for step in location
    )
    return "".join(steps).removeprefix(".")


def _unknown_keys(part: schema.Part, location: tuple[int | str, ...]) -> Iterator[Problem]:
    for key in sorted(part.model_extra or ()):
        yield Problem("unknown_key", {"path": _path((*location, key))}, "warning")
    for key in type(part).model_fields:
        value = getattr(part, key)
        if isinstance(value, schema.Part):
            yield from _unknown_keys(value, (*location, key))
        elif isinstance(value, tuple):
            for index, row in enumerate(value):
                if isinstance(row, schema.Part):
                    yield from _unknown_keys(row, (*location, key, index))


def _fields(part: schema.Part) -> Row:
    return {key: getattr(part, key) for key in type(part).model_fields}


def _with_ids(section: str, rows: Sequence[Row]) -> list[Row]:
    return [{"id": f"{section}_{number}", **row} for number, row in enumerate(rows, 1)]


class _Converter:
    def __init__(self, file: schema.CharacterFile) -> None:
        self.file = file
        self.remarks: list[Problem] = []
        self.listed, self.original = self._sort_skills()

    def sheet(self) -> Sheet:
        file = self.file
        build = {
            "basics": {"mode": file.mode, "pr": file.pr},
            "race": _fields(file.race),
            "vocation": _fields(file.vocation),
            "formations": self._formations(),
            "skills": self.listed,
            "original_skills": self.original,
            "traits": self._rows("traits"),
            "influences": self._rows("influences"),
            "pv": _reserve(file.pv),
            "pf": _reserve(file.pf),
        }
        identity = ("name", "player", "address", "description", "history")
        dossier = {
            "identity": {key: getattr(file, key) for key in identity},
            "purse": {"money": file.money, "salary": file.salary, "currency": file.currency},
            "customs": _with_ids("customs", [{"name": name} for name in file.customs]),
            "languages": _with_ids("languages", [{"name": name} for name in file.languages]),
            "armour": [
                {**row, "slot": row["slot"] or slot_named(row["name"])}
                for row in self._rows("armour")
            ],
            **{key: self._rows(key) for key in ("valuables", "weapons", "equipment", "vehicles")},
        }
        return Sheet.model_validate({"build": build, "dossier": dossier})

    def _sort_skills(self) -> tuple[list[Row], list[Row]]:
        """A name that the book does not list is an original skill, still to be justified."""
        listed: dict[str, int] = {}
        original = [_fields(skill) for skill in self.file.original_skills]
        for name, level in self.file.skills.items():
            skill = skill_named(name)
            if skill in listed:
                raise Unreadable("file_repeated_key", name=printable(name))
            if skill:
                listed[skill] = level
            elif level:
                original.append({"name": name, "level": level})
        lines = [
            {"id": skill, "name": SKILLS[skill].fr, "level": level}
            for skill, level in sorted(listed.items())
            if level
        ]
        return lines, _with_ids("original_skills", original)

    def _rows(self, section: str) -> list[Row]:
        rows = [_fields(part) for part in getattr(self.file, section)]
        for row in rows:
            if "skills" in row:
                skills = (self._skill_id(name, row["name"]) for name in row["skills"])
                row["skills"] = tuple(dict.fromkeys(filter(None, skills)))
            if row.get("skill"):
                row["skill"] = self._skill_id(row["skill"], row["name"])
        return _with_ids(section, rows)

    def _formations(self) -> list[Row]:
        rows = self._rows("formations")
        if athletics := [row for row in rows if names_athletics(row["name"])]:
            max(athletics, key=lambda row: row["level"])["id"] = ATHLETICS
        return rows

    def _skill_id(self, name: str, line_name: str) -> str:
        originals = (row["id"] for row in self.original if fold(row["name"]) == fold(name))
        skill = skill_named(name) or next(originals, "")
        if not skill:
            self.remarks.append(
                Problem("unknown_skill", {"name": line_name, "other": name}, "warning")
            )
        return skill


def _reserve(reserve: schema.Reserve) -> Row:
    dice = [{"face": face, "declared": True} for face in reserve.dice]
    return {"dice": dice, "locked": bool(dice), "bought": reserve.bought}
