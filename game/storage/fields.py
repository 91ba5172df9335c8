"""Stores the fields of a dataclass by their declarations, so that each is declared only once.

A field is a bool, or is annotated with a range: the range of an int's value, or of the length in
bytes of a str or bytes. Any of these may also be None. A field is stored under its position in the
class, and only when it differs from its default. So new fields go at the end, a released default
never changes, and a save that was written before a field existed gives it its default.
"""

from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from types import NoneType
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, get_args, get_origin, get_type_hints

from .binary import Reader, number

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

# A field's first byte is its position, with this bit set if its value is None.
_IS_NONE = 0x80


class _Field(NamedTuple):
    name: str
    kind: type
    limits: range
    optional: bool

    @property
    def size(self) -> int:
        """The bytes that its value, or the length of its value, takes."""
        return (self.limits[-1].bit_length() + 7) // 8


def non_defaults(record: "DataclassInstance") -> dict[str, Any]:
    values = ((field, getattr(record, field.name)) for field in fields(record))
    return {field.name: value for field, value in values if value != field.default}


def pack_fields(cls: type, values: Mapping[str, Any]) -> bytes:
    """Raises ValueError for a value that could not be read back."""
    packed = [
        _pack(position, field, values[field.name])
        for position, field in enumerate(_declared(cls))
        if field.name in values
    ]
    return number(len(packed)) + b"".join(packed)


def read_fields(cls: type, reader: Reader) -> dict[str, Any]:
    declared, values = _declared(cls), dict[str, Any]()
    for _ in range(reader.number()):
        is_none, position = divmod(reader.number(), _IS_NONE)
        if position >= len(declared) or (is_none and not declared[position].optional):
            raise ValueError(f"field {position} of {cls.__name__} cannot be read")
        field = declared[position]
        values[field.name] = None if is_none else _read(field, reader)
    return values


def _pack(position: int, field: _Field, value: int | str | bytes | None) -> bytes:
    if value is None and field.optional:
        return number(position | _IS_NONE)
    data = value.encode() if isinstance(value, str) else value
    amount, tail = (len(data), data) if isinstance(data, bytes) else (data, b"")
    if amount is None or amount not in field.limits:
        raise ValueError(f"{field.name} cannot be {value!r}")
    return number(position) + number(amount, field.size) + tail


def _read(field: _Field, reader: Reader) -> object:
    amount = reader.number(field.size, field.limits)
    if field.kind is str:
        return reader.take(amount).decode()
    return reader.take(amount) if field.kind is bytes else field.kind(amount)


@cache
def _declared(cls: type) -> list[_Field]:
    declared = []
    for name, hint in get_type_hints(cls, include_extras=True).items():
        kind, limits = get_args(hint) if get_origin(hint) is Annotated else (hint, None)
        optional = NoneType in get_args(kind)
        kind = get_args(kind)[0] if optional else kind
        limits = range(2) if kind is bool else limits
        if not issubclass(kind, int | str | bytes) or not isinstance(limits, range):
            raise TypeError(f"{cls.__name__}.{name} is not declared in a way that can be stored")
        declared.append(_Field(name, kind, limits, optional))
    return declared
