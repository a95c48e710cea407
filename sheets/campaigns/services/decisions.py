"""The GM's last word on one character. Each decision has a reason, and a line in the journal."""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction

from rules.character import awards
from rules.character.career import Award
from rules.character.grants import Outcome
from rules.character.ruleset import Ruleset
from rules.character.sealing import as_sealed
from rules.character.sheet import Sheet
from rules.problems import Refusal
from sheets.campaigns import access
from sheets.campaigns.services import approval, notices
from sheets.characters.services import journal, revisions
from sheets.models import Character, Entry, Revision, User


class Warned(Refusal):
    """The decision takes away what is already spent. It goes through once that is confirmed."""


def replace_sheet(character: Character, sheet: Sheet, *, confirmed: bool) -> None:
    warning = awards.already_spent(character.sheet, sheet, character.ruleset)
    if warning and not confirmed:
        raise Warned(warning.code, **warning.figures)
    character.sheet = sheet


def pay(character: Character, gm: User, award: Award, *, confirmed: bool = False) -> None:
    if award.scenario and not character.sheet.career.accepted:
        raise Refusal("creation_not_over")
    replace_sheet(character, awards.add_award(character.sheet, award), confirmed=confirmed)
    journal.record_award(character, gm, award)
    notices.tell_owner(character, gm, "awarded", title=award.title, pp=award.pp)


def take_back(
    character: Character, gm: User, award: Award, reason: str, *, confirmed: bool
) -> None:
    replace_sheet(
        character,
        awards.remove_award(character.sheet, award, character.ruleset),
        confirmed=confirmed,
    )
    journal.record_award(character, gm, award, undone=True, reason=reason)
    notices.tell_owner(character, gm, "award_undone", title=award.title, word=reason)


@transaction.atomic
def grant_award(user: User, pk: UUID, award: Award, *, confirmed: bool = False) -> None:
    pay(access.governed_character(user, pk), user, award, confirmed=confirmed)


@transaction.atomic
def undo_award(
    user: User, pk: UUID, award_id: str, reason: str, *, confirmed: bool = False
) -> None:
    character = access.governed_character(user, pk)
    award = awards.find_award(character.sheet, award_id)
    take_back(character, user, award, reason, confirmed=confirmed)


@transaction.atomic
def overrule(
    user: User,
    pk: UUID,
    decision: Callable[[Sheet, Ruleset], Outcome],
    reason: str,
    *,
    confirmed: bool = False,
) -> None:
    """`decision` is one of those in `rules.character.grants`."""
    character = access.governed_character(user, pk)
    sheet, change = decision(character.sheet, character.ruleset)
    replace_sheet(character, sheet, confirmed=confirmed)
    journal.record(character, user, Entry.Kind.GRANT, change=change, pp=change.pp, reason=reason)
    approve_as_granted(character, user, reason)
    notices.tell_owner(character, user, "overruled", word=reason)


def approve_as_granted(character: Character, user: User, reason: str) -> None:
    """A GM has changed the approved build, which makes a revision of its own."""
    revisions.close_submission(character, user, Revision.State.STALE)
    if previous := revisions.standing_approval(character):
        # With the prose and gear that she last saw, so that the next review still shows the new.
        approved = as_sealed(character.sheet).but(dossier=previous.sheet.dossier)
        revision = approval.new_revision(character, approved, granted=True, answer=reason)
        approval.decide(revision, Revision.State.APPROVED, user)
