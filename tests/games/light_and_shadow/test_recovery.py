import pytest

from ratlight.games.light_and_shadow.character import Resource, Severity, Wound
from tests.games.light_and_shadow.story import NOOR, Story

MINOR, SERIOUS, AWFUL = (Wound(f"a {severity} cut", severity) for severity in Severity)


def crossed_off(count):
    return tuple(Resource(r.name, index < count) for index, r in enumerate(NOOR.resources))


def test_a_recovery_scene_pays_out_when_it_ends():
    story = Story.in_scene(you={"reserve": 2}).do("rest")
    assert (story.view.scene, story.view.recovering, story.you.reserve) == (2, True, 2)
    story.do("end_scene")
    assert (story.view.scene, story.view.recovering, story.you.reserve) == (3, False, 7)


def test_an_ordinary_scene_restores_no_reserve():
    assert Story.in_scene(you={"reserve": 2}).do("end_scene").you.reserve == 2


@pytest.mark.parametrize(
    ("reserve", "wounds", "healed", "after"),
    [
        (0, (MINOR, SERIOUS), [], 4),
        (0, (MINOR, SERIOUS), [1], 6),
        (0, (AWFUL, AWFUL), [], 1),
        (6, (AWFUL,), [], 6),
    ],
)
def test_reserve_rises_to_7_less_the_wounds_that_still_hinder(reserve, wounds, healed, after):
    story = Story.in_scene(you={"reserve": reserve, "wounds": wounds}).do("rest").do("end_scene")
    story.do("recover", healed=healed)
    assert (story.you.reserve, len(story.you.wounds)) == (after, len(wounds) - len(healed))


def test_a_wound_can_stop_hindering_at_any_time():
    story = Story.in_scene(you={"reserve": 1, "wounds": (MINOR, AWFUL)}).do("heal", "wound:1")
    assert (story.you.wounds, story.you.reserve, story.view.reserve_ceiling) == ((MINOR,), 1, 6)


def test_a_new_scene_restores_one_resource_of_your_choice():
    story = (
        Story.in_scene(you={"resources": crossed_off(3)}).do("end_scene").do("restore", resource=1)
    )
    assert list(story.you.resources_where(crossed_off=True)) == [0, 2]
    assert story.stage == "in_scene"


def test_a_lone_crossed_off_resource_is_restored_without_asking():
    story = Story.in_scene(you={"resources": crossed_off(1)}).do("end_scene")
    assert (story.stage, story.you.resources) == ("in_scene", NOOR.resources)


def test_recovery_restores_one_resource_and_the_next_scene_another():
    story = Story.in_scene(recovering=True, you={"resources": crossed_off(4)}).do("end_scene")
    assert story.view.scene == 1
    assert story.do("restore", resource=0).view.scene == 2
    story.do("restore", resource=3)
    assert (story.stage, list(story.you.resources_where(crossed_off=True))) == ("in_scene", [1, 2])


def test_a_recovery_scene_that_ends_in_unconsciousness_pays_nothing():
    story = Story.in_scene(recovering=True, you={"reserve": 1}).do("take_harm", severity="minor")
    story.do("lose_reserve").do("wake")
    assert (story.you.reserve, story.view.recovering) == (1, False)
