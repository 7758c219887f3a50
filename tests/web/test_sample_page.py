"""The sheet that saves a blanked screenshot with its corrected position."""

import json
import zipfile
from base64 import b64decode, b64encode

from playwright.sync_api import expect

from tests.web.examples import POSITION, SCREENSHOT

OPEN = """async ([picture, position]) => {
  const { openSample } = await import("/static/advice/sample.js");
  const bytes = Uint8Array.from(atob(picture), (byte) => byte.charCodeAt(0));
  openSample(new File([bytes], "Ida Holm.png"), { position, pending: [] });
}"""


def opened(page, data):
    page.goto("/")
    page.evaluate(OPEN, [b64encode(data).decode(), POSITION])
    return page.get_by_role("dialog")


def test_the_picture_is_shown_first_and_one_tap_saves_it_with_its_label(phone):
    sheet = opened(phone, SCREENSHOT)
    picture, save = sheet.get_by_role("img"), sheet.locator("button.primary")
    expect(picture).to_have_js_property("naturalWidth", int.from_bytes(SCREENSHOT[16:20]))
    for part in picture, save:
        expect(part).to_be_in_viewport(ratio=1)
    with phone.expect_download() as download:
        save.tap()
    assert "Holm" not in download.value.suggested_filename
    with zipfile.ZipFile(download.value.path()) as archive:
        png, label = map(archive.read, archive.namelist())
    assert png == b64decode(picture.get_attribute("src").partition(",")[2])
    assert json.loads(label)["board"] == POSITION["board"]


def test_a_refusal_takes_the_place_of_the_button(phone):
    sheet = opened(phone, b"no picture")
    expect(sheet.locator(".alarm")).to_be_visible()
    expect(sheet.locator("button.primary")).to_have_count(0)
