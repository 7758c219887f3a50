"""Driving the phone app in Chromium, for its tests and its benchmark."""

import base64
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, BrowserType, Page

PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 760},
    "is_mobile": True,
    "has_touch": True,
}
CALL = """async ([path, { file, ...options }]) => {
  const { api } = await import(new URL("../shared/api.js", document.querySelector("script").src));
  if (file) options.body = new Blob([Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0))]);
  return api(path, options).catch((error) => ({ refused: error.code, error: error.message }));
}"""
_MEMORY = """() => python._module.HEAP8.length + python.runPython(`
import os
folders = (found for top in ("/app", "/data", "/lib", "/tmp") for found in os.walk(top))
sum(os.path.getsize(f"{folder}/{name}") for folder, _, names in folders for name in names)`)"""


def launch(kind: BrowserType, chromium: str, profile: Path, **options: Any) -> BrowserContext:
    """A browser whose storage outlasts it, in that folder."""
    usual = {"locale": "en-GB", "reduced_motion": "reduce", "args": ["--disable-gpu"], **PHONE}
    return kind.launch_persistent_context(profile, executable_path=chromium, **usual | options)


def wait_until(page: Page, topic: str, *states: str) -> None:
    """As `static/app/status.js` tells it."""
    page.locator(", ".join(f'html[data-{topic}="{state}"]' for state in states)).wait_for()


def install(page: Page, address: str) -> None:
    page.goto(address)
    wait_until(page, "offline", "saved", "ready")


def choose_at_once(page: Page, picture: Path) -> None:
    """As soon as the page that is loading listens to its chooser."""
    page.wait_for_function("() => document.querySelector('input[type=file]')?.onchange")
    page.locator("input[type=file]").first.set_input_files(picture)


def memory(page: Page) -> int:
    """The bytes in Python's heap and in its files."""
    return int(page.workers[0].evaluate(_MEMORY))


def call(page: Page, path: str, body: object = None, **query: object) -> Any:
    """Ask as the page does. Bytes go as a file."""
    sent = {"file": base64.b64encode(body).decode()} if isinstance(body, bytes) else {"body": body}
    return page.evaluate(CALL, [path, {"query": query} | (sent if body is not None else {})])
