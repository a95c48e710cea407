from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from sheets.models import User

Arguments = ParamSpec("Arguments")


def current_account(request: HttpRequest) -> User | None:
    user = request.user
    return user if isinstance(user, User) and not user.is_visitor else None


def account_required(
    view: Callable[Concatenate[HttpRequest, User, Arguments], HttpResponse],
) -> Callable[Concatenate[HttpRequest, Arguments], HttpResponse]:
    """Like `login_required`, which a visitor would pass. The view gets the account."""

    @wraps(view)
    def guarded(
        request: HttpRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> HttpResponse:
        account = current_account(request)
        if account is None:
            return redirect_to_login(request.get_full_path())
        return view(request, account, *args, **kwargs)

    return guarded
