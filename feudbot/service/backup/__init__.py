"""Saving an owner's data to a file, and restoring it without losing what is there.

A backup holds the owner's documents, the household's documents and word files, and what the browser
keeps for itself. It holds no owner's id: all of it goes to whoever restores it.
"""

from collections.abc import Iterator
from contextlib import ExitStack
from datetime import date
from typing import Any

import msgspec
from msgspec import Struct

from feudbot import paths
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.service import storage, upgrades
from feudbot.service.backup import browser, word_files
from feudbot.service.backup.word_files import WordChanges, WordFile
from feudbot.service.json_files import BrokenJsonError, json_in
from feudbot.service.kinds import KINDS, bring_in, place_of
from feudbot.service.owners import OwnerId, TerminalByDefault
from feudbot.service.uploads import FileRequest
from feudbot.steps import Steps, paced
from feudbot.store import TERMINAL, Document, UnreadableError, database, decoded
from feudbot.words import list_files

KIND = "feudbot data"
FORMAT = 2


class Backup(Struct, kw_only=True):
    kind: str
    format: int
    saved: str = ""
    documents: dict[str, list[dict[str, Any]]] = {}  # by kind
    files: dict[str, Any]
    browser: dict[str, Any]


class _Kept(Struct):
    kept: dict[str, str]


class BrowserEntries(FileRequest, TerminalByDefault):
    """JSON: `kept` has the text of each `feudbot.NAME` in the browser, by NAME."""

    MEGABYTES = 32

    owner: OwnerId | None = None

    def kept(self) -> dict[str, str]:
        try:
            return msgspec.json.decode(self.data, type=_Kept).kept
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            raise FeudbotError(Message("entries_malformed")) from None


class BackupFile(FileRequest):
    MEGABYTES = 64

    owner: OwnerId | None = None


class SavedBackup(Struct):
    name: str
    content: Backup
    warnings: list[str]


class Restored(Struct):
    added: list[str]
    warnings: list[str]
    browser: dict[str, Any]


class TakenIn(Struct):
    taken: list[str]
    warnings: list[str]


class Recovered(Struct):
    warnings: list[str]


def save(asked: BrowserEntries) -> Steps[SavedBackup]:
    """The file's `name` and `content`. What is damaged is left out, with a warning."""
    return paced(_saving(asked.who, asked.kept()))


def restore(asked: BackupFile) -> Steps[Restored]:
    """Check a backup, and merge all of it or nothing. `browser` is for the page to keep.

    Without an `owner`, it goes to the terminal.
    """
    return paced(_restoring(_opened(asked.data), asked.owner or TERMINAL))


def take_in(asked: BrowserEntries) -> TakenIn:
    """Move what an earlier release kept in the browser to the store. `taken` may then go."""
    kept = asked.kept().items()
    # An entry that cannot be read goes in as its text, so that removing it loses nothing.
    values = {n: text if (value := browser.value_in(text)) is None else value for n, text in kept}
    upgraded = list(upgrades.from_browser(values))
    with storage.writing() as store:
        upgraded += upgrades.game_sat_at(store, values)
        warnings = upgrades.take_in(store, asked.who, upgraded)
    with storage.writing() as store:
        upgrades.verify(store, asked.who, upgraded)
    return TakenIn([name for name in values if upgrades.is_old_entry(name)], warnings)


def recover() -> Recovered:
    """If the store is damaged, keep it under another name and go on from its recent copy."""
    kept = [str(path) for path in database.recover()]
    if not kept:
        return Recovered([])
    code = "store_recovered" if database.copy_file().exists() else "store_begun_anew"
    return Recovered([Message(code, files=kept)])


def is_backup(data: bytes) -> bool:
    try:
        return json_in(data).get("kind") == KIND
    except BrokenJsonError:
        return False


