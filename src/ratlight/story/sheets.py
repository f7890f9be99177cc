"""Character sheets to print."""

from typing import Any

from ratlight.engine.game import Game
from ratlight.engine.state import State
from ratlight.story.manuscript import printable_sheets
from ratlight.story.pages import page


def sheets_html(game: Game[Any], state: State[Any] | None) -> str:
    """A self-contained page. Without a state the sheets are blank."""
    sheets = game.blank_sheets() if state is None else game.sheets(state)
    return page("sheets.html", game, sheets=printable_sheets(sheets), blank=state is None)
