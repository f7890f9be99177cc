"""The terminal that every command writes to."""

from fractions import Fraction

from rich.bar import Bar
from rich.console import Console, RenderableType

# Strings are printed as they are, so style comes only from `rich.text.Text`. Rich itself
# honours NO_COLOR, and looks up standard output at each print.
console = Console(markup=False, emoji=False, highlight=False)


def bar(share: float | Fraction, width: int, colour: str = "cyan") -> RenderableType:
    if console.options.ascii_only:
        return "#" * round(share * width)
    return Bar(1, 0, float(share), width=width, color=colour)
