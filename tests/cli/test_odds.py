import json
import sys
from fractions import Fraction
from itertools import product

import pytest

from ratlight.cli.main import main


@pytest.fixture
def odds(monkeypatch, capsys):
    def run(line):
        monkeypatch.setattr(sys, "argv", ["ratlight", "odds", *line.split()])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


def figures(odds, line):
    status, out, err = odds(f"{line} --json")
    assert (status, err) == (0, "")
    return json.loads(out)


def test_a_conflict_as_json(odds):
    even = figures(odds, "conflict --dice 5 --trait 3 --against 5")
    assert (even["win"], even["tie"], even["lose"]) == ("193/512", "63/256", "193/512")
    assert even["win_after_rerolls"] == "1/2"
    assert even["margins"]["5"] == "1/1024"
    assert even["one_more_die"]["win"] == "1/2"


def test_a_conflict_as_a_chart(odds):
    _, out, _ = odds("conflict --dice 5 --trait 3")
    rows = [line.split() for line in out.splitlines()]
    assert rows[1][:2] == ["Win", "37.7%"]
    assert len(rows[1][2]) > len(rows[2][2]) > 0
    assert ["Win", "by", "4+", "1.1%"] in [row[:4] for row in rows]
    assert "One more die makes that 64.6% (+14.6 points)." in out


def test_a_long_shot_is_not_rounded_to_nothing(odds):
    _, out, _ = odds("conflict --dice 1 --trait 1 --against 20")
    assert "the character wins <0.1%" in out


def test_a_bidding(odds):
    assert figures(odds, "bidding 1 0") == {
        "wins": ["1/2", "0"],
        "tie": "1/2",
        "one_more_die": ["3/4", "1/4"],
    }
    assert "One more die takes the third to 37.5% (+25.0 points)." in odds("bidding 1 1 1")[1]


def test_a_pool_agrees_with_counting_every_roll(odds):
    rolls = [sorted(faces) for faces in product(*(range(1, n + 1) for n in (10, 8, 6, 6, 6)))]
    clean = Fraction(sum(faces[-1] >= 5 and faces[-3] >= 4 for faces in rolls), len(rolls))
    assert figures(odds, "roll d10 d8 d6 d6 d6")["clean"] == str(clean)
    assert f"{float(clean):.1%}" in odds("roll d10 d8 d6 d6 d6")[1]


def test_dice_may_be_counted_and_one_more_is_a_d6(odds):
    assert figures(odds, "roll D8 2d6") == figures(odds, "roll d8 d6 d6")
    assert figures(odds, "roll 3d6")["one_more_die"]["clean"] == figures(odds, "roll 4d6")["clean"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("conflict --dice 5 --trait 6", "--trait must be from 1 to 5, not 6."),
        ("conflict --dice 5 --trait 0", "--trait must be from 1 to 5, not 0."),
        ("conflict --dice -1 --trait 3", "--dice must be from 1 to 200, not -1."),
        ("conflict --dice 5 --trait 3 --against 9999", "--against must be from 1 to 200"),
        ("bidding 3", "2 or 3 contenders, not 1"),
        ("bidding 1 1 1 1", "2 or 3 contenders, not 4"),
        ("bidding 3 -1", "A pool must be from 0 to 200, not -1."),
        ("roll d6 d6", "must be from 3 to 200, not 2"),
        ("roll 999d6", "must be from 3 to 200, not 999"),
        ("roll d6 d6 d20", "Choose from: d4, d6, d8, d10"),
        ("roll d6 d6 six", "“six” is not a die"),
    ],
)
def test_bad_input_names_the_valid_values(odds, line, complaint):
    status, out, err = odds(line)
    assert (status, out) == (1, "")
    assert complaint in err
    assert err.count("\n") == 1
