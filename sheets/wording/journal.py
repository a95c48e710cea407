"""A journal line in words."""

from decimal import Decimal

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from pydantic import JsonValue

from rules.character.edits import Change
from rules.kits.skills import SKILLS
from sheets.models import Entry
from sheets.wording import labels
from sheets.wording.numbers import format_amount

_PROSE = frozenset({"description", "history", "notes", "justification", "address"})
_AMOUNTS = frozenset({"money", "salary", "worth"})
_QUOTED_LENGTH = 40


def describe_entry(entry: Entry) -> str:
    if entry.change is None:
        return {
            Entry.Kind.CREATED: _("Character created"),
            Entry.Kind.COPIED: _("Copied from another character"),
            Entry.Kind.EXAMPLE: _("Started from an example"),
            Entry.Kind.PORTRAIT: _("Portrait changed"),
        }[Entry.Kind(entry.kind)]
    described = describe_change(entry.change)
    if entry.kind == Entry.Kind.UNDO:
        return _("Undo — %(change)s") % {"change": described}
    return described


def describe_change(change: Change) -> str:
    if change.field == "finished":
        return _("Creation finished") if change.after else _("Creation reopened")
    if change.kind == "set":
        return _("%(what)s: %(detail)s") % {"what": _subject(change), "detail": _detail(change)}
    wording = {
        "add": _("%(section)s: added “%(name)s”"),
        "remove": _("%(section)s: removed “%(name)s”"),
        "roll": _("%(section)s dice rolled: %(faces)s"),
        "declare": _("%(section)s dice declared: %(faces)s"),
        "unlock": _("%(section)s dice unlocked"),
    }[change.kind]
    return wording % {
        "section": labels.SECTIONS[change.section],
        "name": change.name or labels.UNNAMED,
        "faces": ", ".join(map(str, change.after)) if isinstance(change.after, list) else "",
    }


def _subject(change: Change) -> str:
    field = str(labels.FIELDS[change.field])
    if change.field == "bought":
        return _("%(reserve)s bought") % {"reserve": labels.SECTIONS[change.section]}
    if not change.line and change.section != "vocation":
        return field
    if change.field == "name":
        return str(labels.SECTIONS[change.section])
    name = labels.line_name(change.section, change.line, change.name)
    return name if change.field == "level" else f"{name} · {field}"


def _detail(change: Change) -> str:
    if change.field in _PROSE:
        return _("text edited")
    before, after = change.before, change.after
    if isinstance(before, list) and isinstance(after, list):
        gained = [f"+ {_shown('skill', skill)}" for skill in after if skill not in before]
        lost = [f"− {_shown('skill', skill)}" for skill in before if skill not in after]
        return ", ".join(gained + lost)
    return f"{_shown(change.field, before)} → {_shown(change.field, after)}"


def _shown(field: str, value: JsonValue) -> str:
    if value is None or value == "":
        return "—"
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    text = str(value)
    if field in labels.CHOICES:
        return str(labels.CHOICES[field][text])
    if field == "skill":
        return labels.skill_name(text) if text in SKILLS else _("an original skill")
    if field in _AMOUNTS:
        return format_amount(Decimal(text))
    return Truncator(text).chars(_QUOTED_LENGTH)
