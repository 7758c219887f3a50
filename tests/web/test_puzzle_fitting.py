import pytest

from tests.puzzles.examples import set_clock
from tests.web.fitting import SMALL_SCREENS, assert_fits, show_banner, turn_to
from tests.web.puzzling import visit


@pytest.mark.parametrize("puzzle", ["three-plays", "free-grid"])
@pytest.mark.parametrize("notices", ["", "&date=2027-02-20&beat=123&hints=1"])
def test_the_board_the_rack_and_the_main_button_fit_together(
    new_page, monkeypatch, puzzle, notices
):
    set_clock(monkeypatch)
    page = visit(new_page(locale="da-DK"), f"/puzzles?puzzle={puzzle}{notices}")
    for screen in SMALL_SCREENS:
        turn_to(page, screen)
        assert_fits(page, "#board", "#tally", "#countdown", "#rack", "#actions .primary")
        tile = page.locator("#rack .slot").first.bounding_box()
        assert min(tile["width"], tile["height"]) >= (24 if notices else 32), screen
        page.evaluate("document.getElementById('problem').replaceChildren()")
    turn_to(page, "on its side")
    show_banner(page)
    assert_fits(page, "#board", "#rack", "#actions .primary")
