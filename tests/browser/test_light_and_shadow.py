"""Light & Shadow's journal, as a player uses it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE

KEYBOARD_UP = (360, 350)


def button(within, name):
    return within.get_by_role("button", name=name, exact=isinstance(name, str))


def stage(writer):
    return writer.page.locator("[data-stage]").get_attribute("data-stage")


def peril(writer):
    return int(writer.page.locator(".peril b").inner_text())


def show(writer, tab):
    """Gives a part of the page, which on a phone is behind a tab."""
    if writer.page.viewport_size["width"] < 1000:
        writer.page.locator(f".tabs [data-tab={tab}]").click()
    return writer.page.locator(f".side.{tab}")


def begin(visit, size=DESKTOP, **options):
    """A rolled character's first scene, past any harm that its opening deals."""
    writer = visit("/", size, **options)
    button(writer.page, "Begin a story").click()
    writer.wait_for_table()
    if stage(writer) == "threatened":
        writer.press(button(writer.move, "No harm to you"))
    return writer


def blank_sheet(visit, size=DESKTOP, dice="Rolled for me"):
    writer = visit("/games/light-and-shadow/new", size)
    writer.page.get_by_label(dice).check()
    button(writer.page, "Begin").click()
    return writer.wait_for_table()


def type_faces(writer, *faces):
    """Any dice beyond `faces` show 2."""
    for index, field in enumerate(writer.move.locator("[data-face]").all()):
        field.fill(str(faces[index] if index < len(faces) else 2))
    writer.press_primary()


def holding(visit, *faces, size=DESKTOP, **options):
    """A first roll of five dice, which show `faces`."""
    writer = begin(visit, size, **options)
    writer.press_primary()
    table = writer.page.locator("body").get_attribute("data-table")
    changed = writer.page.request.patch(
        f"/api/tables/{table}", data={"dice": "manual"}, headers={"X-Ratlight-Page": "1"}
    )
    assert changed.ok, changed.text()
    writer.reach(changed.json()["seq"])
    writer.press_primary()
    type_faces(writer, *faces)
    return writer


def die(writer, face):
    return button(writer.move, re.compile(f"^{face} on a d"))


def place(writer, name):
    return writer.move.get_by_role("group", name=name, exact=True)


def expect_results(writer, *results):
    expect(writer.move.locator(".upshot")).to_contain_text(list(results))


def play_on(writer):
    """Takes the suggested step, with as much Peril as comes free."""
    if stage(writer) == "pooling":
        for name in ("Want", "Fear", "Approach"):
            writer.move.get_by_role("checkbox", name=name).first.check()
    elif stage(writer) == "assigning":
        button(writer.move, "Best, with more Peril").click()
    writer.press_primary()


