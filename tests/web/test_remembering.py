import pytest
from jinja2 import UndefinedError
from markupsafe import Markup
from msgspec.structs import replace

from ratlight.hosting import seating
from ratlight.hosting.host import Host
from ratlight.web.markup import TEMPLATES
from ratlight.web.remembering import remembered
from tests.hosting.sitting import Sitting


def macro(body, *parts):
    source = "{% macro draw(t) %}" + body + "{% endmacro %}"
    return remembered(TEMPLATES.from_string(source).module.draw, *parts)


@pytest.fixture
def sitting(sqlite_database):
    host = Host(sqlite_database)
    yield Sitting(host, "cranium-rats", quickstart=True)
    host.close()


def test_the_same_arguments_are_drawn_once():
    draw = macro("{{ t }}")
    assert draw({"dice": 2}) is draw({"dice": 2})


def test_values_that_are_equal_but_drawn_differently_are_kept_apart():
    draw = macro("{{ t }}")
    drawn = [draw(value) for value in (1, True, 1.0, Markup("<b>"), "<b>")]
    assert drawn == ["1", "True", "1.0", "<b>", "&lt;b&gt;"]


def test_a_very_long_text_is_not_kept():
    draw, text = macro("{{ t }}"), "words " * 2000
    assert draw(text) == text
    assert draw(text) is not draw(text)


def test_it_is_drawn_again_when_a_name_or_a_named_part_of_the_view_changes(sitting):
    draw = macro("{{ t.name('player1') }} in Act {{ t.view.acts }}", "acts")
    assert draw(sitting.table) == "Player 1 in Act 0"
    table = sitting.do(seating.join, "player1", "Ada")
    assert draw(table) == "Ada in Act 0"
    table.view = replace(table.view, acts=2)
    assert draw(table) == "Ada in Act 2"


@pytest.mark.parametrize("unnamed", ["t.view.scene", "t.room.title"])
def test_reading_more_of_the_table_is_an_error(sitting, unnamed):
    with pytest.raises(UndefinedError):
        macro("{{ " + unnamed + " }}", "acts")(sitting.table)


def test_an_argument_that_is_not_plain_data_is_an_error():
    with pytest.raises(TypeError, match="only plain data"):
        macro("{{ t }}")(object())
