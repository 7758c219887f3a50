"""Files on a phone: saving from an iPhone's home screen, and Android's photo picker."""

import pytest
from playwright.sync_api import expect

from feudbot import words
from feudbot.messages.catalogue import page_labels
from tests.web.advising import choose, press, settled, visit
from tests.web.examples import SCREENSHOT, file
from tests.web.playing import sit

LABELS = page_labels("en")["shared"]
# The share sheet ends with each of `endings` in turn: an error's name, or null if it goes well.
HOME_SCREEN = """navigator.standalone = true;
window.endings = [];
navigator.canShare = ({ files }) => files.length === 1;
navigator.share = async ({ files }) => {
  const ending = endings.shift();
  if (ending) throw new DOMException("", ending);
  window.shared = files[0].text();
};"""
# Each chosen file can be read once, and one named "gone" not at all. A copy is like any other file.
PICKER = """const reads = new Map();
addEventListener("change", ({ target }) => {
  for (const file of target.files ?? []) reads.set(file, file.name === "gone" ? 1 : 0);
}, true);
const use = (file) => {
  if (!reads.has(file)) return;
  if (reads.get(file)) throw new DOMException("", "NotReadableError");
  reads.set(file, 1);
};
const [read, send] = [Blob.prototype.arrayBuffer, fetch];
Blob.prototype.arrayBuffer = async function () { use(this); return read.call(this); };
window.fetch = async (to, options) => { use(options?.body); return send(to, options); };"""


@pytest.fixture
def iphone(phone):
    """From the home screen, where a download fails the test."""
    downloads = []
    phone.on("download", lambda download: downloads.append(download))
    phone.add_init_script(HOME_SCREEN)
    yield phone
    assert not downloads


def says(page, state):
    expect(page.locator("[data-saving]")).to_have_attribute("data-saving", state)


def test_a_backup_is_not_called_shared_until_it_is(iphone):
    words.ban("da", ["KAT"])
    visit(iphone)
    iphone.evaluate("endings = ['NotAllowedError', 'DataError', 'AbortError', null]")
    for step in "Settings", "Save or restore", "Save to a file":
        press(iphone, step)
    for state in "waiting", "failed", "waiting":
        says(iphone, state)
        iphone.get_by_role("button", name=LABELS["saving"]["openSheet"]).press("Enter")
    says(iphone, "shared")
    assert "KAT" in iphone.evaluate("shared")

    iphone.evaluate("navigator.canShare = navigator.share = undefined")  # as on plain http
    press(iphone, "Save to a file")
    says(iphone, "doubtful")
    expect(iphone.locator("[data-saving] a[download]")).to_be_visible()


def test_a_practice_game_goes_to_the_share_sheet(iphone, client):
    sit(iphone)
    for step in "Practice games", "More about Game 1", "Save the game to a file":
        press(iphone, step)
    says(iphone, "shared")
    owner = {"owner": "0123456789abcdef"}
    opened = client.post("/api/play/games/open", params=owner, content=iphone.evaluate("shared"))
    assert opened.status_code == 200


def test_a_chosen_picture_is_read_once(phone, searched):
    phone.add_init_script(PICKER)
    visit(phone)
    choose(phone, SCREENSHOT)
    assert settled(phone)
    choose(phone, file(SCREENSHOT, "gone"))
    expect(phone.locator("#refused")).to_have_text(LABELS["refusals"]["unreadableFile"])
    expect(phone.locator("#position")).to_be_hidden()
    choose(phone, SCREENSHOT, file(SCREENSHOT, "gone"))
    expect(phone.locator(".game")).to_have_count(1)
    expect(phone.locator("#left-out")).to_contain_text(LABELS["refusals"]["unreadableFile"])

    phone.goto("/play")
    phone.locator("#setup [type=file]").set_input_files(file(SCREENSHOT))
    phone.locator("#read-rack .tile").first.click()
    press(phone.get_by_role("dialog"), "Z")
    expect(phone.locator("#read-rack .letter").first).to_have_text("Z")