def test_a_newcomer_is_in_a_scene_at_one_click_and_has_rolled_within_six(visit):
    writer = visit("/")
    button(writer.page, "Begin a story").click()
    writer.wait_for_table()
    expect(writer.story.get_by_role("heading", name="Scene 1")).to_be_attached()
    expect(writer.story).to_contain_text(writer.page.locator(".sheet h2").inner_text())
    expect(writer.page.locator(".sheet .blank")).to_have_count(0)
    inputs = 1
    while stage(writer) != "assigning":
        writer.press_primary()
        inputs += 1
    assert inputs <= 6
    expect(writer.move.locator(".piece")).to_have_count(5)


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_whole_story_runs_through_every_discovery_to_a_sequel(visit, size):
    writer = begin(visit, size)
    name = writer.page.locator(".sheet h2").text_content()
    unchecked = {"in_scene", "pooling", "assigning", "discovering"} if size == PHONE else set()
    discoveries = []
    while not writer.move.get_by_label("Epilogue").count():
        assert writer.move.locator("button.primary").count() == 1
        expect(writer.move.locator("button.primary")).to_be_in_viewport(ratio=1)
        assert writer.story.bounding_box()["height"] > 100
        if stage(writer) in unchecked:
            unchecked.remove(stage(writer))
            writer.check_accessibility()
        if stage(writer) == "discovering":
            discoveries.append(writer.move.locator(".omen h2").inner_text())
        play_on(writer)
    assert len(set(discoveries)) == 10
    assert discoveries[-1] == "The finale"
    expect(writer.page.locator(".peril .stone.found")).to_have_count(11)

    writer.move.get_by_label("Epilogue").fill("I fold my wings, and **sleep**.")
    writer.press_primary()
    expect(writer.story.locator(".prose strong")).to_have_text("sleep")
    expect(writer.story.get_by_role("heading", name=f"The story of {name}")).to_be_visible()
    expect(writer.story.locator(".plot")).to_be_visible()
    if size == DESKTOP:
        writer.check_accessibility()
    people = writer.page.locator(".notes .who").all_text_contents()

    with writer.page.expect_navigation():
        button(writer.page, "Start a sequel").click()
    writer.wait_for_table()
    assert peril(writer) == 0
    expect(writer.page.locator(".sheet h2")).to_have_text(name)
    expect(writer.page.locator(".notes .who")).to_have_text(people)
    expect(writer.move.locator(".omen h2")).to_have_text("The Start")


def test_a_character_is_written_picked_and_rolled_and_illegal_aspects_are_refused(visit):
    writer = blank_sheet(visit)
    sheet = show(writer, "left")
    writer.move.get_by_role("textbox", name="Name").fill("Noor <b>Vale</b>")
    writer.press_primary()
    expect(sheet.get_by_role("heading", level=2)).to_have_text("Noor <b>Vale</b>")
    idea = place(writer, "Pick one").get_by_role("button").last
    picked = idea.inner_text()
    idea.click()
    writer.press_primary()
    expect(sheet).to_contain_text(picked)
    writer.check_accessibility()

    button(sheet, "Set the Aspects").click()

    def give(**dice):
        for aspect, sides in dice.items():
            group = writer.panel.get_by_role("radiogroup", name=aspect)
            group.get_by_role("radio", name=f"d{sides}").check()
        button(writer.panel, "Set the Aspects").click()

    give(Light=6, Shadow=6, Humanity=10, Grace=8)
    expect(writer.panel.locator(".error")).to_contain_text("Light and Shadow may never")
    give(Shadow=10)
    expect(writer.panel.locator(".error")).to_contain_text("share a d4, two d6s, a d8 and a d10")
    give(Humanity=6)
    expect(writer.page.locator("[data-leaning=shadow]")).to_be_attached()
    expect(sheet.locator("[data-aspect=grace]")).to_contain_text("d8")

    writer.press(button(sheet, "Roll Fear"))
    while sheet.locator(".blank").count():
        writer.press(button(writer.move, "Roll all that is still blank"))
    writer.press(button(writer.move, "Begin the story"))
    expect(writer.story).to_contain_text("Noor <b>Vale</b>")
    assert stage(writer) == "discovering"


def test_a_phone_shows_all_of_a_long_goal_and_enter_sends_it(visit):
    writer = begin(visit, PHONE)
    words = "I try to talk my way past the porter before the last tram has left the depot."
    goal = writer.move.get_by_role("textbox", name="Goal")
    goal.fill(words)
    assert goal.evaluate("g => g.scrollWidth <= g.clientWidth && g.scrollHeight <= g.clientHeight")
    goal.press("Enter")
    expect(writer.story).to_contain_text(words)


def test_the_suggested_complication_follows_the_goal(visit):
    writer = begin(visit)
    complication = writer.move.get_by_role("textbox", name="Complication", exact=True)
    paired = writer.move.get_by_label("Ideas for: Complication").locator("option").nth(2)
    risk = paired.text_content()
    writer.move.get_by_role("textbox", name="Goal").fill("I try to mend the clock.")
    expect(complication).to_have_attribute("placeholder", "What could go wrong?")
    writer.move.get_by_label("Ideas for: Goal").select_option(index=2)
    expect(complication).to_have_attribute("placeholder", risk)
    writer.press_primary()
    expect(writer.story).to_contain_text(f"At risk: {risk}")


