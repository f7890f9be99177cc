"""Turns of phrase that belong to no one game."""


def counted(number: int, one: str, several: str = "") -> str:
    return f"{number:,} {one if number == 1 else several or one + 's'}"


def dice_count(number: int) -> str:
    return counted(number, "die", "dice")
