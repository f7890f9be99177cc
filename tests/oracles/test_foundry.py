import json

import pytest

from tests.oracles.reading_back import names, read, read_all, refusal, texts

WINDS = {"_id": "w1", "name": "Winds", "formula": "1d1", "results": [{"text": "Fair"}]}


def export(*results, formula="1d1"):
    return json.dumps({"name": "Tides", "formula": formula, "results": results})


@pytest.mark.parametrize(
    ("result", "text"),
    [
        ({"type": 1, "collection": "RollTable", "resultId": "x", "text": "Winds"}, "[[Winds]]"),
        ({"type": "document", "documentCollection": "RollTable", "text": "Winds"}, "[[Winds]]"),
        ({"type": "document", "documentUuid": "RollTable.x", "name": "Winds"}, "[[Winds]]"),
        (
            {"type": "document", "documentUuid": "Compendium.a.b.RollTable.x", "name": "Winds"},
            "[[Winds]]",
        ),
        ({"type": "document", "documentUuid": "Actor.x", "name": "Eel"}, "Eel"),
        ({"type": "text", "documentCollection": "RollTable", "text": "Eel"}, "Eel"),
        ({"text": "@UUID[RollTable.x]{Winds} and @UUID[Actor.y]{Eel}"}, "[[Winds]] and Eel"),
        ({"text": "@RollTable[Winds]"}, "[[Winds]]"),
        ({"text": "[[/r 2d6]] eels, [[1d4+1]] crabs"}, "2d6 eels, 1d4+1 crabs"),
        (
            {"name": "Eel", "description": "<p>Long &amp; <b>c</b>old</p><p>x</p>"},
            "Eel: Long & cold x",
        ),
        ({"name": "Eel", "description": "<p>Eel</p>"}, "Eel"),
        ({"text": "2 < 3 eels > none"}, "2 < 3 eels > none"),
    ],
)
def test_results_old_and_new(result, text):
    assert texts(export({"range": [1, 1], **result})) == [text]


def test_an_id_finds_a_table_in_the_same_file_though_it_was_renamed():
    link = {"type": 2, "documentCollection": "world.sea", "documentId": "w1", "text": "Old name"}
    tides, _ = read_all(f"[{export(link)}, {json.dumps(WINDS)}]")
    assert tides.rows[0].text == "[[Winds]]"


def test_one_table_to_a_line():
    assert names(f"{export({'text': 'Ebb'})}\n{json.dumps(WINDS)}\n", "a.db") == ["Tides", "Winds"]


def test_weights_serve_when_there_are_no_ranges():
    content = export({"weight": 3, "text": "Ebb"}, {"text": "Flow"}, formula="")
    assert read(content) == ("d4", [(1, 3, "Ebb"), (4, 4, "Flow")])


def test_a_d66_formula_and_numbers_in_other_spellings():
    content = export({"range": ["11", 66.0], "text": "Ebb"}, formula="(1d6 * 10) + 1d6")
    assert read(content) == ("d66", [(11, 66, "Ebb")])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (export({"range": [1, 1], "text": "a"}, {"text": "b"}), "row 2: This row has no range"),
        (export({"range": [1, None], "text": "a"}), "row 1: Its range must be two whole numbers"),
        (export({"range": [1, 1.5], "text": "a"}), "row 1: Its range must be two whole numbers"),
        (export({"range": [1, 1], "text": None}), "row 1: This row has no result"),
        (export({"text": "a"}, formula="1d6 + @luck"), "cannot be rolled here"),
        (export({"text": "a"}, formula=6), "cannot be rolled here"),
        (export("a"), "row 1: This is not a result"),
        (export(), "no rows"),
        ('{"name": "Ines", "type": "npc"}', "not a Foundry VTT RollTable"),
        ('{"results":\n[1,,]}', "a.json, line 2, column 4: This is not valid JSON"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_refusals(content, message):
    assert message in refusal(content, "a.json")
