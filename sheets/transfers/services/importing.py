from dataclasses import replace

from django.db import transaction

from rules.character.prices import balance
from rules.problems import BadInput, Problem
from sheets.characters import pictures
from sheets.characters.services import collection, uploads
from sheets.characters.services.portraits import digest_of
from sheets.exchange.character_file import SELF, Imported, read_characters
from sheets.models import Character, Entry, Portrait, User
from sheets.wording.problems import describe_problem

_FAULTS_KEPT = 10


def understood(raw: bytes) -> list[Imported]:
    return [with_checked_portrait(imported) for imported in read_characters(raw)]


def with_checked_portrait(imported: Imported) -> Imported:
    """A bad picture is no reason to lose the character."""
    try:
        return replace(
            imported, portrait=imported.portrait and pictures.as_portrait(imported.portrait)
        )
    except BadInput as refusal:
        remark = Problem(
            "file_bad_value", {"path": "portrait", "reason": refusal.problem}, "warning"
        )
        return replace(imported, portrait=b"", remarks=(*imported.remarks, remark))


@transaction.atomic
def import_upload(user: User, key: str) -> list[Character]:
    return [_create(user, imported) for imported in understood(uploads.take(user, key))]


def _create(user: User, imported: Imported) -> Character:
    """Its past comes first in its journal, as words. One line then opens its books."""
    collection.require_room(user)
    character = Character(owner=user, sheet=imported.sheet, version=len(imported.journal))
    own = character.pk.hex
    tracks = (track.but(by=own if track.by == SELF else "") for track in imported.state.tracks)
    character.state = imported.state.but(tracks=tuple(tracks))
    character.portrait_digest = digest_of(imported.portrait)
    character.save(force_insert=True)
    if imported.portrait:
        Portrait.objects.create(character=character, jpeg=imported.portrait)
    entries = [
        Entry(
            kind=Entry.Kind.PAST,
            at=line.at,
            reason=line.reason,
            details=line.model_dump(include={"text", "by", "pp"}),
        )
        for line in imported.journal
    ]
    books = balance(character.sheet, character.ruleset)
    told = (r for r in imported.remarks if r.severity == "error" or r.code == "allowed_by_gm")
    faults = "\n".join([*map(describe_problem, told)][:_FAULTS_KEPT])
    entries.append(
        Entry(
            kind=Entry.Kind.IMPORTED,
            actor=user,
            pp=books.spent,
            awarded=books.awarded,
            reason=faults,
        )
    )
    for number, entry in enumerate(entries):
        entry.character, entry.number = character, number
    Entry.objects.bulk_create(entries, batch_size=500)
    return character
