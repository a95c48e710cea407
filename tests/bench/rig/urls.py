from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse
from django.urls import include, path

from sheets.server.urls import handler400, handler403, handler404, handler500  # noqa: F401
from tests.bench.rig.models import Counter, Line


@login_required
@transaction.atomic
def floor(request):
    """The least that Django can do: lock a row, update it, append a line, return a constant."""
    counter = Counter.objects.select_for_update().get(pk=1)
    counter.count += 1
    counter.save(update_fields=["count"])
    Line.objects.create(counter=counter)
    return HttpResponse("ok")


def empty(request):
    return HttpResponse(status=204)


# First, so that neither pays for looking through the site's own addresses.
urlpatterns = [
    path("floor/", floor),
    path("empty/", empty),
    path("", include("sheets.server.urls")),
]
