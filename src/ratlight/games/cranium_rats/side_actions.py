"""What a seat may do besides answering the stage, and why the rest is closed to it."""

from collections.abc import Iterator

from ratlight.engine.consult import consult_offers
from ratlight.engine.offers import Closed, Offer
from ratlight.engine.state import State
from ratlight.engine.wording import dice_count
from ratlight.games.cranium_rats.advantages import advantage_sides
from ratlight.games.cranium_rats.calling import second_thoughts
from ratlight.games.cranium_rats.conflict import ConflictSpending
from ratlight.games.cranium_rats.goals import claim_offers, investment_offers, price_of_goal
from ratlight.games.cranium_rats.narration import buying_offers
from ratlight.games.cranium_rats.scene import ChoosingScene, bar_to_scene, scene_offers
from ratlight.games.cranium_rats.session import stopping_offers
from ratlight.games.cranium_rats.spending import Spending
from ratlight.games.cranium_rats.supporting_cast import recasting_offers
from ratlight.games.cranium_rats.theft import bar_to_theft, theft_offers
from ratlight.games.cranium_rats.tokens import token_kind_offer
from ratlight.games.cranium_rats.veto import veto_offers
from ratlight.games.cranium_rats.votes import early_ballots
from ratlight.games.cranium_rats.what_sheet import what_sheet_offers
from ratlight.games.cranium_rats.world import (
    ASPECTS,
    ENLIGHTENED,
    MOST_GOALS,
    SLOTS,
    Phase,
    Scene,
    World,
    aspect_of,
)


def side_offers(state: State[World], seat: str) -> list[Offer]:
    world, scene = state.world, state.world.scene
    # Bots have no clock to watch and no limits to set, so keeping the table is left to people.
    is_person = seat in state.humans
    offers = early_ballots(state, seat) if is_person and world.votes else []
    if world.phase is Phase.SESSION:
        if scene:
            if seat != ENLIGHTENED:
                offers += theft_offers(state, seat)
            offers += claim_offers(world, scene, type(state.stack[-1]) is ConflictSpending)
            offers += second_thoughts(state, seat)
            offers += scene_offers(world, scene, seat)
        offers += investment_offers(world, seat)
        offers += buying_offers(world, seat)
        if is_person:
            offers += stopping_offers(world)
            offers += recasting_offers(world)
    if seat == ENLIGHTENED and world.phase is not Phase.ENDING:
        offers += veto_offers(state)
        offers.append(token_kind_offer(world))
    if is_person:
        offers += what_sheet_offers(world)
        offers += consult_offers(state)
    return offers


def closed(state: State[World], seat: str) -> Iterator[Closed]:
    world = state.world
    if state.result or world.phase is not Phase.SESSION:
        return
    stage = state.stack[-1]
    if isinstance(stage, ChoosingScene) and seat == stage.holder:
        for slot in SLOTS:
            if why := bar_to_scene(world, seat, slot):
                yield Closed(f"Set a scene for {world.name(slot)}", why, f"character:{slot}")
    if isinstance(stage, Spending):
        yield from _closed_spending(world, stage, seat)
    if world.scene:
        yield from _closed_in_scene(state, world.scene, seat)
    yield from _closed_investments(world, seat)
    if not world.cache(seat).story:
        yield Closed("Buy narration", "It costs a Story Token, and you have none.", "tokens")


def _closed_spending(world: World, stage: Spending, seat: str) -> Iterator[Closed]:
    if seat != ENLIGHTENED and not stage.affordable(world, seat):
        why = f"Each costs you {dice_count(stage.price(seat))}, and your reservoir is too low."
        yield Closed("Spend dice", why, "pools")
    if not world.cache(seat).mechanics:
        yield Closed("Spend a Mechanics Token", "You have none.", "pools")
    if isinstance(stage, ConflictSpending) and not advantage_sides(stage, seat):
        yield Closed("Call an Advantage", "You have called all that one Conflict allows.", "pools")


def _closed_in_scene(state: State[World], scene: Scene, seat: str) -> Iterator[Closed]:
    if seat != ENLIGHTENED and (why := bar_to_theft(state, seat)):
        for victim in ASPECTS:
            if victim is not aspect_of(scene.slot, seat):
                place = f"reservoir:{scene.slot}:{victim}"
                yield Closed(f"Steal a die from {victim.title()}", why, place)
    if claim_offers(state.world, scene, type(state.stack[-1]) is ConflictSpending):
        return
    if scene.goal_resolved:
        why = "A scene's Goal is resolved only once."
    elif scene.goal_claim:
        why = "It has been claimed, and the Enlightened will rule on it."
    else:
        why = "It takes a rolled Conflict to resolve a Goal."
    yield Closed("Claim the Goal as resolved", why, "goal")


def _closed_investments(world: World, seat: str) -> Iterator[Closed]:
    for slot, character in enumerate(world.characters):
        for aspect in ASPECTS:
            price = price_of_goal(seat, slot, aspect)
            if len(character.aspect(aspect).goals) >= MOST_GOALS:
                why = f"An Aspect holds at most {MOST_GOALS} Goals."
            elif not getattr(world.cache(seat), price):
                why = f"It costs a {price.title()} Token, and you have none."
            else:
                continue
            label = f"Give {character.name}'s {aspect.title()} a Goal"
            yield Closed(label, why, f"goals:{slot}:{aspect}")
