"""The player's data on the page: files, two tabs, and a browser that will not store."""

import json

import pytest
from playwright.sync_api import expect

from feudbot import words
from feudbot.service import backup
from feudbot.steps import finish
from feudbot.store import database
from tests.puzzles.examples import DAY, set_clock
from tests.service.test_backup import position, saved
from tests.stored import IDA, filed, rows
from tests.web import puzzling
from tests.web.advising import PASTE, advised, owner_of, press, settled, visit
from tests.web.examples import file, typed
from tests.web.playing import sit

ASLEEP = """const listen = addEventListener;
window.addEventListener = (type, ...rest) =>
  /^(storage|focus|visibilitychange|pointerdown|keydown)$/.test(type) || listen(type, ...rest);"""
FULL = """window.setItem = Storage.prototype.setItem;
Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };"""
FORBIDDEN = """Object.defineProperty(window, "localStorage",
  { get() { throw new DOMException("", "SecurityError"); } });"""


@pytest.fixture(autouse=True)
def few_words():
    finish(words.import_steps(b"hus huse ser kaffe", "da", "list"))


def give(page, button, data, name):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files(file(data, name))
    return page.get_by_role("dialog").last


def stored(page, name):
    return json.loads(page.evaluate("(name) => localStorage[`feudbot.${name}`]", name))["value"]


def racks(page):
    return [rack for game in filed(owner_of(page)) for rack in game]


def paste(page, rack):
    page.evaluate(PASTE, json.dumps(typed(rack)))
    expect(page.locator("#rack .letter")).to_have_text(list(rack))
    settled(page)


def test_data_goes_from_one_phone_to_another(new_page, searched, monkeypatch, tmp_path):
    first, second = new_page(), new_page()
    finish(words.import_steps(b"hus\nfjord", "nb", "list"))
    words.ban("da", ["tv"])
    advised(first, json.dumps(typed()).encode())
    with first.expect_response("**/api/games/set*"):
        first.locator("#coach-me").click()
    press(first, "Settings")
    press(first, "Save or restore")
    with first.expect_download() as download:
        press(first, "Save to a file")
    data = download.value.path().read_bytes()

    monkeypatch.setenv("FEUDBOT_HOME", str(tmp_path / "other"))
    finish(words.import_steps(b"hav", "nb", "list"))
    visit(second)
    press(second, "Settings")
    press(second, "Save or restore")
    sheet = give(second, "Restore from a file", data[:-9], "cut.json")
    expect(sheet).to_contain_text("cut off")
    give(second, "Restore from a file", data, "data.json")
    expect(sheet.get_by_role("listitem")).to_contain_text(
        ["setting", "1 Wordfeud game", "1 banned"]
    )
    give(second, "Restore from a file", data, "data.json")
    expect(sheet).to_contain_text("nothing new")
    press(sheet, "Use this instead")
    expect(sheet).to_contain_text("Now in use")
    assert (list(words.Lexicon.load("nb")), racks(second)) == (["FJORD", "HUS"], ["KAFFERS"])
    press(sheet, "Close")
    assert stored(second, "advice.options") == {"coached": True}


def test_a_list_is_imported_and_given_up_with_no_position_open(phone):
    visit(phone)
    press(phone, "Settings")
    phone.get_by_label("For games in").select_option(label="Swedish")
    sheet = give(phone, "Import a list from a file", b"%PDF-1.4", "<b>.pdf")
    expect(sheet).to_contain_text("<b>.pdf is not plain text")
    press(sheet, "Close")
    give(phone, "Import a list from a file", "hus\nsjö\nhav\nLund\n".encode(), "ord.txt")
    expect(sheet).to_contain_text("The list has only 3 words")
    assert not words.list_files.is_imported("sv")
    press(sheet, "Use it anyway")
    expect(sheet).to_contain_text("3 words from a plain list")
    expect(sheet).to_contain_text("a name or an acronym: 1")
    press(sheet, "Close")
    expect(sheet).to_contain_text("3 words in the list imported")
    press(phone, "Go back to the bundled list")
    press(phone, "Yes, go back")
    expect(sheet).to_contain_text("words in the bundled list")


def test_each_file_has_its_own_limit(client, monkeypatch):
    large = b"hus\n" + b"#" * 2**21
    assert client.post("/api/words/da/import?force=true", content=large).json()["kept"] == 1
    monkeypatch.setattr(backup.BackupFile, "MEGABYTES", 1)
    for content in (large, iter([large])):
        answer = client.post("/api/backup/restore", content=content)
        assert (answer.status_code, answer.json()["params"]) == (413, {"megabytes": 1})


def test_a_tab_that_was_asleep_writes_nothing_stale(desktop, searched):
    desktop.add_init_script(ASLEEP)
    other = desktop.context.new_page()
    for page in (desktop, other):
        visit(page)
    for page, rack, option in (other, "KAFFE", "Everyday words"), (desktop, "SER", "Sure words"):
        paste(page, rack)
        press(page, "Settings")
        page.get_by_label(option).check()
    assert sorted(racks(other)) == ["KAFFE", "SER"]
    assert stored(other, "advice.options") == {"common": True, "sure": True}


