import pytest

from tests.oracles.reading_back import SAMPLES, names, read, refusal, texts


def test_a_plain_list_has_equal_chances():
    dice, rows = read((SAMPLES / "cargo.txt").read_bytes(), "cargo.txt")
    assert (dice, rows[2]) == ("d5", (3, 3, "lamp oil, watered"))


@pytest.mark.parametrize(
    "form", ["{}. ", "{}) ", "({}) ", "{}: ", "{} ", "{} - ", "{}.\t", "**{}.** ", "- {}: ", "{}."]
)
def test_ways_of_numbering(form):
    content = f"{form.format('1-3')}Ebb\n{form.format(4)}Flow"
    assert read(content) == ("d4", [(1, 3, "Ebb"), (4, 4, "Flow")])


@pytest.mark.parametrize(
    "content",
    [
        "Ebb\nFlow\nSlack",
        "Ebb\n\nFlow\n\nSlack",
        "- Ebb\n- Flow\n\n- Slack",
        "• Ebb\n• Flow\n• Slack",
        "1-Ebb\n2-Flow\n3-Slack",
        "1. Ebb\n1. Flow\n1. Slack",
        "Tides:\nEbb\nFlow\nSlack",
        "Tides (d3)\n\nEbb\nFlow\nSlack",
        "Tides\n=====\nEbb\nFlow\nSlack",
        "Tides\n\nEbb\nFlow\nSlack",
        "Tides\n* Ebb\n* Flow\n* Slack",
        "d3 Tides\nRoll at dawn.\n1 Ebb\n2 Flow\n3 Slack",
    ],
)
def test_titles_and_bullets_are_not_rows(content):
    assert texts(content, "tides.txt") == ["Ebb", "Flow", "Slack"]


@pytest.mark.parametrize(
    "rows",
    [
        ["3 crows", "a heron", "an eel"],
        ["1,000 crowns", "2,000 crowns"],
        ["3:15 to the coast", "a ferry", "a cart"],
        ["{name} arrives", "[[Cargo]] is late"],
        ["an owl", "bats (1d4)"],
        ["a heron", "an eel", "1-4 wolves"],
        ["May", "June", "1920s jazz"],
        ["a 3-legged dog", "2-headed calf", "an eel"],
        ["wolves, d6", "an owl", "Roll, then hide"],
    ],
)
def test_text_that_only_looks_like_something_else(rows):
    assert texts("\n".join(rows)) == rows


def test_bullets_keep_numbers_in_the_text():
    assert texts("- 3 crows\n- 2 eels") == ["3 crows", "2 eels"]


def test_a_comma_and_a_number_do_not_make_a_list_into_cells():
    assert texts("1. Crows, 3\n2. Eels; 2-4") == ["Crows, 3", "Eels; 2-4"]


def test_rows_between_two_rules_are_not_front_matter():
    assert texts("---\nEbb\nFlow\n---\nSlack\nSurge") == ["Ebb", "Flow", "Slack", "Surge"]


def test_an_indented_line_continues_its_row():
    assert texts("1. Ebb,\n   slowly\n2. Flow") == ["Ebb, slowly", "Flow"]


def test_named_dice_are_counted_off():
    assert read("Tides (2d2)\nEbb\nFlow\nSlack")[1][0] == (2, 2, "Ebb")
    assert read("Tides (d66)\n" + "wave\n" * 36)[1][6] == (21, 21, "wave")
    assert read("wave\n" * 66)[0] == "1d66"


def test_several_lists():
    assert names("Tides (d2)\n1. a\n2. b\n\nWinds\n1. c\n2. d") == ["Tides", "Winds"]
    assert names("Tides:\na\nb\n\nWinds:\nc\nd") == ["Tides", "Winds"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1. Ebb\nFlow\n2. Slack", "line 2: “Flow” has no range"),
        ("1. Ebb\n2. Flow\n\nSlack", "line 4: “Slack” has no range"),
        ("1. Ebb\n2.\n3. Slack", "line 2: This row has no result"),
        ("- Ebb\nFlow\n- Slack", "line 2: “Flow” has no bullet"),
        ("- Ebb\n  - slowly\n- Flow", "line 2: “slowly” could be a row, or part of"),
        ("Ebb\n\nFlow\nSlack", "line 1: “Ebb” could be the title or the first row"),
        ("Tides (d4)\nEbb\nFlow\nSlack", "d4 has 4 results, but there are 3 rows"),
        ("Ebb, Flow, Slack", "each on its own line"),
        ("02-Jan Ebb\n05-Mar Flow\n6 Slack", "into dates"),
    ],
)
def test_refusals(content, message):
    assert message in refusal(content)
