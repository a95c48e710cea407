from typing import Any

from django.db import models
from django.db.backends.base.base import BaseDatabaseWrapper

from rules.values import Value


class ValueField(models.JSONField):
    """A value from `rules`, kept as JSON and validated when it is read.

    Migrations see a plain JSON field: they must not depend on today's classes.
    """

    def __init__(self, kind: type[Value], **options: Any) -> None:
        self.kind = kind
        super().__init__(**options)

    def deconstruct(self) -> Any:
        name, _, args, options = super().deconstruct()
        return name, "django.db.models.JSONField", args, options

    def clone(self) -> Any:
        return models.JSONField(**self.deconstruct()[3])

    def from_db_value(
        self, value: Any, expression: Any, connection: BaseDatabaseWrapper
    ) -> Value | None:
        return None if value is None else self.kind.model_validate_json(value)

    def to_python(self, value: Any) -> Value | None:
        return None if value is None else self.kind.model_validate(value)

    def get_default(self) -> Value | None:
        """`default=dict` stands for the value's own defaults, which a migration can also write."""
        return self.to_python(super().get_default())

    def get_prep_value(self, value: Any) -> Any:
        return value.model_dump(mode="json") if isinstance(value, Value) else value

    def value_to_string(self, obj: models.Model) -> Any:
        return self.get_prep_value(self.value_from_object(obj))


def value_field(kind: type[Value], **options: Any) -> Any:
    """Untyped, so that a model can annotate the attribute with the value's own class."""
    return ValueField(kind, **options)
