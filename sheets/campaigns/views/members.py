from uuid import UUID

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from rules.text import fold
from sheets.accounts.access import account_required
from sheets.campaigns import access
from sheets.campaigns.services import members
from sheets.characters.forms.edits import read_number
from sheets.models import Membership, User

_ROLES = Membership.Role.values


@require_safe
@account_required
def member_list(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    member = access.membership(user, pk)
    everyone = member.campaign.memberships.select_related("user")
    if not member.is_gm:
        everyone = everyone.present()
    listed = sorted(everyone, key=lambda m: (_ROLES.index(m.role), fold(m.user.username)))
    context = {"member": member, "campaign": member.campaign, "members": listed}
    return render(request, "campaigns/members.html", context)


@require_POST
@account_required
def set_role(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    access.gm_membership(user, pk)
    role = request.POST.get("role", "")
    if role not in _ROLES:
        raise BadRequest
    members.set_role(user, pk, read_number(request.POST, "member"), Membership.Role(role))
    return redirect("campaigns:members", pk)


@require_POST
@account_required
def leave(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    members.leave(user, pk)
    messages.success(request, _("You have left the campaign. Your characters are still yours."))
    return redirect("characters:list")


@require_POST
@account_required
def archive(request: HttpRequest, user: User, pk: UUID) -> HttpResponse:
    members.set_archived(user, pk, "resume" not in request.POST)
    return redirect("campaigns:home", pk)
