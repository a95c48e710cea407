"""Who may reach a character. To anyone else it does not exist."""

from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from sheets.models import Character, Membership, Revision, User


def own_characters(user: User, *, binned: bool = False) -> QuerySet[Character]:
    return Character.objects.filter(owner=user, binned_at__isnull=not binned)


def _reachable(user: User, *, binned: bool = False) -> QuerySet[Character]:
    """A character is open to its owner and to its campaign's GMs; in the bin, to its owner."""
    running = Membership.objects.filter(
        campaign=OuterRef("campaign"), user=user, role__in=Membership.GM_ROLES
    )
    allowed = Q(owner=user) if binned else Q(owner=user) | Q(Exists(running))
    characters: QuerySet[Character] = Character.objects.annotate(read_by_gm=Exists(running))  # type: ignore[no-redef]
    return characters.filter(allowed, binned_at__isnull=not binned)


def readable_character(user: User, pk: UUID) -> Character:
    return get_object_or_404(_reachable(user).select_related("campaign", "owner"), pk=pk)


def locked_character(user: User, pk: UUID, *, binned: bool = False) -> Character:
    """For writing: call it inside a transaction, which then has the row to itself.

    The campaign is not joined in: after waiting for the lock, PostgreSQL would not read it anew.
    """
    return get_object_or_404(_reachable(user, binned=binned).select_for_update(), pk=pk)


def as_owner(character: Character, user: User) -> Character:
    """An NPC or a pre-made character belongs to all its campaign's GMs."""
    if character.owner_id != user.pk and character.kind == Character.Kind.PLAYER:
        raise Http404
    return character


def as_gm(character: Character) -> Character:
    if not character.read_by_gm:
        raise Http404
    return character


def readable_revisions(character: Character, user: User) -> QuerySet[Revision]:
    """A GM reads those of her own campaign."""
    revisions = character.revisions.select_related("campaign")
    return (
        revisions
        if character.owner_id == user.pk
        else revisions.filter(campaign=character.campaign)
    )
