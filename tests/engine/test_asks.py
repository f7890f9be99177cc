from random import Random

import jsonschema_rs
import pytest

from ratlight.engine.asks import Choice, Choices, Faces, Flag, Number, Text
from ratlight.engine.errors import Refusal

COLOURS = {"red": "Red", "blue": "Blue", "grey": "Ash"}
ASKS = [
    Choice(label="Colour", options=COLOURS),
    Choice(label="Dice", options={0: "None", 1: "One", None: "Skip"}),
    Choices(label="Colours", options=COLOURS, least=1, most=2),
    Choices(label="Nothing", options={}),
    Number(label="Bid", least=1, most=3),
    Flag(label="Sure"),
    Text(label="Name", needed=True, limit=4),
    Faces(label="Faces", sides=(4, 6)),
]
VALUES = [
    *(None, True, False, -1, 0, 1, 3, 4, 1.5, 10**30, "", " ", "1", "red", "Red", "green", {}),
    *([], ["red"], ["red", "red"], ["red", "blue"], ["red", "blue", "grey"], [["red"]], [{}]),
    *([4, 6], [6, 4], [0, 1], [True, 1], [1, 1, 1]),
]


def accepts(ask, value):
    try:
        ask.accept(value)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("ask", ASKS, ids=lambda ask: ask.label)
def test_an_ask_accepts_just_what_its_schema_does(ask):
    accepted = [value for value in VALUES if accepts(ask, value)]
    assert accepted
    assert accepted == [value for value in VALUES if jsonschema_rs.is_valid(ask.schema(), value)]


@pytest.mark.parametrize(("ask", "count"), list(zip(ASKS, (3, 3, 9, 1, 3, 2), strict=False)))
def test_sampling_reaches_every_legal_value_and_no_other(ask, count):
    random = Random(0)
    assert len({ask.accept(ask.sample(random, None)) for _ in range(300)}) == count


def test_a_refusal_names_the_field_its_limits_and_the_rule():
    with pytest.raises(Refusal) as refusal:
        Number(label="Bid", most=2, rule="You have two dice.").accept(3)
    assert str(refusal.value) == "“Bid” must be a whole number: 0 to 2. You have two dice."
    with pytest.raises(Refusal, match=r"Red, Blue, Ash \(grey\)"):
        ASKS[0].accept("ash")


def test_a_line_is_one_line_and_prose_keeps_its_paragraphs():
    text = " One.\r\n\r\nTwo.  \n"
    assert Text(label="Line").accept(text) == "One. Two."
    assert Text(label="Prose", prose=True).accept(text) == "One.\n\nTwo."


def test_text_that_could_not_be_stored_is_refused():
    with pytest.raises(Refusal, match="not valid Unicode"):
        Text(label="Line").accept("\ud83d")
