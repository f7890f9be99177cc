"""Turns of phrase that the prompts, labels and history share."""

from collections.abc import Iterable
from fractions import Fraction

from ratlight.engine.events import Kind, Line, Names
from ratlight.engine.wording import listed
from ratlight.games.cranium_rats.world import TRAITS

TRAIT_LABELS = {trait: trait.title() for trait in TRAITS}


def named(seats: Iterable[str], names: Names) -> str:
    return listed(names[seat] for seat in seats)


def sentence(text: str) -> str:
    """A player's words, closed with a full stop unless they close themselves."""
    return text if not text or text[-1] in '.!?…"”' else f"{text}."


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that is not one."""
    whole = round(chance * 100)
    return f"{min(max(whole, 1), 99) if 0 < chance < 1 else whole}%"


def note(text: str, detail: str = "", tone: str = "", seat: str | None = None) -> tuple[Line, ...]:
    return (Line(Kind.NOTE, text, detail, seat=seat, tone=str(tone)),)
