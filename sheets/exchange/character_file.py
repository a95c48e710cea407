"""Turning a character file into a sheet. No derived figure in a file is ever read."""

import base64
import binascii
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from rules.character.checks import first_error, problems
from rules.character.editing import apply_edit
from rules.character.edits import Finish
from rules.character.figures import figures
from rules.character.ruleset import STANDARD
from rules.character.sheet import Sheet
from rules.play.state import State
from rules.problems import Problem, Refusal
from sheets.exchange import character_schema as schema
from sheets.exchange import containers
from sheets.exchange.career_file import with_career
from sheets.exchange.character_rows import Converter
from sheets.exchange.documents import Unreadable, located, path_of, read_json
from sheets.exchange.formats import CHARACTER, KIT

# In a file's state of play, the id of the character itself.
SELF = "self"
MAX_CHARACTERS = 500

_CLAIMS = ("budget", "starting_renom", "starting_destin", "granted", "waived", "world_skills")
# No GM's word makes these go away.
_STANDING_FAULTS = frozenset({"in_debt", "slot_taken", "unknown_line", "ambiguous_line"})


@dataclass(frozen=True)
class Imported:
    sheet: Sheet
    # What is wrong with the file, and cannot be seen on the sheet.
    remarks: tuple[Problem, ...]
    state: State = field(default_factory=State)
    journal: tuple[schema.PastLine, ...] = ()
    # As it came: nothing has checked that it is a picture.
    portrait: bytes = b""

    @property
    def breaks_rules(self) -> bool:
        faulty = any(remark.severity == "error" for remark in self.remarks)
        return faulty or first_error(self.sheet, STANDARD) is not None


def read_characters(raw: bytes) -> list[Imported]:
    """Whatever import accepts: a character file, one of our PDFs, or a ZIP of character files."""
    containers.require_small(raw)
    if not containers.is_zip(raw):
        return [read_character(raw)]
    found: list[Imported] = []
    with containers.open_zip(raw) as archive:
        for name in filter(_is_character, archive.namelist()):
            if len(found) == MAX_CHARACTERS:
                raise Unreadable("too_many_rows", limit=MAX_CHARACTERS)
            try:
                found.append(convert(read_json(archive.read(name))))
            except Unreadable as refusal:
                raise Unreadable(
                    "file_bad_value", path=path_of([name]), reason=refusal.problem
                ) from None
    if not found:
        raise Unreadable("archive_without_character")
    return found


def _is_character(name: str) -> bool:
    """An account's download also holds its campaigns and revisions, and macOS adds its own."""
    *folders, file = name.lower().split("/")
    foreign = {"__macosx", "campaigns", "revisions"} & set(folders)
    return file.endswith(".json") and file != "account.json" and not foreign


def read_character(raw: bytes) -> Imported:
    containers.require_small(raw)
    if containers.is_zip(raw):
        raise Unreadable("file_is_archive")
    return convert(read_json(containers.attached_character(raw) if containers.is_pdf(raw) else raw))


def convert(document: Any) -> Imported:
    """A new character comes out finished if it is legal, and as a draft if not."""
    if KIT.is_of(document):
        raise Unreadable("file_is_kit")
    if not CHARACTER.is_of(document):
        raise Unreadable("file_foreign")
    with located():
        file = schema.CharacterFile.model_validate(CHARACTER.current(document))
        converter = Converter(file)
        sheet, faults = with_career(converter.sheet(), file)
    if sheet.career.sealed is None and not file.draft:
        with suppress(Refusal):
            sheet, _ = apply_edit(sheet, Finish(), STANDARD)
    if sheet.career.sealed and file.allowed_by_gm:
        sheet, faults = _on_a_gms_word(sheet, faults)
    remarks = [*faults, *_unknown_keys(file, ()), *converter.remarks]
    if any(getattr(file, key) for key in (*_CLAIMS, "creation_over")):
        remarks.append(Problem("file_claims", severity="warning"))
    sheet = sheet.with_career(fate=file.fate)
    return Imported(sheet, tuple(remarks), file.state, file.journal, _decoded(file.portrait))


def _on_a_gms_word(sheet: Sheet, faults: list[Problem]) -> tuple[Sheet, list[Problem]]:
    """Each fault is still told, as a warning. A campaign that it joins will judge them anew."""
    seen = problems(sheet, figures(sheet, STANDARD), STANDARD)
    errors = [p for p in seen if p.severity == "error" and p.code not in _STANDING_FAULTS]
    allowed = [
        fault
        if fault.code in _STANDING_FAULTS
        else Problem("allowed_by_gm", {"reason": fault}, "warning")
        for fault in (*faults, *errors)
    ]
    return sheet.with_career(accepted=True), allowed


def _decoded(portrait: str) -> bytes:
    try:
        return base64.b64decode(portrait.rpartition(",")[2])
    except (binascii.Error, ValueError):
        raise Unreadable(
            "file_bad_value", path="portrait", reason=Problem("not_a_picture")
        ) from None


def _unknown_keys(part: schema.Part, location: tuple[int | str, ...]) -> Iterator[Problem]:
    for key in sorted(part.model_extra or ()):
        if key != "$schema":
            yield Problem("unknown_key", {"path": path_of((*location, key))}, "warning")
    for key in type(part).model_fields:
        value = getattr(part, key)
        if isinstance(value, schema.Part):
            yield from _unknown_keys(value, (*location, key))
        elif isinstance(value, tuple):
            for index, row in enumerate(value):
                if isinstance(row, schema.Part):
                    yield from _unknown_keys(row, (*location, key, index))
