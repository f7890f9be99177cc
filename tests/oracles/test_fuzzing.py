"""Whatever the bytes, the readers give sound tables or raise BadTable."""

import csv
import io
import json
from itertools import pairwise

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ratlight.oracles.checking import check_table
from ratlight.oracles.errors import BadTable
from ratlight.oracles.reading import read_tables
from ratlight.oracles.text import CONTROLS
from tests.oracles.reading_back import SAMPLES, read, refusal

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.too_slow],
)
filenames = st.sampled_from(["", "a.md", "a.csv", "a.tsv", "a.txt", "a.json"])
TOKENS = [
    *"\n\n\n\r\t ,;|\"'-–#>*.:()[]{}\\0126²٣\0\x1b\x85é",
    *["---\n", "|-|-|\n", "```", "<!--", "name: ", "dice: ", "sep=", "\n1. ", "\n- ", "\n# "],
    *["d6", "d66", "d0", "2d6", "1d6;1d6", "d%", "00", "1-3", "4-6", "6+", "02-Jan", "9" * 12],
    *["Roll", "Result", "Weight", "Min", "Max", "[[", "]]", "[[a]]", "null", "\\ud800", "&#0;"],
]
scraps = st.lists(st.sampled_from(TOKENS), max_size=30).map("".join)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 7) | st.floats() | st.sampled_from(TOKENS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("results"), inner),
    max_leaves=4,
)
FIELDS = ["range", "weight", "type", "name", "text", "description", "documentUuid", "documentId"]


def sound_or_refused(data, filename):
    try:
        oracles = read_tables(data, filename)
    except BadTable as refused:
        said = [str(refused)]
        assert said[0].startswith(filename or "Pasted text")
    else:
        assert oracles
        said = []
        for oracle in oracles:
            check_table(oracle)
            said += [oracle.name, *(row.text for row in oracle.rows)]
    assert not CONTROLS.search("".join(said))


@seeded
@given(st.binary(max_size=100) | scraps.map(str.encode), filenames)
def test_anything(data, filename):
    sound_or_refused(data, filename)


@seeded
@given(st.sampled_from(sorted(SAMPLES.iterdir())), filenames, st.data())
def test_damaged_samples(sample, filename, data):
    content = sample.read_bytes()
    for _ in range(data.draw(st.integers(1, 4))):
        start, cut = data.draw(st.integers(0, len(content))), data.draw(st.integers(0, 12))
        patch = data.draw(st.sampled_from(TOKENS).map(str.encode) | st.binary(max_size=1))
        content = content[:start] + patch + content[start + cut :]
    sound_or_refused(content, filename)


@seeded
@given(st.lists(st.dictionaries(st.sampled_from(FIELDS), json_values), max_size=2), json_values)
def test_foundry_fields_of_any_type(results, formula):
    sound_or_refused(json.dumps({"formula": formula, "results": results}).encode(), "a.json")


@st.composite
def tables(draw):
    sides = draw(st.sampled_from([4, 6, 20, 100]))
    cuts = sorted({0, sides, *draw(st.sets(st.integers(1, sides - 1), min_size=2, max_size=6))})
    words = st.lists(st.sampled_from(["eel", "a, b", "c; d", '6"', "né", "12", "d6"]), max_size=3)
    rows = [(low + 1, high, " ".join(["An", *draw(words)])) for low, high in pairwise(cuts)]
    return f"d{sides}", rows


def as_cells(separator):
    def write(dice, rows):
        file = io.StringIO()
        cells = [(f"{low}-{high}", text) for low, high, text in rows]
        csv.writer(file, delimiter=separator).writerows([(dice, "Result"), *cells])
        return file.getvalue()

    return write


def as_markdown(dice, rows):
    lines = (f"| {low}-{high} | {text} |\n" for low, high, text in rows)
    return f"| dice: {dice} | Result |\n|-|-|\n{''.join(lines)}"


def as_list(dice, rows):
    return f"Fish ({dice})\n" + "".join(f"{low}-{high}. {text}\n" for low, high, text in rows)


def as_foundry(dice, rows):
    results = [{"range": [low, high], "text": text} for low, high, text in rows]
    return json.dumps({"formula": dice, "results": results})


writers = st.sampled_from([*map(as_cells, ",;\t"), as_markdown, as_list, as_foundry])


@seeded
@given(tables(), writers, st.sampled_from(["utf-8", "utf-16", "cp1252"]))
def test_a_table_reads_back_as_written(table, write, encoding):
    assert read(write(*table).encode(encoding)) == table


@seeded
@given(tables(), writers, st.data())
def test_a_lost_or_doubled_row_is_always_noticed(table, write, data):
    dice, rows = table
    row = data.draw(st.sampled_from(rows))
    assert "Nothing covers" in refusal(write(dice, [other for other in rows if other != row]))
    assert "covered twice" in refusal(write(dice, [*rows, row]))
