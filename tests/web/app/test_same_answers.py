"""In flight mode the phone app answers as the server does."""

import io
import json
from base64 import b64decode

import fsrs
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from feudbot.rules import LANGUAGES
from feudbot.words import useful_words
from scripts.app_driver import call
from scripts.drawn_games import saved
from tests.strategy.games import positions_of
from tests.web.advising import press
from tests.web.examples import POSITION, SCREENSHOT, played, typed

AS_PAGE = {"Feudbot-Front": "page"}


@pytest.fixture(scope="module")
def offline(new_phone):
    """One start serves all these tests."""
    with new_phone()() as page:
        yield page


@pytest.fixture(scope="module")
def lasting_home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(autouse=True)
def home(lasting_home, monkeypatch):
    """The server remembers the last language for as long as the phone does."""
    monkeypatch.setenv("FEUDBOT_HOME", str(lasting_home))


@pytest.fixture
def both(offline, client):
    """Ask each, and hold them to the same answer."""

    def both(path, body=None, **query):
        sent = {"content": body} if isinstance(body, bytes) else {"json": body}
        method = "GET" if body is None else "POST"
        native = client.request(method, path, params=query, headers=AS_PAGE, **sent).json()
        if "cause" in native:
            native = {"refused": native["code"], "error": native["error"]}
        assert rounded(call(offline, path, body, **query)) == rounded(native), (path, query)
        return native

    return both


def rounded(data):
    """The two round a last bit differently, and only the server offers to fetch a list."""
    if isinstance(data, dict):
        return {key: rounded(value) for key, value in data.items() if key != "hint"}
    if isinstance(data, list):
        return [rounded(item) for item in data]
    return round(data, 6) if isinstance(data, float) else data


def rows(shared, name):
    lines = (shared / "reference" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def test_every_real_screenshot(both, shared):
    pictures = sorted(shared.glob("screenshots*/*.png"))
    assert len(pictures) > 30
    for picture in pictures:
        assert "position" in both("/api/read", picture.read_bytes()), picture.name


def test_a_portrait_and_a_blanked_sample(offline, client):
    """Compared by their pixels, since two builds of zlib may pack them differently."""

    def pictures(ask):
        entry = ask("/api/games/add", owner="a" * 16)
        sample = ask("/api/games/sample", position=json.dumps(entry["position"]))
        addresses = entry["portrait"], sample["picture"]
        files = (io.BytesIO(b64decode(address.partition(",")[2])) for address in addresses)
        return [np.asarray(Image.open(file), int) for file in files]

    phone = pictures(lambda path, **query: call(offline, path, SCREENSHOT, **query))
    native = pictures(lambda path, **q: client.post(path, params=q, content=SCREENSHOT).json())
    for ours, theirs in zip(phone, native, strict=True):
        assert abs(ours - theirs).mean() < 1


def test_the_network_and_the_inference(both):
    for position in positions_of(0)[3::8]:
        assert position.last_move
        for strategy in ("neural", "strong"):
            assert both("/api/best", position.to_dict(), strategy=strategy)["candidates"]


def test_reply_strong_and_the_reference_endgames(both, shared):
    for at, position in enumerate(rows(shared, "replies")):
        for strategy in ["reply", "strong"] if at % 6 == 0 else ["reply"]:
            assert both("/api/best", position, strategy=strategy)["candidates"]
    for position in sorted(rows(shared, "endgames"), key=lambda row: row["language"]):
        assert both("/api/best", position)["endgame"]


def test_pictures_as_they_arrive(both):
    picture = Image.open(io.BytesIO(SCREENSHOT)).convert("RGB")
    turned = Image.Exif()
    turned[0x0112] = 6
    for data in (
        SCREENSHOT,
        saved(picture, "JPEG", quality=70),
        saved(picture.rotate(90, expand=True), "JPEG", exif=turned),
        saved(picture, "WEBP"),
        saved(picture, "BMP"),
        saved(picture.convert("RGBA")),
    ):
        assert both("/api/read", data)["position"]["board"] == POSITION["board"]


def test_the_same_limits_and_refusals(both):
    huge = saved(Image.new("1", (8000, 8000)))
    assert "50 megapixels" in both("/api/read", huge)["error"]
    assert both("/api/read", b"x" * 1_000_001)["refused"] == "too_large"
    assert both("/api/read", saved(Image.new("RGB", (400, 800))))["refused"] == "no_board"
    for data in SCREENSHOT[:20], SCREENSHOT[:5000], b"Not a position":
        assert "refused" in both("/api/read", data)
    assert "refused" in both("/api/best", POSITION, k=1000)


def test_every_language_an_analysis_and_the_puzzles(both):
    for language in LANGUAGES:
        assert both("/api/best", typed("AEILNST", language, "ES"), strategy="equity")["candidates"]
    turns = [position.to_dict() for position, _ in played(1)[:5:2]]
    readings = [{"file": f"{at}", "position": position} for at, position in enumerate(turns)]
    assert both("/api/analyze", {"readings": readings})["games"][0]["judged"] == 2
    day = {"date": "2026-03-03", "language": "da"}
    assert both("/api/puzzle/three-plays", day)["par"]
    assert both("/api/puzzle/three-plays/answers", **day)
    assert both("/api/puzzle/free-grid", **day)
    assert both("/api/puzzle/free-grid/bot", **day)["score"]


def test_rated_moves_threats_passes_and_names(both):
    position, quick = typed(), {"strategy": "equity", "n": 10, "k": 2}
    assert both("/api/best", position, move=["K8 down ER"], laid=["K8=E"], **quick)["yours"]
    assert both("/api/threats", position, square="K8", **quick)["words"]
    assert both("/api/best", position, most_passes=2, own_last_move=True, **quick)["candidates"]
    named = {"readings": [{"file": "a", "position": position, "game_name": "Åse"}]}
    assert both("/api/games", named)["games"] == [{"files": ["a"], "name": "Åse"}]


def test_only_the_app_names_an_official_list_that_it_was_built_without(offline, phone):
    phone.goto("/")
    for page, language, notes in (
        (offline, "Danish", 1),
        (offline, "Dutch", 0),
        (phone, "Danish", 0),
    ):
        press(page, "Settings")
        page.get_by_label("For games in").select_option(label=language)
        expect(page.locator("dialog .spinner")).to_have_count(0)
        expect(page.locator("#missing-list", has_text="COR")).to_have_count(notes)
        page.keyboard.press("Escape")


def test_the_worker_has_the_scheduler_and_the_words_for_cards(offline):
    call(offline, "/api/best", POSITION, strategy="greedy")  # so that the Danish files are there
    code = """
import fsrs, json
from feudbot.words import useful_words
card, _ = fsrs.Scheduler().review_card(fsrs.Card(card_id=1), fsrs.Rating.Good)
json.dumps([card.stability, [word.word for word in useful_words("da")]])"""
    stability, words = json.loads(offline.workers[0].evaluate("c => python.runPython(c)", code))
    card, _ = fsrs.Scheduler().review_card(fsrs.Card(card_id=1), fsrs.Rating.Good)
    assert stability == pytest.approx(card.stability)
    assert words == [word.word for word in useful_words("da")]