def test_the_sheet_builds_the_pool_and_a_refused_one_is_kept(visit):
    writer = begin(visit)
    writer.press_primary()
    sheet, odds = show(writer, "left"), writer.move.locator("[data-action=roll] .preview")
    expect(odds).to_contain_text("5 dice")
    sheet.locator("[data-gives=skill][aria-pressed=true]").click()
    expect(odds).to_contain_text("4 dice")
    button(sheet, "Risk 2 Reserve").click()
    button(sheet, "d6 sheer dumb luck").click()
    expect(odds).to_contain_text("7 dice")
    expect(writer.move.get_by_role("radio", name="2 Reserve")).to_be_checked()
    writer.check_accessibility()

    writer.move.get_by_role("radio", name="Grace").check()
    expect(button(sheet, re.compile("Grace"))).to_have_attribute("aria-pressed", "true")
    sheet.locator("[data-gives=power]").first.click()
    button(writer.move, "Roll").click()
    expect(writer.move.locator(".stage .error")).to_contain_text("A Power is rolled with Light")
    button(sheet, re.compile(r"^d\d+ Shadow")).click()
    writer.press_primary()
    expect(writer.move.locator(".piece")).to_have_count(7)
    expect(sheet.locator("s")).to_have_text("sheer dumb luck")
    expect(sheet.get_by_role("group", name="Reserve: 5 of 7")).to_be_attached()


def test_the_keyboard_alone_takes_a_die_back_out_of_the_pool(visit):
    writer = begin(visit, PHONE)
    writer.press_primary()
    odds = writer.move.locator("[data-action=roll] .preview")
    skill = writer.move.locator(".skills .tile input").nth(2)
    for dice in ("5 dice", "4 dice", "5 dice"):
        skill.press("Space")
        expect(skill).to_be_checked(checked=dice == "5 dice")
        expect(odds).to_contain_text(dice)


def test_dice_are_tapped_and_dragged_while_the_outcomes_follow(visit):
    writer = holding(visit, 1, 6, 5, 3, 4)
    toll = writer.move.locator(".toll")
    expect(place(writer, "Dice left over").get_by_role("button")).to_have_count(5)
    die(writer, 3).click()
    die(writer, 1).click()
    expect_results(writer, "Partial success", "It goes badly", "4 or more")

    button(writer.move, "Commit the dice").click()
    expect(writer.move.locator(".stage .error")).to_contain_text("each Complication need at least")
    expect(place(writer, "Goal").get_by_role("img")).to_have_accessible_name("3 on a d8")

    die(writer, 4).drag_to(place(writer, "Second Complication"))
    expect(toll).to_contain_text("Peril rises by 11 to 11. A Discovery comes at 10.")
    die(writer, 6).drag_to(place(writer, "Goal"))
    expect_results(writer, "Complete success", "It goes badly", "Kept in check")
    expect(toll).to_contain_text("Peril rises by 8 to 8. No Discovery yet.")
    writer.check_accessibility()

    writer.move.get_by_label("Stack dice").check()
    die(writer, 5).drag_to(place(writer, "First Complication"))
    expect(toll).to_contain_text("Peril rises by 3 to 3.")
    writer.page.reload()
    expect(place(writer, "First Complication").get_by_role("img")).to_have_count(2)
    expect_results(writer, "Complete success", "Kept in check", "Kept in check")
    writer.press_primary()
    assert peril(writer) == 3


