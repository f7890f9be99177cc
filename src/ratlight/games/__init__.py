"""The registry of games. Nothing else outside a game's package imports its rules."""

from collections.abc import Mapping
from typing import Any

from ratlight.engine.errors import Refusal
from ratlight.engine.game import Game
from ratlight.games.cranium_rats.game import CraniumRats
from ratlight.games.light_and_shadow.game import LightAndShadow

GAMES: Mapping[str, Game[Any]] = {game.name: game for game in (CraniumRats(), LightAndShadow())}


def game_named(name: str) -> Game[Any]:
    if name not in GAMES:
        raise Refusal(f"There is no game “{name}”. Choose from: {', '.join(GAMES)}.", "game")
    return GAMES[name]
