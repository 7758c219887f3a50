from feudbot import Position
from feudbot.rules.impossible import impossibilities


def messages(rows, rack="ABE"):
    board = [rows.get(row, "").ljust(15, ".") for row in range(15)]
    position = Position.from_dict({"language": "da", "board": board, "rack": rack})
    return [doubt.message for doubt in impossibilities(position)]


def test_a_possible_position_has_none():
    assert messages({}) == messages({7: "......HuS"}, "AB?") == []


def test_a_third_blank():
    assert messages({7: "......huS"}, "AB?") == [
        "There are 3 blanks, but Danish has only 2: check G8, H8 and the rack."
    ]


def test_too_many_of_a_letter():
    assert messages({7: ".......XX"}) == [
        "There are 2 X tiles, but Danish has only 1: check H8 and I8."
    ]


def test_tiles_that_are_not_joined():
    assert messages({0: "A.EN", 7: "......HUS"}) == [
        "The tile on A1 touches no other tile.",
        "The tiles on C1 and D1 are not joined to the rest.",
    ]


def test_an_empty_centre():
    assert messages({0: "EN"}) == [
        "The tiles on A1 and B1 do not reach the centre, which is empty."
    ]
