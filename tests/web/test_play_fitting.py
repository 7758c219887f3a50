import pytest

from tests.web.fitting import SMALL_SCREENS, assert_fits, turn_to
from tests.web.playing import sit


@pytest.mark.parametrize("screen", SMALL_SCREENS)
def test_the_board_the_rack_and_play_fit_together(new_page, screen):
    page = sit(new_page(locale="da-DK"), timer=60, hints=3)
    turn_to(page, screen)
    assert_fits(page, "#board", "#scoreboard", "#rack", "#primary")
