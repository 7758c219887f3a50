import pytest

from feudbot.errors import FeudbotError
from feudbot.rules.fixes import apply_fix, parse_fixes
from tests.rules.examples import position


def fixed(text, language="da"):
    """The tile and the bonus that the square then has. L8 is a double word under a T."""
    (fix,) = parse_fixes([text])
    after = apply_fix(position("A", {"H8": "HUSET"}, language), fix)
    row, column = fix.square
    return after.board[row][column], after.bonuses[row][column]


@pytest.mark.parametrize(
    ("text", "square"),
    [
        ("L8=Å", ("Å", "D")),
        ("l8 = A\u030a", ("Å", "D")),
        ("L8=å", ("å", "D")),
        ("L8=?Å", ("å", "D")),
        ("L8=D", ("D", "D")),
        ("L8=empty", (".", "D")),
        ("L8=tl", (".", "t")),
        ("L8=plain", (".", ".")),
        ("A1=.", (".", ".")),
        ("B1=TW", (".", "T")),
    ],
)
def test_a_square_shows_what_it_is_told(text, square):
    assert fixed(text) == square


def test_spanish_tiles():
    assert [fixed(f"L8={tile}", "es")[0] for tile in ("CH", "[LL]", "rr")] == ["CH", "LL", "rr"]


def test_several_at_once():
    assert [fix.square for fix in parse_fixes(["A1=B,B1=C", "A2=D"])] == [(0, 0), (0, 1), (1, 0)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("H8", "write it as H8=Å"), ("Z8=A", "not a square"), ("H8=Q", "Danish"), ("H8=?", "blank")],
)
def test_a_bad_correction_is_told_why(text, cause):
    with pytest.raises(FeudbotError, match=cause):
        fixed(text)
