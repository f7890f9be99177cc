import pytest

from ratlight.engine.asks import Number, Text
from ratlight.engine.errors import Refusal
from ratlight.engine.offers import Action, Offer


class PayFare(Action, frozen=True):
    to: str
    coins: int
    tip: int = 0
    word: str = ""


def affordable(action):
    if action.coins + action.tip > 5:
        raise Refusal("You have five coins.")


ASKS = {
    "coins": Number(label="Coins", least=1, most=5),
    "tip": Number(label="Tip", most=5),
    "word": Text(label="A word", needed=True),
}
OFFER = Offer(PayFare("Charon", 1, 2, "Thanks."), "Pay", ASKS, check=affordable)


def test_a_field_left_out_takes_its_default_and_not_the_suggestion():
    assert OFFER.accept({"coins": 3, "word": "Here."}) == PayFare("Charon", 3, 0, "Here.")


def test_the_suggestion_is_an_answer():
    assert (OFFER.action, OFFER.accept(OFFER.args())) == ("pay_fare", OFFER.suggested)


def test_the_schema_requires_what_has_no_legal_default():
    assert OFFER.schema()["required"] == ["coins", "word"]


@pytest.mark.parametrize(
    ("args", "fault", "field"),
    [
        ({"word": "x"}, "is missing", "coins"),
        ({"coins": 1}, "cannot be left empty", "word"),
        ({"coins": 6, "word": "x"}, "1 to 5", "coins"),
        ({"coins": 1, "word": "x", "to": "me"}, "has no field", "to"),
        ({"coins": 3, "tip": 3, "word": "x"}, "five coins", None),
    ],
)
def test_a_refusal_points_at_the_field_at_fault(args, fault, field):
    with pytest.raises(Refusal, match=fault) as refusal:
        OFFER.accept(args)
    assert refusal.value.field == field
