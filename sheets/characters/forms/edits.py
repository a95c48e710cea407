"""From what the page posts to the edit that it asks for. `rules` validates the values."""

import re

from django.http import QueryDict
from django.utils.translation import get_language

from rules.character import edits
from rules.character.reserves import GOVERNING_SKILLS, ReserveName
from rules.dice.notation import parse_faces
from rules.kits.presets import PRESETS
from rules.numbers import parse_amount, parse_whole
from rules.problems import BadInput
from sheets.characters.chance import new_id, throw_die
from sheets.characters.rows import WIDGETS

_KEY = re.compile(r"[0-9a-z-]{0,40}")
_LARGEST_ID = 10**15


def read_edit(data: QueryDict) -> edits.Edit:
    section, line = data.get("section", ""), data.get("line", "")
    match data.get("op"):
        case "set" if "value" in data:
            value, seen = _value(data, "value"), _value(data, "seen")
            return edits.SetField(section, line, data.get("field", ""), value, seen)
        case "link" | "unlink":
            return edits.LinkSkill(section, line, data.get("value", ""), data["op"] == "link")
        case "add":
            return edits.AddLine(section, new_id(), _new_line(data, section))
        case "remove":
            return edits.RemoveLine(section, line)
        case "roll":
            return edits.RollDice(_reserve(section), throw_die)
        case "reroll":
            return edits.RerollDeclared(_reserve(section), throw_die)
        case "declare":
            return edits.DeclareDice(_reserve(section), parse_faces(data.get("value", "")))
        case "unlock":
            return edits.UnlockDice(_reserve(section))
        case "finish":
            return edits.Finish()
        case "reopen":
            return edits.Reopen()
    raise BadInput("bad_request")


def read_key(data: QueryDict) -> str:
    key = data.get("key", "")
    if not _KEY.fullmatch(key):
        raise BadInput("bad_request")
    return key


def read_number(data: QueryDict, name: str) -> int:
    try:
        return parse_whole(data.get(name), 0, _LARGEST_ID)
    except BadInput:
        raise BadInput("bad_request") from None


def _value(data: QueryDict, name: str) -> object:
    typed = data.get(name)
    if typed and typed.strip() and WIDGETS.get(data.get("field", "")) == "amount":
        # The page's language decides, since another tab may have changed the cookie's.
        return parse_amount(typed, decimal_comma=data.get("language", get_language()) == "fr")
    return typed


def _new_line(data: QueryDict, section: str) -> dict[str, object]:
    if "preset" in data:
        preset = PRESETS.get(section, {}).get(data.get("preset", ""))
        if preset is None:
            raise BadInput("bad_request")
        return {**preset.values, "name": preset.names.in_language(get_language())}
    values: dict[str, object] = {"name": data.get("entry") or data.get("value", "")}
    if section == "wishes":
        target, _, line = data.get("value", "").partition("/")
        return {"section": target, "line": line, "goal": data.get("goal")}
    if "kind" in data:
        values["kind"] = data["kind"]
    return values


def _reserve(section: str) -> ReserveName:
    for name in GOVERNING_SKILLS:
        if name == section:
            return name
    raise BadInput("bad_request")
