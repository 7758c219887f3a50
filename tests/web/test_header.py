import pytest

from tests.web.advising import visit

_CLIPPED = """() => {
    const nav = document.querySelector("nav");
    return nav.scrollWidth > nav.clientWidth || document.documentElement.scrollWidth > innerWidth;
}"""


@pytest.mark.parametrize("locale", ["en-GB", "da-DK"])
def test_the_tabs_and_buttons_fit_a_narrow_phone_in_a_wide_font(new_page, locale):
    page = new_page(locale=locale)
    visit(page)
    page.evaluate("document.body.style.fontFamily = 'DejaVu Sans, Verdana'")
    for width in (320, 350, 360, 375, 410, 440, 520, 600):
        page.set_viewport_size({"width": width, "height": 553})
        assert not page.evaluate(_CLIPPED), width
        assert page.locator("#top").bounding_box()["height"] <= 40
