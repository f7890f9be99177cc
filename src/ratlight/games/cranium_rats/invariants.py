"""What holds after every move, and so of every save file and correction that can be trusted."""

from msgspec.structs import asdict

from ratlight.engine.errors import BrokenInvariant, Refusal, insist
from ratlight.engine.house_rules import amend
from ratlight.engine.state import State
from ratlight.games.cranium_rats.endings import ACTS_TO_END
from ratlight.games.cranium_rats.house_rules import HOUSE_RULES
from ratlight.games.cranium_rats.outcome import MOST_CONFLICTS
from ratlight.games.cranium_rats.spending import Spending
from ratlight.games.cranium_rats.world import (
    DOTS,
    FULL_RESERVOIR,
    HIGHEST_TRAIT,
    MOST_GOALS,
    PLAYERS,
    SEATS,
    SLOTS,
    Character,
    Phase,
    World,
)

_MOST_ADDITIONS = 1000


def check(state: State[World]) -> None:
    world = state.world
    try:
        amend(world.rules, HOUSE_RULES, asdict(world.rules))
    except Refusal as refusal:
        raise BrokenInvariant(str(refusal)) from None
    insist(bool(state.stack) != bool(state.result), "A game is either being played or over.")
    insist(len(world.characters) == len(world.benches) == 3, "Three characters are in play.")
    insist(len(world.caches) == len(SEATS), "Each seat has one cache of Tokens.")
    for cache in world.caches:
        insist(cache.story >= 0 and cache.mechanics >= 0, "Nobody owes Tokens.")
    over = world.phase is Phase.ENDING
    insist(0 <= world.acts < ACTS_TO_END + over, f"{ACTS_TO_END} Acts end the game.")
    for character in (*world.characters, *(c for bench in world.benches for c in bench)):
        _check_character(world, character, over)
    if scene := world.scene:
        insist(scene.slot in SLOTS and scene.holder in PLAYERS, "A scene is a player's turn.")
        insist(scene.conflicts_rolled <= MOST_CONFLICTS, "A scene has at most three Conflicts.")
    for stage in state.stack:
        if isinstance(stage, Spending):
            insist(len(stage.additions) <= _MOST_ADDITIONS, "A pool holds only what was spent.")
            for added in stage.additions:
                fits = added.side in stage.sides and 0 < added.dice <= FULL_RESERVOIR
                insist(fits, "A pool holds only what was spent.")


def _check_character(world: World, character: Character, over: bool) -> None:
    rules, name = world.rules, character.name or "A character"
    dots = sum(character.ratings) + character.unclaimed + character.at_stake
    insist(dots == DOTS, f"{name}'s Aspects, Unclaimed dots and dot at stake must total {DOTS}.")
    insist(character.unclaimed >= 0, "The Unclaimed Region cannot owe dots.")
    insist(character.at_stake in (0, 1), "Only one dot is at stake at a time.")
    rainbows = 0 <= character.rainbows < rules.rainbows_to_win + over
    insist(rainbows, "Enough Rainbow Scenes end the game.")
    for aspect in (character.dirt, character.rat, character.water):
        insist(1 <= aspect.rating < rules.winning_rating + over, "An Aspect's rating is in range.")
        insist(0 <= aspect.dice <= FULL_RESERVOIR, f"A reservoir holds 0 to {FULL_RESERVOIR} dice.")
        insist(aspect.marks >= 0, "Marks are never negative.")
        insist(len(aspect.goals) <= MOST_GOALS, f"An Aspect holds at most {MOST_GOALS} Goals.")
    if not character.name:
        return
    for trait in (character.mental, character.physical, character.social):
        insist((not over) <= trait.rating <= HIGHEST_TRAIT, "A Trait runs from 1 to 5.")
        insist(trait.marks >= 0, "Marks are never negative.")
    insist(bool(character.dirt.goals and character.rat.goals), "Dirt and Rat always have a Goal.")
    # The fourth lasts from Dirt's choice after an Act until Rat's.
    insist(len(character.specialties) in (3, 4), "A character has three Specialties.")
