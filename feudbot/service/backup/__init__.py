"""Saving the player's data to a file, and restoring it without losing what is there.

The data lies in two places: feudbot's home, and the browser, whose entries only the page can
reach. So `restore` joins the first and hands back the second, for the page to give to `join`.
"""

import json
from collections import Counter
from datetime import date
from typing import Annotated, Any, TypedDict

from msgspec import Meta

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.render.json.advice import Json
from feudbot.rules.text import text_of
from feudbot.service.backup import browser, home, single
from feudbot.service.backup.checking import DAMAGE, Outcome, parsed, require, told, where_broken
from feudbot.service.backup.files import HomeFile
from feudbot.service.request import Request
from feudbot.service.uploads import FileRequest
from feudbot.steps import Steps, paced, unshown

KIND = "feudbot data"
FORMAT = 1


class BackupFile(FileRequest):
    MEGABYTES = 64


class BrowserEntries(FileRequest):
    """JSON: `kept` has the text of each `feudbot.NAME` in the browser, by NAME."""

    MEGABYTES = 32

    def part(self, name: str) -> Json:
        try:
            found: Json = parsed(self.data)[name]
            require(isinstance(found, dict))
        except DAMAGE:
            fault = Message("field_not_dict")
            raise FeudbotError(Message("field_refused", field=name, fault=fault)) from None
        return found


class WhichAside(Request):
    name: Annotated[str, Meta(max_length=100)]


class BackupJson(TypedDict):
    name: str
    content: Json
    warnings: list[str]


class OutcomeJson(TypedDict):
    added: list[str]
    warnings: list[str]


class RestoredJson(OutcomeJson):
    browser: Json


class JoinedJson(OutcomeJson):
    store: Json


class AsideJson(TypedDict):
    things: list[dict[str, str]]


def save(asked: BrowserEntries) -> Steps[BackupJson]:
    """The file's `name` and `content`. What is damaged is left out, with a warning."""
    return paced(_saving(asked.part("kept")))


def restore(asked: BackupFile) -> Steps[RestoredJson]:
    """Check all of a saved file, then join its files to those here. `browser` is the rest."""
    return paced(_restoring(_opened(asked.data)))


def join(asked: BrowserEntries) -> Steps[JoinedJson]:
    """What to `store` in the browser, given also `restored`: the `browser` from a restore."""
    return paced(_joining(asked.part("kept"), asked.part("restored")))


def aside() -> AsideJson:
    """The games and word lists that a restore has set aside: each `name`, and `about` it."""
    found = (file for file in home.files() if isinstance(file, single.Single) and file.is_aside)
    return {"things": [{"name": file.name, "about": file.about()} for file in found]}


def use_aside(asked: WhichAside) -> AsideJson:
    """Use it, and set aside the one that was in use."""
    _set_aside(asked.name).bring_back()
    return aside()


def delete_aside(asked: WhichAside) -> AsideJson:
    """Delete it for good."""
    _set_aside(asked.name).path.unlink(missing_ok=True)
    return aside()


def _set_aside(name: str) -> single.Single:
    file = home.named(name)
    if not (isinstance(file, single.Single) and file.is_aside and file.path.exists()):
        raise FeudbotError(Message("aside_gone"))
    return file


def _saving(kept: Json) -> Steps[BackupJson]:
    files: Json = {}
    entries, unread = yield from unshown(browser.saved(kept))
    for file in home.files():
        try:
            content = file.content()
            yield from file.checking(content)
            files[file.name] = content
        except DAMAGE:
            unread.append(file.name)
        yield None
    day = str(date.today())
    whole = {"kind": KIND, "format": FORMAT, "saved": day, "files": files, "browser": entries}
    if len(json.dumps(whole)) > BackupFile.MEGABYTES * 2**20:
        raise FeudbotError(Message("backup_too_large", megabytes=BackupFile.MEGABYTES))
    warnings: list[str] = [Message("backup_left_out", names=unread)] if unread else []
    return {"name": f"feudbot-{day}.json", "content": whole, "warnings": warnings}


def _opened(data: bytes) -> Json:
    text = text_of(data) or ""
    try:
        whole: Json = parsed(text)
        require(whole["kind"] == KIND and type(whole["format"]) is int)
    except DAMAGE as error:
        if KIND in text[:100]:
            raise FeudbotError(Message("backup_cut_off", where=where_broken(error))) from None
        raise FeudbotError(Message("not_a_backup")) from None
    if whole["format"] > FORMAT:
        raise FeudbotError(Message("backup_from_later", found=whole["format"], known=FORMAT))
    if whole["format"] < 1:
        raise _damaged("format")
    for part in ("files", "browser"):
        if not isinstance(whole.get(part), dict):
            raise _damaged(part)
    return whole


def _restoring(whole: Json) -> Steps[RestoredJson]:
    yield from _checking_entries(whole["browser"])
    checked: list[tuple[HomeFile, Any]] = []
    for name, content in whole["files"].items():
        if (file := home.named(name)) is None:
            raise FeudbotError(Message("backup_unknown_part", name=name))
        try:
            yield from file.checking(content)
        except DAMAGE:
            raise _damaged(name) from None
        checked.append((file, content))
        yield None
    outcome = Outcome(Counter(), [])
    # What the file had in use has the first claim to be used here.
    for file, content in sorted(checked, key=lambda pair: pair[0].is_aside):
        file.join(content, outcome)
        yield None
    return {"added": told(outcome), "warnings": outcome.warnings, "browser": whole["browser"]}


def _joining(kept: Json, restored: Json) -> Steps[JoinedJson]:
    yield from _checking_entries(restored)
    outcome = Outcome(Counter(), [])
    store = browser.joined(kept, restored, outcome)
    return {"added": told(outcome), "warnings": outcome.warnings, "store": store}


def _checking_entries(entries: Json) -> Steps[None]:
    for name, value in entries.items():
        if (kind := browser.kind_of(name)) is None:
            raise FeudbotError(Message("backup_unknown_part", name=name))
        try:
            kind.check(value)
        except DAMAGE:
            raise _damaged(name) from None
        yield None


def _damaged(name: str) -> FeudbotError:
    return FeudbotError(Message("backup_damaged", name=name))
