"""Turns of phrase that belong to no one game."""

from collections.abc import Iterable


def counted(number: int, one: str, several: str = "") -> str:
    return f"{number:,} {one if number == 1 else several or one + 's'}"


def dice_count(number: int) -> str:
    return counted(number, "die", "dice")


def listed(items: Iterable[str]) -> str:
    words = list(items)
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
