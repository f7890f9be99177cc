"""Self-contained HTML pages: one file, with no script and nothing to fetch."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ratlight.engine.events import MECHANICS
from ratlight.engine.game import Game
from ratlight.story.manuscript import runs
from ratlight.story.prose import prose_html


def page(template: str, game: Game[Any], **context: object) -> str:
    inks = Markup(game.inks())
    return _templates().get_template(template).render(game=game, inks=inks, **context)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters["prose"] = prose_html
    templates.filters["runs"] = lambda lines: runs(lines, MECHANICS)
    templates.filters["day"] = lambda day: f"{day.day} {day:%B %Y}"
    return templates
