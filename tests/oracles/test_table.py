from ratlight.oracles.table import Oracle, Row, by_key, key_of, references, sides_of


def test_dice_are_listed_by_their_sides():
    assert [sides_of(dice) for dice in ("d20", "3d4", "d66", "1d66")] == [
        (20,),
        (4, 4, 4),
        (6, 6),
        (66,),
    ]


def test_a_d66_is_read_as_tens_and_units_and_other_dice_are_summed():
    grid = Oracle("Grid", "d66", (Row(11, 26, "low"), Row(31, 66, "high")))
    curve = Oracle("Curve", "2d6", (Row(2, 7, "low"), Row(8, 12, "high")))
    assert [grid.row(faces).text for faces in ((2, 6), (3, 1))] == ["low", "high"]
    assert [curve.row(faces).text for faces in ((2, 6), (3, 1))] == ["high", "low"]


def test_names_match_whatever_their_case_and_spacing():
    oracle = Oracle("Große  Straße", "d1", (Row(1, 1, "x"),))
    assert by_key([oracle])[key_of(" GROSSE strasse ")] is oracle


def test_references_are_found_in_order():
    assert references("[[Who]] hides [not this] [[What]] from [[Who]]") == ["Who", "What", "Who"]
