"""For queries that most requests make: the ORM takes longer to write one than it takes to run."""

from collections.abc import Callable
from functools import cache
from inspect import signature
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL

Stored = TypeVar("Stored", bound=Model)


class _Argument(NamedTuple):
    position: int


def prepared(build: Callable[..., QuerySet[Stored]]) -> Callable[..., list[Stored]]:
    """`build` runs once, with placeholders for its ids. It may annotate, but not join models in."""

    @cache
    def written() -> tuple[type[Stored], str, tuple[Any, ...]]:
        positions = range(len(signature(build).parameters))
        found = build(*(RawSQL("%s", [_Argument(position)]) for position in positions))
        return found.model, *found.query.sql_with_params()

    def run(*ids: int | UUID) -> list[Stored]:
        model, sql, parameters = written()
        given = [each.hex if isinstance(each, UUID) else each for each in ids]
        filled = [given[p.position] if isinstance(p, _Argument) else p for p in parameters]
        return list(model._default_manager.raw(sql, filled))

    return run
