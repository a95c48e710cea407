"""The tags and filters that every template has."""

from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from rules.character.prices import level_price
from rules.kits.presets import PRESETS
from sheets.characters import pictures
from sheets.characters.rows import COLUMNS, Cell, Row
from sheets.characters.sheet_view import SheetView
from sheets.wording import journal, labels, numbers

register = template.Library()

register.filter("describe_entry", journal.describe_entry)
register.filter("minus", numbers.minus)
register.filter("rows", SheetView.rows)
register.filter("row", SheetView.row)


@register.filter
def balance_effect(pp: int) -> str:
    """What paying so many PP does to the balance."""
    return numbers.signed(-pp)


@register.filter
def section_title(section: str) -> str:
    return str(labels.SECTIONS[section])


@register.filter
def row_template(row: Row) -> str:
    return f"characters/rows/{'plain' if row.section in COLUMNS else row.section}.html"


@register.simple_tag
def basis(kind: str) -> SafeString:
    """Flags what is not the book's own rule."""
    return render_to_string("characters/widgets/basis.html", {"label": labels.BASES[kind]})


@register.simple_tag
def picture_limit() -> dict[str, int]:
    return {"bytes": pictures.MAX_BYTES, "megabytes": pictures.MAX_MEGABYTES}


@register.inclusion_tag("characters/widgets/field.html")
def field(source: Row | Cell, name: str = "", **options: Any) -> dict[str, Any]:
    cell = source.cell(name) if isinstance(source, Row) else source
    return {"cell": cell, "label": cell.label, **options}


@register.inclusion_tag("characters/widgets/presets.html")
def presets(section: str) -> dict[str, Any]:
    language = get_language()
    offered = PRESETS[section].items()
    return {"presets": [(key, p.names.in_language(language), p.values) for key, p in offered]}


@register.simple_tag
def faces(row: Row) -> SafeString:
    top = max(row.context.ruleset.level_cap, row.level)
    return _faces(row.id, row.section, row.level, top, row.frozen, get_language())


@lru_cache(maxsize=2048)
def _faces(
    name: str, section: str, level: int, top: int, frozen: bool, language: str
) -> SafeString:
    """Most of a sheet's page is these radios, and the same rows come back on every sheet."""
    choices = []
    for choice in range(top + 1):
        price = level_price(section, choice, start=level)
        terms = [str(choice), labels.level_title(choice)]
        if price:
            wording = _("%(pp)s PP") if price > 0 else _("%(pp)s PP back")
            terms.append(wording % {"pp": abs(price)})
        choices.append((choice, price, " · ".join(terms)))
    context = {"name": name, "level": level, "frozen": frozen, "choices": choices}
    return render_to_string("characters/widgets/faces.html", context)
