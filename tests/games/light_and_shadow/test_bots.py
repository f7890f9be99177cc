from random import Random

import pytest

from ratlight.engine.bots import Turn
from tests.games.light_and_shadow.story import GAME, Story


def steady(story):
    move = GAME.bot("steady").move(Turn(GAME, story.state, "player", Random(0)))
    return story.do(move.offer.action, move.offer.place, **move.args)


def test_steady_rolls_its_character():
    assert steady(Story.new()).stage == "rolling_parts"


@pytest.mark.parametrize(("reserve", "peril", "left"), [(7, 0, 6), (4, 0, 4), (4, 100, 3)])
def test_steady_risks_reserve_for_even_odds_and_keeps_some_until_the_finale(reserve, peril, left):
    story = Story.in_scene(peril=peril, you={"reserve": reserve, "want_aspect": "humanity"})
    assert steady(story.overrule(humanity=4).declare()).you.reserve == left


def test_steady_invokes_one_resource_on_a_bad_roll_and_none_on_a_good_one():
    assert steady(Story.in_scene().roll(6, 5, 1)).stage == "in_scene"
    bad = steady(Story.in_scene().roll(3, 2, 1))
    assert bad.stage == "invoking"
    assert steady(bad.dice(4)).stage == "in_scene"


@pytest.mark.parametrize(("reserve", "stage"), [(7, "threatened"), (1, "in_scene")])
def test_steady_gives_up_the_goal_to_avoid_harm_only_when_it_is_frail(reserve, stage):
    story = Story.in_scene(you={"reserve": reserve}).roll(6, 2, 1, second="Who gets hurt?")
    assert steady(steady(story).dice(3)).stage == stage
