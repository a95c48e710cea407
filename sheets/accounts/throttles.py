"""Limits on repeated attempts, counted in the database so that all processes share them."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from sheets.models import Throttle

WINDOW_MINUTES = 15


def client_address(request: HttpRequest) -> str:
    """Each trusted proxy appends its client to X-Forwarded-For; what precedes may be forged."""
    forwarded = request.headers.get("X-Forwarded-For", "").replace(",", " ").split()
    if 0 < settings.PROXY_COUNT <= len(forwarded):
        return forwarded[-settings.PROXY_COUNT]
    return str(request.META.get("REMOTE_ADDR", ""))


def _key(subject: str) -> str:
    return salted_hmac("throttle", subject, algorithm="sha256").hexdigest()


def attempt(limits: dict[str, int]) -> bool:
    """Count one attempt against each subject, unless one of them has reached its limit.

    It is counted before the work is done, so that simultaneous attempts cannot slip through.
    """
    now = timezone.now()
    Throttle.objects.filter(since__lt=now - timedelta(minutes=WINDOW_MINUTES)).delete()
    with transaction.atomic():
        for subject, limit in limits.items():
            key = _key(subject)
            Throttle.objects.get_or_create(key=key, defaults={"since": now})
            if not Throttle.objects.filter(key=key, count__lt=limit).update(count=F("count") + 1):
                transaction.set_rollback(True)
                return False
    return True


def forgive(limits: dict[str, int]) -> None:
    """Take back an attempt that proved honest."""
    for subject in limits:
        Throttle.objects.filter(key=_key(subject), count__gt=0).update(count=F("count") - 1)
