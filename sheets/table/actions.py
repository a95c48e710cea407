"""The buttons that open a tool, or use one at a single tap."""

from dataclasses import dataclass
from urllib.parse import urlencode
from uuid import UUID

from django.urls import reverse


def tool_url(table: UUID, slug: str, **values: object) -> str:
    """The tool takes the values as settled. Those whose name starts with _ are only suggested."""
    query = urlencode({name: value for name, value in values.items() if value != ""}, doseq=True)
    return reverse("table:tool", args=[table, slug]) + (f"?{query}" if query else "")


@dataclass(frozen=True)
class Action:
    label: str
    url: str
    # It acts at once, with no dialog.
    direct: bool = False
    primary: bool = False
