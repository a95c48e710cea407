"""Who may reach a character. To anyone else it does not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec
from uuid import UUID

from django.contrib.auth.views import redirect_to_login
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from sheets.models import Character, User

Arguments = ParamSpec("Arguments")


def user_required(
    view: Callable[Concatenate[HttpRequest, User, Arguments], HttpResponse],
) -> Callable[Concatenate[HttpRequest, Arguments], HttpResponse]:
    """The view gets the account or the visitor. A login page never lands in a fragment."""

    @wraps(view)
    def guarded(
        request: HttpRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> HttpResponse:
        if isinstance(request.user, User):
            return view(request, request.user, *args, **kwargs)
        if "HX-Request" in request.headers:
            return HttpResponse(status=403)
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")

    return guarded


def own_characters(user: User, *, binned: bool = False) -> QuerySet[Character]:
    return Character.objects.filter(owner=user, binned_at__isnull=not binned)


def readable_character(user: User, pk: UUID) -> Character:
    return get_object_or_404(own_characters(user), pk=pk)


def locked_character(user: User, pk: UUID, *, binned: bool = False) -> Character:
    """For writing: call it inside a transaction, which then has the row to itself."""
    return get_object_or_404(own_characters(user, binned=binned).select_for_update(), pk=pk)
