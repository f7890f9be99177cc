"""Macros that are drawn once for each set of arguments. Most of a page outlasts a move.

    {% set sheet = sheet|remembered("rules", "scene") %}

The arguments must be plain data, or the table. In place of the table the macro gets only its
`name()` and the named parts of its view, so to read anything else is an error, never a stale page.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import msgspec
from markupsafe import Markup

from ratlight.engine.events import Names
from ratlight.hosting.table import Table

Macro = Callable[..., Markup]

_DRAWINGS = 2048
_LONGEST_KEY = 8000
"""With `_DRAWINGS`, this bounds the memory that players' long texts can take up."""


class _Glance(msgspec.Struct):
    names: Names
    view: dict[str, Any]

    def name(self, seat: str) -> str:
        return self.names[seat]


def remembered(macro: Macro, *parts: str) -> Macro:
    def glance(table: Table) -> _Glance:
        view = {part: getattr(table.view, part) for part in parts}
        return _Glance(table.state.around.names, view)

    def draw(*given: object, **named: object) -> Markup:
        arguments = [glance(each) if isinstance(each, Table) else each for each in given]
        key = _encode((arguments, named))
        kept = _place_for(macro, key) if len(key) <= _LONGEST_KEY else []
        if not kept:
            kept.append(macro(*arguments, **named))
        return kept[0]

    return draw


@lru_cache(maxsize=_DRAWINGS)
def _place_for(macro: Macro, key: bytes) -> list[Markup]:
    return []


def _apart_from_text(value: object) -> object:
    if isinstance(value, Markup):
        return {"markup": str(value)}
    raise TypeError(f"A remembered macro takes only plain data, and not {type(value).__name__}.")


_encode = msgspec.json.Encoder(enc_hook=_apart_from_text).encode
