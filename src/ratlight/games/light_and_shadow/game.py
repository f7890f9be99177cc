"""Light & Shadow, as the engine sees it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from ratlight.engine.bots import Bot, RandomBot
from ratlight.engine.display import Figure, Plot, Sheet
from ratlight.engine.events import Event, Line
from ratlight.engine.game import Game
from ratlight.engine.offers import Action, Closed, Offer
from ratlight.engine.state import Numbers, Play, Setup, State, Step, Surroundings
from ratlight.games.light_and_shadow import invariants, sheets, side_actions
from ratlight.games.light_and_shadow.assignment import Assign, Assigning, Resolved
from ratlight.games.light_and_shadow.bots import SteadyBot
from ratlight.games.light_and_shadow.creation import Beginning, carry_on, create
from ratlight.games.light_and_shadow.glossary import GLOSSARY
from ratlight.games.light_and_shadow.harm import Bearing, LoseReserve, TakeWound
from ratlight.games.light_and_shadow.house_rules import HOUSE_RULES, PRESETS
from ratlight.games.light_and_shadow.pool import Roll
from ratlight.games.light_and_shadow.recovery import Recover
from ratlight.games.light_and_shadow.scene import Rest
from ratlight.games.light_and_shadow.tables import printed
from ratlight.games.light_and_shadow.view import View, view
from ratlight.games.light_and_shadow.voice import voiced
from ratlight.games.light_and_shadow.world import PLAYER, World
from ratlight.oracles.table import Oracles


class LightAndShadow(Game[World]):
    name = "light-and-shadow"
    title = "Light & Shadow"
    author = "Tam H"
    blurb = (
        "A solo journal about someone with wings, torn between their two halves. "
        "The dice that you leave unused drive the plot."
    )
    seats: ClassVar[Mapping[str, str]] = {PLAYER: "Player"}
    world = World
    house_rules = HOUSE_RULES
    presets = PRESETS
    quickstarts: ClassVar[Mapping[str, str]] = {
        "rolled": "A character rolled for you, already in the first scene."
    }
    glossary = GLOSSARY
    bots: ClassVar[Mapping[str, Callable[[], Bot]]] = {"random": RandomBot, "steady": SteadyBot}
    play_now: ClassVar[Mapping[str, Any]] = {"quickstart": True}
    has_sequel = True

    def begin(self, setup: Setup, humans: tuple[str, ...], around: Surroundings) -> Step[World]:
        play = Play(State(World(setup.rules, setup.flavour), (), humans, None, around))
        if setup.prequel:
            play.world = carry_on(setup.prequel, play.world)
            play.then(Beginning())
        else:
            create(play, quick=setup.quickstart is not None)
        return play.settle()

    def side_offers(self, state: State[World], seat: str) -> Sequence[Offer]:
        return side_actions.side_offers(state)

    def check(self, state: State[World]) -> None:
        invariants.check(state)

    def scene(self, state: State[World]) -> int:
        return state.world.scene

    def oracles(self) -> Oracles:
        return printed()

    def view(self, state: State[World]) -> View:
        return view(state)

    def sheets(self, state: State[World]) -> Sequence[Sheet]:
        return sheets.sheets(state.world)

    def blank_sheets(self) -> Sequence[Sheet]:
        return sheets.blank_sheets()

    def plot(self, state: State[World], events: Sequence[Event]) -> Sequence[Plot]:
        return (sheets.plot(state.world, events),)

    def preview(self, state: State[World], seat: str, action: Action) -> Sequence[Line]:
        match action, state.stack[-1]:
            case Roll() as roll, _:
                return roll.preview(state.world)
            case Assign() as assign, Assigning() as hand:
                return assign.preview(hand, state.world)
            case LoseReserve() | TakeWound() as choice, Bearing() as harm:
                return choice.preview(harm, state.world.character)
            case Rest() | Recover() as recovery, _:
                return recovery.preview(state.world.character)
        return ()

    def resolved(self, state: State[World], assign: Assign) -> Resolved:
        """What the dice in hand would come to, placed like this."""
        hand = next(stage for stage in state.stack if isinstance(stage, Assigning))
        return assign.resolve(hand, state.world)

    def working_title(self, state: State[World]) -> str:
        return state.world.character.name or self.title

    def closed(self, state: State[World], seat: str) -> Sequence[Closed]:
        return side_actions.closed(state)

    def voice(self, state: State[World], seat: str, action: Action) -> Action:
        return voiced(state, action)

    def figures(self, state: State[World]) -> Mapping[str, Figure]:
        return sheets.figures(state.world)

    def overrule(self, play: Play[World], numbers: Numbers) -> None:
        sheets.overrule(play, numbers)
