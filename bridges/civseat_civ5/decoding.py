"""Lua's JSON as typed records."""

from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

T = TypeVar("T")
_shape = cache(inspect.type_info)


def typed(value: object, reply: type[T]) -> T:
    shape: Any = reply
    return msgspec.convert(_mended(value, _shape(shape)), reply)


def _mended(value: Any, shape: inspect.Type) -> Any:
    """Lua cannot tell an empty list from an empty map, nor a fraction from an integer."""
    if isinstance(shape, inspect.UnionType):
        kinds = [kind for kind in shape.types if not isinstance(kind, inspect.NoneType)]
        return _mended(value, kinds[0]) if len(kinds) == 1 else value
    if isinstance(shape, inspect.StructType) and isinstance(value, dict):
        fields = {field.name: field.type for field in shape.fields}
        if strays := value.keys() - fields.keys():
            raise msgspec.ValidationError(f"{shape.cls.__name__} has no field {min(strays)}")
        return {name: _mended(item, fields[name]) for name, item in value.items()}
    if isinstance(shape, inspect.DictType) and isinstance(value, dict):
        return {key: _mended(item, shape.value_type) for key, item in value.items()}
    if isinstance(shape, inspect.ListType) and isinstance(value, list):
        return [_mended(item, shape.item_type) for item in value]
    if isinstance(shape, inspect.StructType | inspect.DictType) and value == []:
        return {}
    return int(value) if isinstance(shape, inspect.IntType) and isinstance(value, float) else value
