"""What the player may do between any two steps, and why not when they may not."""

from ratlight.engine.offers import Closed, Offer
from ratlight.engine.state import State
from ratlight.games.light_and_shadow.advance import Advancing, change_offers
from ratlight.games.light_and_shadow.assignment import Assigning
from ratlight.games.light_and_shadow.consult import consult_offer
from ratlight.games.light_and_shadow.creation import Creating
from ratlight.games.light_and_shadow.flip import flip_offer
from ratlight.games.light_and_shadow.harm import TAKE_HARM, Bearing, Threatened, beyond_harm
from ratlight.games.light_and_shadow.journal import WRITE, rename_offer
from ratlight.games.light_and_shadow.memory import MOST_ENTRIES, Roster, roster_offers
from ratlight.games.light_and_shadow.motifs import motif_offers
from ratlight.games.light_and_shadow.oracle import ASK_ORACLE
from ratlight.games.light_and_shadow.peril import FINALE, finale_reached
from ratlight.games.light_and_shadow.recovery import heal_offers
from ratlight.games.light_and_shadow.world import World


def side_offers(state: State[World]) -> list[Offer]:
    world = state.world
    offers = [WRITE, ASK_ORACLE, consult_offer(state)]
    if not isinstance(state.stack[-1], Creating):
        offers.append(flip_offer(world))
        if not _why_no_harm(state):
            offers.append(TAKE_HARM)
        if not _why_no_change(state):
            offers += change_offers(state)
        offers += (*heal_offers(world), rename_offer(world.character))
    return [*offers, *roster_offers(world), *motif_offers(world)]


def _why_no_harm(state: State[World]) -> str:
    waiting = isinstance(state.stack[-1], Threatened) or any(
        isinstance(stage, Bearing) for stage in state.stack
    )
    return "Settle the present harm first." if waiting else beyond_harm(state.world.character)


def _why_no_change(state: State[World]) -> str:
    advancing = any(isinstance(stage, Advancing) for stage in state.stack)
    return "Choose your Advance first." if advancing else ""


def closed(state: State[World]) -> list[Closed]:
    if not state.stack or isinstance(state.stack[0], Creating):
        return []
    world, reasons = state.world, []
    if why := _why_no_harm(state):
        reasons.append(Closed("Take harm", why, "harm"))
    if why := _why_no_change(state):
        reasons += [
            Closed("Change your Want", why, "want"),
            Closed("Change your Fear", why, "fear"),
        ]
    if isinstance(state.stack[-1], Assigning):
        why = "It is crossed off until a new scene or a recovery restores it."
        for index, name in world.character.resources_where(crossed_off=True).items():
            reasons.append(Closed(f"Invoke “{name}”", why, f"resource:{index}"))
    for roster in Roster:
        if len(roster.of(world)) >= MOST_ENTRIES:
            why = f"The list holds {MOST_ENTRIES}. Remove one first."
            reasons.append(Closed(f"Add a {roster.one}", why, roster))
    if not finale_reached(world):
        why = f"The epilogue follows the finale, which comes at Peril {FINALE}."
        reasons.append(Closed("End the story", why, "peril"))
    return reasons
