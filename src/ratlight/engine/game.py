"""The protocol between a game's rules and everything else. Every method is pure."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files
from typing import Any, ClassVar, Generic

from msgspec import Struct

from ratlight.engine.asks import Ask
from ratlight.engine.bots import Bot
from ratlight.engine.display import Figure, Plot, Sheet, Term
from ratlight.engine.errors import Refusal
from ratlight.engine.events import Event, Line, Names
from ratlight.engine.house_rules import Preset, amend
from ratlight.engine.offers import Action, Closed, Move, Offer
from ratlight.engine.state import (
    DiceRequest,
    Numbers,
    Play,
    Setup,
    State,
    Step,
    Surroundings,
    W,
)
from ratlight.oracles.table import Oracles


class Game(ABC, Generic[W]):
    name: ClassVar[str]
    title: ClassVar[str]
    author: ClassVar[str]
    blurb: ClassVar[str]
    seats: ClassVar[Mapping[str, str]]
    """Each seat, and what to call it until its player gives a name."""
    world: ClassVar[type[Struct]]
    house_rules: ClassVar[Mapping[str, Ask]]
    presets: ClassVar[Mapping[str, Preset]]
    """The first is the default."""
    quickstarts: ClassVar[Mapping[str, str]]
    """The ready-made ways to begin, each with a line that describes it."""
    glossary: ClassVar[Sequence[Term]]
    bots: ClassVar[Mapping[str, Callable[[], Bot]]]
    """The last is the one that takes a seat when no kind is named."""
    play_now: ClassVar[Mapping[str, Any]]
    """The arguments for a new table behind the home page's one-click start."""
    has_sequel: ClassVar[bool] = False
    orders: ClassVar[type[Action] | None] = None
    """The action that describes a seat's standing orders. It is never applied."""

    # The rules.

    @abstractmethod
    def begin(self, setup: Setup, humans: tuple[str, ...], around: Surroundings) -> Step[W]: ...

    @abstractmethod
    def side_offers(self, state: State[W], seat: str) -> Sequence[Offer]:
        """What a seat may do besides answering the top stage."""

    @abstractmethod
    def check(self, state: State[W]) -> None:
        """Raises BrokenInvariant."""

    @abstractmethod
    def scene(self, state: State[W]) -> int:
        """The scene's number: 0 before the first."""

    def oracles(self) -> Oracles:
        """The game's own random tables. A player's table of the same name replaces one."""
        return {}

    # What people are shown.

    @abstractmethod
    def view(self, state: State[W]) -> Struct:
        """Everything on the table. It is the same for every seat: nothing is hidden."""

    @abstractmethod
    def sheets(self, state: State[W]) -> Sequence[Sheet]: ...

    @abstractmethod
    def blank_sheets(self) -> Sequence[Sheet]: ...

    @abstractmethod
    def plot(self, state: State[W], events: Sequence[Event]) -> Sequence[Plot]:
        """The course of the game. `events` are those of the moves that opened each scene."""

    def preview(self, state: State[W], seat: str, action: Action) -> Sequence[Line]:
        """What would come of a legal action: its odds, cost or outcome."""
        return ()

    def working_title(self, state: State[W]) -> str:
        """What to call a new table that was given no title."""
        return self.title

    def closed(self, state: State[W], seat: str) -> Sequence[Closed]:
        return ()

    def voice(self, state: State[W], seat: str, action: Action) -> Action:
        """`action` with words in the text fields left empty. Bots and suggestions use it."""
        return action

    def manual(self) -> str:
        return files(self.package).joinpath("manual.md").read_text(encoding="utf-8")

    def inks(self) -> str:
        """The game's `inks.css`, if it has one. It colours the book and the tones of lines."""
        sheet = files(self.package).joinpath("inks.css")
        return sheet.read_text(encoding="utf-8") if sheet.is_file() else ""

    # When the table overrules the program.

    @abstractmethod
    def figures(self, state: State[W]) -> Mapping[str, Figure]:
        """Every number on the sheets."""

    @abstractmethod
    def overrule(self, play: Play[W], numbers: Numbers) -> None:
        """Sets some of `figures`. The caller checks the invariants and logs the change."""

    # Standing orders. Hosting keeps them, in private, and asks these what they mean.

    def order_form(self, state: State[W], seat: str, orders: Action | None) -> Offer | None:
        """The offer that sets this seat's orders, its suggestion being those now standing."""
        return None

    def follow_orders(self, state: State[W], seat: str, orders: Action) -> Move | None:
        """The move that the orders make for an awaited seat, if they cover the question."""
        return None

    def orders_after(
        self, state: State[W], seat: str, action: Action, orders: Action | None
    ) -> Action | None:
        """A seat's orders once it has played `action`, which led to `state`."""
        return orders

    # The same for every game.

    @property
    def package(self) -> str:
        return type(self).__module__.rpartition(".")[0]

    @property
    def usual_preset(self) -> str:
        return next(iter(self.presets))

    @property
    def usual_bot(self) -> str:
        return list(self.bots)[-1]

    def surroundings(self, names: Names | None = None, own: Oracles | None = None) -> Surroundings:
        oracles = {**self.oracles(), **own} if own else self.oracles()
        return Surroundings({**self.seats, **(names or {})}, oracles)

    def rules(self, preset: str | None, changes: Mapping[str, object]) -> Any:
        chosen = self.presets.get(self.usual_preset if preset is None else preset)
        if chosen is None:
            known = ", ".join(self.presets)
            raise Refusal(f"{self.title} has no preset “{preset}”. Choose from: {known}.", "preset")
        return amend(chosen.rules, self.house_rules, changes)

    def rules_in(self, state: State[Any]) -> Any:
        """The house rules in force. Every world keeps them under this name."""
        return state.world.rules

    def bot(self, kind: str) -> Bot:
        if kind not in self.bots:
            known = ", ".join(self.bots)
            raise Refusal(f"{self.title} has no bot “{kind}”. Choose from: {known}.", "bots")
        return self.bots[kind]()

    def seat(self, name: str) -> str:
        if name not in self.seats:
            known = ", ".join(self.seats)
            raise Refusal(f"{self.title} has no seat “{name}”. Choose from: {known}.", "seat")
        return name

    def awaited(self, state: State[W]) -> tuple[str, ...]:
        return state.stack[-1].awaits(state) if state.stack else ()

    def dice(self, state: State[W]) -> DiceRequest | None:
        if not state.stack or state.stack[-1].awaits(state):
            return None
        return state.stack[-1].dice(state)

    def offers(self, state: State[W], seat: str) -> list[Offer]:
        """Required offers first. There are none of any kind while dice are in the air."""
        return self.open_offers(state, seat) if self.awaited(state) else []

    def open_offers(self, state: State[W], seat: str) -> list[Offer]:
        """`offers`, for a caller that already knows that play waits on somebody."""
        return [*state.stack[-1].offers(state, seat), *self.side_offers(state, seat)]

    def prompt(self, state: State[W], seat: str | None) -> str:
        if state.result:
            return state.result.headline
        request = self.dice(state)
        return request.label if request else state.stack[-1].prompt(state, seat)

    def apply(self, state: State[W], seat: str, action: Action) -> Step[W]:
        """Plays an action that one of the seat's offers has accepted."""
        play = Play(state)
        action.apply(play, seat)
        return play.settle()

    def roll(self, state: State[W], faces: tuple[int, ...]) -> Step[W]:
        play = Play(state)
        play.stack.pop().rolled(play, faces)
        return play.settle()

    def seat_humans(self, state: State[W], humans: tuple[str, ...]) -> Step[W]:
        """Says which seats people hold. A vote that waited only on the others is now over."""
        play = Play(state)
        play.humans = humans
        return play.settle()

    def correct(self, state: State[W], numbers: Numbers) -> Step[W]:
        play = Play(state)
        self.overrule(play, numbers)
        self.check(State(play.world, tuple(play.stack), play.humans, play.result, play.around))
        return play.settle()