def test_a_late_resource_joins_the_dice_already_placed(visit):
    writer = holding(visit, 1, 6, 4, 3, 2, size=PHONE, has_touch=True)
    button(writer.move, "Safest").tap()
    expect_results(writer, "Partial success", "Kept in check", "Kept in check")
    writer.move.get_by_text("Invoke a Resource").tap()
    writer.press(button(writer.move, "sheer dumb luck"))
    type_faces(writer, 5)
    expect(place(writer, "Goal").get_by_role("img")).to_have_accessible_name("3 on a d8")
    die(writer, 3).tap()
    die(writer, 5).tap()
    expect_results(writer, "Complete success", "Kept in check", "Kept in check")
    writer.press_primary()
    assert peril(writer) == 6


def test_the_keyboard_alone_assigns_the_dice(visit):
    writer = holding(visit, 1, 6, 5, 3, 4)
    keys = writer.page.keyboard

    def tab_to(target):
        for _ in range(25):
            if target.evaluate("target => target === document.activeElement"):
                return
            keys.press("Tab")
        pytest.fail("Tab never reaches it.")

    for face in (5, 4, 6):
        tab_to(die(writer, face))
        keys.press("Enter")
    expect_results(writer, "Complete success", "Kept in check", "Kept in check")
    tab_to(button(writer.move, "Commit the dice"))
    keys.press("Enter")
    expect(writer.page.locator("#announcer")).to_contain_text("Peril rises by 4 to 4")


def test_each_fragment_of_a_discovery_can_be_rewritten_picked_or_rolled_again(visit):
    writer = holding(visit, 4, 6, 5, 3, 2)
    for face in (2, 3, 4):
        die(writer, face).click()
    writer.press_primary()
    while not writer.move.locator(".omen").count():
        if stage(writer) == "threatened":
            writer.press(button(writer.move, "No harm to you"))
        else:
            type_faces(writer)
    reading = writer.move.locator(".reading")
    event = place(writer, "Random Event")

    reading.get_by_role("button").first.press("Enter")
    writer.check_accessibility()
    button(event, "Rewrite").click()
    writer.panel.get_by_role("textbox").fill("the bells all stop")
    writer.press(writer.panel.locator("button.primary"))
    expect(reading).to_contain_text("Things get worse: the bells all stop.")

    button(event, "Pick").click()
    rows = writer.panel.locator(".option").filter(has_not_text=re.compile(r"\(|Roll on"))
    row = rows.last.inner_text()
    rows.last.click()
    writer.press(writer.panel.locator("button.primary"))
    expect(reading).to_contain_text(row)

    writer.press(button(event, "Roll again"))
    while not reading.count():
        type_faces(writer)
    expect(reading).not_to_contain_text(row)
    told = reading.inner_text()
    writer.press_primary()
    expect(writer.story).to_contain_text(told)


def test_a_draft_survives_steps_a_closed_tab_and_a_dropped_connection(visit):
    writer = begin(visit)
    words = "The river is *very* loud tonight."
    writer.move.get_by_label("Your story").fill(words)
    writer.press_primary()
    address = writer.page.url
    writer.page.close()
    writer.page = writer.new_tab()
    writer.go(address)
    editor = writer.move.get_by_label("Your story")
    expect(editor).to_have_value(words)

    writer.context.set_offline(True)
    button(writer.move, "Write").click()
    expect(writer.move).to_contain_text("What you typed is kept")
    writer.context.set_offline(False)
    expect(editor).to_have_value(words)
    writer.press(button(writer.move, "Write"))
    expect(writer.story.locator(".prose em")).to_have_text("very")
    expect(editor).to_have_value("")
    assert stage(writer) == "pooling"


def test_a_phones_keyboard_hides_neither_editor_nor_button(visit):
    writer = begin(visit, PHONE)
    editor = writer.move.get_by_label("Your story")
    for step in ("in_scene", "pooling", "assigning"):
        assert stage(writer) == step
        editor.focus()
        writer.page.set_viewport_size(dict(zip(("width", "height"), KEYBOARD_UP, strict=True)))
        editor.fill("I walk until the street runs out.\n\n" * 20)
        expect(editor).to_be_in_viewport(ratio=1)
        expect(button(writer.move, "Write")).to_be_in_viewport(ratio=1)
        writer.press(button(writer.move, "Write"))
        writer.page.set_viewport_size(dict(zip(("width", "height"), PHONE, strict=True)))
        if step != "assigning":
            writer.press_primary()


