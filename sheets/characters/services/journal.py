from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet

from rules.character.career import Award
from rules.character.edits import Change
from sheets.models import Character, Entry, User

PAGE_LENGTH = 10

_ONE_SITTING = timedelta(minutes=10)
# Erasing this many characters at once starts a new line, so that Undo brings them back.
_LARGE_ERASURE = 40
# Undo does not reach back past these.
_TURNING_POINTS = (Entry.Kind.JOINED, Entry.Kind.LEFT, Entry.Kind.HANDED_OUT, Entry.Kind.APPROVED)
_CHOSEN_NOT_TYPED = frozenset({"mode", "kind", "slot", "skill"})


def append(character: Character, entry: Entry, *changed_fields: str) -> None:
    """Save a locked character as its next version, with the line that tells why."""
    character.version += 1
    character.updated_at = entry.at
    character.save(update_fields=["version", "updated_at", *changed_fields])
    entry.character, entry.number = character, character.version
    entry.save()


def record(character: Character, actor: User | None, kind: Entry.Kind, **values: Any) -> Entry:
    """Save all of a locked character, with a line for an event in its life."""
    entry = Entry(kind=kind, actor=actor, **values)
    append(character, entry, "sheet", "campaign", "review", "kind", "owner", "share_token")
    return entry


def record_award(
    character: Character, actor: User, award: Award, *, undone: bool = False, reason: str = ""
) -> Entry:
    masters = {skill: _skill_name(character, skill) for skill in award.masters}
    return record(
        character,
        actor,
        Entry.Kind.AWARD_UNDONE if undone else Entry.Kind.AWARD,
        awarded=-award.pp if undone else award.pp,
        details={**award.model_dump(mode="json"), "masters": masters},
        reason=reason,
    )


def _skill_name(character: Character, skill: str) -> str:
    build = character.sheet.build
    return next(
        (line.name for line in (*build.skills, *build.original_skills) if line.id == skill), ""
    )


def merged_into(latest: Entry, entry: Entry) -> Entry:
    """Autosaves of one text make one line, which keeps its first and last state only."""
    if not (
        latest.kind == entry.kind == Entry.Kind.EDIT
        and latest.actor_id == entry.actor_id
        and entry.at - latest.at < _ONE_SITTING
        and latest.change
        and entry.change
        and _continues_typing(latest.change, entry.change)
    ):
        return entry
    latest.change = entry.change.model_copy(update={"before": latest.change.before})
    latest.key, latest.at = entry.key, entry.at
    return latest


def _continues_typing(earlier: Change, later: Change) -> bool:
    return (
        (earlier.section, earlier.line, earlier.field) == (later.section, later.line, later.field)
        and later.field not in _CHOSEN_NOT_TYPED
        and not (earlier.pp or later.pp or _erases(earlier) or _erases(later))
        and isinstance(later.before, str)
    )


def _erases(change: Change) -> bool:
    after = str(change.after or "")
    return not after or len(str(change.before or "")) - len(after) >= _LARGE_ERASURE


def next_to_undo(character: Character, user: User) -> Entry | None:
    own_edits = Q(kind=Entry.Kind.EDIT, actor=user, undone_by=None)
    latest = character.entries.filter(own_edits | Q(kind__in=_TURNING_POINTS)).first()
    return latest if latest and latest.kind == Entry.Kind.EDIT else None


def journal_page(character: Character, before: int | None = None) -> tuple[list[Entry], bool]:
    """The newest lines before a line number, and whether there are older ones."""
    entries: QuerySet[Entry] = character.entries.select_related("actor")
    if before is not None:
        entries = entries.filter(number__lt=before)
    found = list(entries[: PAGE_LENGTH + 1])
    return found[:PAGE_LENGTH], len(found) > PAGE_LENGTH


def career_entries(character: Character) -> QuerySet[Entry]:
    """Every line that moves PP or marks an event, without the edits of prose and gear."""
    edits = Q(
        kind__in=(
            Entry.Kind.EDIT,
            Entry.Kind.UNDO,
            Entry.Kind.PORTRAIT,
            Entry.Kind.PLAY,
            Entry.Kind.PAST,
        )
    )
    dice = Q(change__kind__in=("roll", "reroll", "declare", "unlock"))
    return character.entries.filter(~edits | ~Q(pp=0) | dice).select_related("actor")
