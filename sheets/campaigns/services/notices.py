"""Telling someone what another has done: on their next page, and for an answer by mail too."""

import logging

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.utils import translation

from sheets.accounts.services import site_address
from sheets.models import Campaign, Character, Membership, Notice, User
from sheets.models.prepared import prepared
from sheets.wording.campaigns import describe_notice

logger = logging.getLogger(__name__)

_SHOWN_AT_ONCE = 5


def tell_owner(character: Character, actor: User, code: str, **figures: object) -> Notice | None:
    if character.owner_id == actor.pk or character.kind != Character.Kind.PLAYER:
        return None
    figures |= {"name": character.sheet.dossier.identity.name, "gm": actor.username}
    url = character.get_absolute_url()
    return Notice.objects.create(user_id=character.owner_id, code=code, figures=figures, url=url)


def tell(user: User, code: str, url: str, **figures: object) -> None:
    user.notices.create(code=code, figures=figures, url=url)


def tell_gms(campaign: Campaign, actor: User, code: str, **figures: object) -> None:
    figures |= {"campaign": campaign.name, "player": actor.username}
    gms = campaign.memberships.filter(role__in=Membership.GM_ROLES).exclude(user=actor)
    url = campaign.get_absolute_url()
    Notice.objects.bulk_create(
        Notice(user_id=gm.user_id, code=code, figures=figures, url=url) for gm in gms
    )


def mail(notice: Notice | None, body: str = "") -> None:
    """Sent once the transaction has committed. The answer stands even if the mail fails."""
    if not (notice and settings.MAIL_ENABLED and notice.user.email):
        return
    with translation.override(notice.user.language):
        subject = describe_notice(notice)
    text = "\n\n".join(filter(None, (subject, body, site_address() + notice.url)))

    def send() -> None:
        try:
            send_mail(" ".join(subject.split()), text, None, [notice.user.email])
        except OSError as error:
            logger.error("Could not send a mail to user %s: %s", notice.user_id, error)

    transaction.on_commit(send)


_oldest = prepared(lambda user: Notice.objects.filter(user=user)[:_SHOWN_AT_ONCE])


def take_notices(user: User) -> list[tuple[Notice, str]]:
    found = _oldest(user.pk)
    if found:
        user.notices.filter(pk__in=[notice.pk for notice in found]).delete()
    return [(notice, describe_notice(notice)) for notice in found]
