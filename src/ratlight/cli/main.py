"""The `ratlight` command. Each module beside this one holds a command or a group of them."""

import sys

import typer

from ratlight.engine.errors import Refusal

app = typer.Typer(
    help="An online table for story games that knows the rules.",
    add_completion=False,
    pretty_exceptions_enable=False,
)


def main() -> None:
    try:
        app()
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        sys.exit(1)