def test_a_tab_that_was_asleep_takes_up_the_other_tabs_grid(desktop, monkeypatch):
    set_clock(monkeypatch)
    desktop.add_init_script(ASLEEP)
    other = desktop.context.new_page()
    for page in desktop, other:
        puzzling.visit(page, "/puzzles?puzzle=free-grid")
    puzzling.write(other, "A1", "ho")
    expect(other.locator("#score")).to_have_text("28")
    desktop.locator('#board [data-at="E5"]').click()
    desktop.keyboard.type("l")
    expect(desktop.locator("#board .letter")).to_have_text(list("HO"))
    expect(puzzling.visit(other, other.url).locator("#board .letter")).to_have_text(list("HO"))


def test_a_tab_that_follows_another_changes_nothing(desktop, monkeypatch):
    set_clock(monkeypatch)
    address = "/puzzles?puzzle=free-grid"
    puzzling.visit(desktop, address)
    idle, asked = puzzling.visit(desktop.context.new_page(), address), []
    idle.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    for count in 1, 2, 3:
        desktop.locator("#rack .tile").first.click()
        puzzling.square(desktop, f"A{count}").click()
        for page in desktop, idle:
            expect(page.locator("#board .tile")).to_have_count(count)
    assert "score" in asked
    assert not {"keep", "check"}.intersection(asked)


def test_a_grid_that_the_store_did_not_get_outlasts_a_reload_and_is_then_stored(
    desktop, monkeypatch
):
    set_clock(monkeypatch)
    page = puzzling.visit(desktop, "/puzzles?puzzle=free-grid")
    page.route("**/keep", lambda sent: sent.abort())
    with page.expect_event("requestfailed"):
        puzzling.write(page, "A1", "ho")
    expect(puzzling.visit(page, page.url).locator("#board .letter")).to_have_text(list("HO"))
    assert all(json.loads(body)["grid"] == [] for body in rows().values())
    page.unroute("**/keep")
    with page.expect_response("**/keep"):
        page.reload()
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => /draft/.test(key))")
    expect(puzzling.visit(page, page.url).locator("#board .letter")).to_have_text(list("HO"))


@pytest.mark.parametrize("is_full", [False, True])
def test_old_puzzles_leave_the_browser_only_if_it_can_keep_its_id(desktop, monkeypatch, is_full):
    set_clock(monkeypatch)
    desktop.goto("/openapi.json")
    puzzling.store(desktop, {f"puzzle.three-plays.{DAY}.en.easy": [[]]})
    if is_full:
        desktop.add_init_script(FULL)
    for _ in range(2):
        puzzling.shows(puzzling.visit(desktop, "/puzzles"), "#strip", "Play 2 of 3")
    assert ("three-plays.2" in desktop.evaluate("Object.keys(localStorage).join()")) == is_full


def test_the_page_goes_on_from_the_copy_of_a_damaged_store(phone):
    sit(phone)
    database.file().write_bytes(bytes(8192))
    phone.reload()
    for name in "Mend it…", "Go on from the copy":
        press(phone, name)
    expect(phone.get_by_role("dialog")).to_contain_text("feudbot-damaged-1.db")
    expect(phone.get_by_role("button", name="Go on from the copy")).to_be_hidden()
    press(phone, "Close")
    expect(phone.locator("#rack .tile")).to_have_count(7)


def test_the_browsers_own_choices_stay_and_no_count_limits_its_positions(phone):
    ours, theirs = [position(f"our{at}", 1000 - at) for at in range(100)], [position("new", 1)]
    restored = {"advice.options": {"hints": True, "sure": True, "seconds": 5}, "screen-name": "Åse"}
    content = saved(IDA, restored)
    content["browser"]["advice.positions"] = theirs
    phone.goto("/openapi.json")
    kept = {"advice.options": {"sure": False}, "screen-name": "Bo"}
    puzzling.store(phone, kept | {"advice.positions": ours})
    phone.goto("/")
    press(phone, "Settings")
    press(phone, "Save or restore")
    sheet = give(phone, "Restore from a file", json.dumps(content).encode(), "data.json")
    expect(sheet).to_contain_text("1 Wordfeud game")
    phone.wait_for_function("() => !('feudbot.advice.positions' in localStorage)")
    phone.wait_for_function("() => localStorage['feudbot.advice.options'].includes('coached')")
    options = {"coached": True, "sure": False, "seconds": 5}  # the first was Hints first
    assert [stored(phone, name) for name in kept] == [options, "Bo"]
    assert len(racks(phone)) == 101


def test_what_a_full_store_refused_is_stored_once_there_is_room(desktop, searched):
    desktop.add_init_script(FULL)
    visit(desktop)
    paste(desktop, "KAFFE")
    expect(desktop.locator("#unsaved")).to_contain_text("storage is full")
    desktop.evaluate("() => { Storage.prototype.setItem = window.setItem; }")
    paste(desktop, "SER")
    expect(desktop.locator("#unsaved")).to_have_count(0)
    assert sorted(racks(desktop)) == ["KAFFE", "SER"]


@pytest.mark.parametrize("path", ["/", "/play", "/puzzles"])
def test_a_forbidden_store_is_said_on_every_page(phone, path):
    phone.add_init_script(FORBIDDEN)
    phone.goto(path, wait_until="networkidle")
    press(phone, "Settings")
    phone.get_by_label("Language · Sprog").select_option("Dansk")
    expect(phone.locator("#unsaved")).to_contain_text("will not let feudbot store")
