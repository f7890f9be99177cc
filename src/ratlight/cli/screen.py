"""The terminal that every command writes to."""

from rich.console import Console

from ratlight.oracles.text import CONTROLS

# Strings are printed as they are, so style comes only from `rich.text.Text`. Rich itself
# honours NO_COLOR, and looks up standard output at each print.
console = Console(markup=False, emoji=False, highlight=False)


def plain(text: str) -> str:
    """`text` with nothing that a terminal would obey, but for its line breaks."""
    return "\n".join(CONTROLS.sub("", line).expandtabs(4) for line in text.splitlines())
