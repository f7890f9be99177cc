"""Cranium Rats, as the engine sees it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from ratlight.engine.bots import Bot, RandomBot
from ratlight.engine.display import Figure, Plot, Sheet
from ratlight.engine.events import Event, Line
from ratlight.engine.game import Game
from ratlight.engine.offers import Action, Closed, Move, Offer
from ratlight.engine.state import Numbers, Play, Setup, State, Step, Surroundings
from ratlight.games.cranium_rats import corrections, invariants, previews, side_actions
from ratlight.games.cranium_rats.bots.sharp import SharpBot
from ratlight.games.cranium_rats.bots.steady import SteadyBot
from ratlight.games.cranium_rats.casts import CASTS
from ratlight.games.cranium_rats.glossary import GLOSSARY
from ratlight.games.cranium_rats.house_rules import HOUSE_RULES, PRESETS
from ratlight.games.cranium_rats.narrator.voice import voice
from ratlight.games.cranium_rats.orders import Orders, follow_orders, order_form, orders_after
from ratlight.games.cranium_rats.session import begin_game
from ratlight.games.cranium_rats.sheets import blank_sheets, plot, sheets
from ratlight.games.cranium_rats.view import View, view
from ratlight.games.cranium_rats.world import ENLIGHTENED, World


class CraniumRats(Game[World]):
    name = "cranium-rats"
    title = "Cranium Rats"
    author = "Guy Shalev"
    blurb = (
        "A crime film fought from inside three heads. Three players are the Dirt, Rat and Water "
        "that wrestle for each character, and the fourth is the world in their way."
    )
    seats: ClassVar[Mapping[str, str]] = {
        ENLIGHTENED: "The Enlightened",
        "player1": "Player 1",
        "player2": "Player 2",
        "player3": "Player 3",
    }
    world = World
    house_rules = HOUSE_RULES
    presets = PRESETS
    quickstarts: ClassVar[Mapping[str, str]] = {
        key: f"{cast.title}: {cast.blurb}" for key, cast in CASTS.items()
    }
    glossary = GLOSSARY
    bots: ClassVar[Mapping[str, Callable[[], Bot]]] = {
        "random": RandomBot,
        "sharp": SharpBot,
        "steady": SteadyBot,
    }
    play_now: ClassVar[Mapping[str, Any]] = {
        "preset": "evening",
        "rules": {"round_limit": 3},
        "quickstart": True,
        "bots": {ENLIGHTENED: "steady", "player2": "steady", "player3": "sharp"},
    }
    orders = Orders

    def begin(self, setup: Setup, humans: tuple[str, ...], around: Surroundings) -> Step[World]:
        play = Play(State(World(setup.rules, setup.flavour), (), humans, None, around))
        begin_game(play, setup.quickstart)
        return play.settle()

    def side_offers(self, state: State[World], seat: str) -> Sequence[Offer]:
        return side_actions.side_offers(state, seat)

    def check(self, state: State[World]) -> None:
        invariants.check(state)

    def scene(self, state: State[World]) -> int:
        return state.world.scenes

    def view(self, state: State[World]) -> View:
        return view(state)

    def sheets(self, state: State[World]) -> Sequence[Sheet]:
        return sheets(state.world, state.around.names)

    def blank_sheets(self) -> Sequence[Sheet]:
        return blank_sheets()

    def plot(self, state: State[World], events: Sequence[Event]) -> Sequence[Plot]:
        return plot(state.world, events)

    def preview(self, state: State[World], seat: str, action: Action) -> Sequence[Line]:
        return previews.preview(state, seat, action)

    def closed(self, state: State[World], seat: str) -> Sequence[Closed]:
        return list(side_actions.closed(state, seat))

    def voice(self, state: State[World], seat: str, action: Action) -> Action:
        return voice(state, seat, action)

    def figures(self, state: State[World]) -> Mapping[str, Figure]:
        return corrections.figures(state.world, state.around.names)

    def overrule(self, play: Play[World], numbers: Numbers) -> None:
        corrections.overrule(play, numbers)

    def order_form(self, state: State[World], seat: str, orders: Action | None) -> Offer | None:
        return None if state.result else order_form(state.world, seat, orders)

    def follow_orders(self, state: State[World], seat: str, orders: Action) -> Move | None:
        return follow_orders(state, seat, orders)

    def orders_after(
        self, state: State[World], seat: str, action: Action, orders: Action | None
    ) -> Action | None:
        return orders_after(state.world, action, orders)
