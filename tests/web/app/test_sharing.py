"""Screenshots from Android's share sheet."""

import json

from playwright.sync_api import expect

from feudbot.messages.catalogue import page_labels
from tests.web.advising import settled
from tests.web.examples import FIXTURES

REFUSALS = page_labels("en")["shared"]["refusals"]
FORM = """([{ action, method, enctype }, field]) => {
  const form = Object.assign(document.createElement("form"), { action, method, enctype });
  form.id = "share";
  if (field) form.innerHTML = `<input type="file" name="${field}">`;
  document.body.append(form);
}"""
WATCH_FOR_A_MOVE = """new MutationObserver(() => {
  window.hasShownMove ||= Boolean(document.querySelector("#position:not([hidden]) .headline"));
}).observe(document, { childList: true, subtree: true, attributes: true });"""


def test_a_share_gives_its_own_move_or_says_why_not(offline, files):
    target = json.loads(files["manifest.webmanifest"])["share_target"]
    field = target["params"]["files"][0]["name"]

    def share(picture=None, field=field, **changes):
        offline.evaluate(FORM, [target | changes, field])
        if picture:
            offline.set_input_files("#share input", picture)
        with offline.expect_navigation():
            offline.locator("#share").evaluate("(form) => form.submit()")

    def is_refused_with(code):
        expect(offline.locator("#refused")).to_have_text(REFUSALS[code])
        assert not offline.evaluate("window.hasShownMove")
        assert not offline.evaluate("caches.has('feudbot shared')")
        offline.locator("#last-position").click()
        expect(offline.locator(".headline h2")).to_have_text(word)

    share(FIXTURES / "danish.png")
    word = settled(offline)
    assert "shared" not in offline.url
    assert not offline.evaluate("caches.has('feudbot shared')")

    offline.add_init_script(WATCH_FOR_A_MOVE)
    for empty in {}, {"field": None}, {"field": None, "enctype": "text/plain"}:
        share(**empty)
        is_refused_with("shareEmpty")

    origin = offline.evaluate("location.origin")
    tools = offline.context.new_cdp_session(offline)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    share(FIXTURES / "danish.png")
    is_refused_with("shareNotStored")