def test_the_notes_are_kept_and_the_oracle_and_tables_answer_in_the_story(visit):
    writer = begin(visit, PHONE)
    notes = show(writer, "right")
    for name in ("the ferryman", "Aunt Bea"):
        button(notes, "Add a Person").click()
        writer.panel.get_by_label("Person").fill(name)
        writer.press(writer.panel.locator("button.primary"))
    button(notes, "Edit “Aunt Bea”").click()
    expect(writer.panel.get_by_label("Person")).to_have_value("Aunt Bea")
    writer.panel.get_by_label("Note").fill("Knows about the wings.")
    writer.press(writer.panel.locator("button.primary"))
    writer.press(button(notes, "Remove “the ferryman”"))
    expect(notes).not_to_contain_text("ferryman")
    expect(notes.locator(".entry", has_text="Aunt Bea")).to_contain_text("Knows about the wings.")
    writer.check_accessibility()

    notes.get_by_label("Your question").fill("is the door locked")
    writer.press(button(notes, "Ask"))
    expect(writer.story.locator(".outcome", has_text="Is the door locked?")).to_be_in_viewport()

    button(writer.page, "Story only").click()
    expect(writer.story.locator(".mechanics:visible")).to_have_count(0)
    writer.press(button(show(writer, "right"), "Secret"))
    expect(writer.story.locator(".mechanics:visible")).to_contain_text("Secret:")
    button(writer.page, "Story only").click()
    expect(writer.story.locator(".roll").last).to_be_visible()


def test_the_sheet_flips_takes_harm_heals_and_advances(visit):
    writer = begin(visit)
    sheet, mood = show(writer, "left"), writer.page.locator("[data-leaning]")
    leaning = mood.get_attribute("data-leaning")
    writer.press(button(sheet, "Flip Light and Shadow"))
    expect(mood).not_to_have_attribute("data-leaning", leaning)

    button(sheet, "Take harm").click()
    writer.panel.get_by_label("Serious").check()
    writer.press(writer.panel.locator("button.primary"))
    button(writer.move, "Take a Wound").click()
    writer.panel.get_by_role("textbox").fill("a torn wing")
    writer.press(writer.panel.locator("button.primary"))
    expect(sheet.locator(".wound")).to_contain_text("a torn wing Serious Wound (2)")
    writer.check_accessibility()
    writer.press(button(sheet, re.compile("Mark healed")))
    expect(sheet.locator(".wound")).to_have_count(0)

    button(sheet, "Change your Fear").click()
    writer.panel.get_by_label("came true").check()
    writer.press(writer.panel.locator("button.primary"))
    button(writer.move, "Add a Resource").click()
    writer.panel.get_by_role("textbox").fill("the night porter")
    writer.press(writer.panel.locator("button.primary"))
    sheet.get_by_text("the night porter").hover()
    button(sheet, "Rename “the night porter”").click()
    writer.panel.get_by_role("textbox").fill("Mr Okafor")
    writer.press(writer.panel.locator("button.primary"))
    expect(sheet.locator(".entry").last).to_contain_text("Mr Okafor")


def test_coming_back_the_next_day_brings_a_recap(visit):
    writer = begin(visit)
    expect(writer.story.locator(".recap")).to_have_count(0)
    address = writer.page.url
    writer.page.close()
    writer.context.clock.install()
    writer.context.clock.fast_forward("24:00:00")
    writer.page = writer.new_tab()
    writer.go(address)
    expect(writer.story.locator(".recap")).to_contain_text("It is scene 1, and Peril stands at 0.")
