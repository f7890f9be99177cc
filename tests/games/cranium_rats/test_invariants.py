import pytest
from msgspec.structs import replace

from ratlight.engine.errors import BrokenInvariant
from ratlight.games.cranium_rats.casts import CASTS
from ratlight.games.cranium_rats.world import Motion, Vote
from tests.games.cranium_rats.table import ANA, GAME, Table

DAMAGE = {
    "must total 16": lambda table: table.sheet(unclaimed=1),
    "reservoir holds": lambda table: table.aspect("rat", dice=7),
    "Trait runs": lambda table: table.trait("social", 0),
    "owes Tokens": lambda table: table.give(ANA, story=-1),
    "always have a Goal": lambda table: table.aspect("rat", goals=()),
    "one of its character's Goals": lambda table: table.aspect("dirt", goals=("Another",)),
    "longer than": lambda table: table.sheet(name="Ida" * 21),
    "seats and characters": lambda table: table.edit(votes=(Vote(Motion.SAY_YES, "Eve", ()),)),
    "One scene": lambda table: table.edit(scene=None),
    "declared first": lambda table: table.edit(table.world.with_scene(conflict=None)),
    "House rule": lambda table: table.edit(rules=replace(table.world.rules, winning_rating=99)),
}


@pytest.mark.parametrize("words", DAMAGE)
def test_a_position_that_play_could_not_reach_is_named(words):
    table = Table.in_play()
    table.to_spending(slot=0)
    DAMAGE[words](table)
    with pytest.raises(BrokenInvariant, match=words):
        GAME.check(table.state)


def test_a_doubled_stack_is_caught():
    state = Table.in_play().state
    with pytest.raises(BrokenInvariant, match="One Round"):
        GAME.check(replace(state, stack=state.stack * 2))


def test_a_creation_flood_with_no_dice_which_would_tie_for_ever_is_caught():
    state = Table(cast=next(iter(CASTS))).state
    *below, flood = state.stack
    with pytest.raises(BrokenInvariant, match="creation Flood"):
        GAME.check(replace(state, stack=(*below, replace(flood, additions=()))))


def test_a_nine_way_tie_between_long_names_is_a_legal_ending():
    table = Table.in_play(round_limit=1)
    for slot in range(3):
        table.sheet(slot, name=str(slot) * 60)
        table.ratings(5, 5, 5, slot)
    table.finish_round()
    assert len(table.view.ending.winners) == 3


def test_the_active_aspect_is_never_asked_to_contest():
    table = Table.in_play()
    table.do(ANA, "set_scene")
    *below, contesting = table.state.stack
    with pytest.raises(BrokenInvariant, match="contests itself"):
        GAME.check(replace(table.state, stack=(*below, replace(contesting, answered=()))))