def _saving(owner: str, kept: dict[str, str]) -> Steps[SavedBackup]:
    entries, unread = browser.saved(kept)
    backup = Backup(kind=KIND, format=FORMAT, saved=str(date.today()), files={}, browser=entries)
    with storage.reading() as store:
        bodies = {kind: place_of(kind, store, owner).bodies(kind) for kind in KINDS}
    for kind, found in bodies.items():
        for id, body in found.items():
            try:
                decoded(kind, id, body)
                backup.documents.setdefault(kind.KIND, []).append(msgspec.json.decode(body))
            except UnreadableError as error:
                unread.append(error.what)
            yield None
    for file in word_files.files_here():
        if (content := file.content()) is None:
            unread.append(file.name)
        else:
            backup.files[file.name] = content
        yield None
    if len(msgspec.json.encode(backup)) > BackupFile.MEGABYTES * 2**20:
        raise FeudbotError(Message("backup_too_large", megabytes=BackupFile.MEGABYTES))
    warnings: list[str] = [Message("backup_left_out", names=unread)] if unread else []
    return SavedBackup(f"feudbot-{backup.saved}.json", backup, warnings)


def _opened(data: bytes) -> Backup:
    try:
        whole = json_in(data)
    except BrokenJsonError as error:
        if KIND in error.start:
            raise FeudbotError(Message("backup_cut_off", where=error.where)) from None
        whole = {}
    if whole.get("kind") != KIND or type(whole.get("format")) is not int:
        raise FeudbotError(Message("not_a_backup"))
    if whole["format"] > FORMAT:
        raise FeudbotError(Message("backup_from_later", found=whole["format"], known=FORMAT))
    try:
        return msgspec.convert(whole, Backup)
    except msgspec.ValidationError:
        raise FeudbotError(Message("backup_cut_off", where="")) from None


def _restoring(backup: Backup, owner: str) -> Steps[Restored]:
    documents: list[Document] = []
    for document in _documents_in(backup):
        documents.append(document)
        yield None
    files: dict[WordFile, Any] = {}
    for name, content in backup.files.items():
        if file := word_files.named(name):
            if not file.is_sound(content):
                raise _damaged(name)
            files[file] = content
            yield None
        elif not upgrades.is_old_file(name):
            raise _unknown(name)
    entries = {n: value for n, value in backup.browser.items() if not upgrades.is_old_entry(n)}
    for name, value in entries.items():
        if name not in browser.TYPES:
            raise _unknown(name)
        if not browser.is_sound(name, value):
            raise _damaged(name)
    return _merged(documents, files, entries, owner)


def _documents_in(backup: Backup) -> Iterator[Document]:
    kinds = {kind.KIND: kind for kind in KINDS}
    for name, found in backup.documents.items():
        if name not in kinds:
            raise _unknown(name)
        for fields in found:
            try:
                yield decoded(kinds[name], str(fields.get("id")), msgspec.json.encode(fields))
            except UnreadableError as error:
                if error.is_later:
                    raise FeudbotError(Message("backup_part_from_later")) from None
                raise _damaged(f"{name}/{fields.get('id')}") from None
    for each in upgrades.from_backup(backup.files, backup.browser):
        if not isinstance(each, Document):
            raise _damaged(f"{each.kind.KIND}/{each.id}")
        yield each


def _merged(
    documents: list[Document], files: dict[WordFile, Any], entries: dict[str, Any], owner: str
) -> Restored:
    """The word files are written as drafts first, and put in place once the store has its part.

    So whatever refuses the restore, such as a full disk, does so before anything has changed.
    """
    with ExitStack() as locks, ExitStack() as drafts:
        for language in sorted({file.language for file in files}):
            locks.enter_context(list_files.changing(language))
        changes = WordChanges(files)
        for path, data in reversed(changes.writes.items()):  # a stack ends with the first
            drafts.enter_context(paths.drafted(path, data))
        warnings = recover().warnings
        with storage.writing() as store:
            added = bring_in(store, owner, documents)
        try:
            drafts.close()
        except OSError as error:  # it is too late to refuse, so say what is left to do
            warnings.append(Message("restore_unfinished", cause=error.strerror))
            return Restored(added, warnings + store.warnings, entries)
    return Restored(added + changes.added, warnings + store.warnings + changes.warnings, entries)


def _damaged(name: str) -> FeudbotError:
    return FeudbotError(Message("backup_damaged", name=name))


def _unknown(name: str) -> FeudbotError:
    return FeudbotError(Message("backup_unknown_part", name=name))
