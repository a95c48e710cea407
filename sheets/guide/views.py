from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe


@require_safe
def chapter(request: HttpRequest, name: str) -> HttpResponse:
    return render(request, f"guide/{get_language()}/{name}.html")
