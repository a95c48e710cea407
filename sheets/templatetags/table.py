"""The buttons of the live pages."""

from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from sheets.table.actions import Action, tool_url

register = template.Library()


@register.filter
def button(action: Action, look: str = "button small") -> SafeString:
    return format_html(
        '<button type="button" class="{}{}" data-tool="{}"{}>{}</button>',
        look,
        " primary" * action.primary,
        action.url,
        SafeString(" data-direct" * action.direct),
        action.label,
    )


@register.simple_tag(takes_context=True)
def tool(context: template.Context, slug: str, /, **values: Any) -> SafeString:
    """The attributes of a button that opens a tool."""
    return format_html('type="button" data-tool="{}"', tool_url(context["table"], slug, **values))
