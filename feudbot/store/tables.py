"""Reading and changing documents, within one transaction."""

import hashlib
import zlib
from collections.abc import Iterator
from itertools import count
from sqlite3 import Connection

import msgspec

from feudbot.messages import Message
from feudbot.store.document import Document, Kind, UnreadableError, decoded

# Every other owner is a browser's id, which is hex digits and so cannot be one of these.
TERMINAL, HOUSEHOLD = "terminal", "household"
SCHEMA = (
    "CREATE TABLE documents (serial INTEGER PRIMARY KEY AUTOINCREMENT, owner TEXT NOT NULL,"
    " kind TEXT NOT NULL, id TEXT NOT NULL, heading BLOB, body BLOB NOT NULL,"
    " UNIQUE (owner, kind, id))"
)
BRANCH = "~"  # ID~2, ID~3 and so on are the copies of ID that could not be merged with it
_DAMAGED = "damaged"  # the kind under which a damaged document stays once another takes its place


class Store:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.warnings: list[str] = []  # one for each damaged document that had to make room

    def of(self, owner: str) -> "Documents":
        return Documents(self, owner)

    def owners(self) -> list[str]:
        """The terminal, and then the browsers that have documents."""
        query = "SELECT DISTINCT owner FROM documents WHERE owner NOT IN (?, ?) AND kind != ?"
        browsers = self.connection.execute(query, (TERMINAL, HOUSEHOLD, _DAMAGED))
        return [TERMINAL, *(owner for (owner,) in browsers)]


class Documents:
    """One owner's documents. Nothing here reaches another owner's."""

    def __init__(self, store: Store, owner: str) -> None:
        self.owner = owner
        self._execute, self._warnings = store.connection.execute, store.warnings

    def get(self, kind: type[Kind], id: str, *, check: bool = True) -> Kind | None:
        """The checked document, None if there is none, or an `UnreadableError`.

        Without `check`, only its types are checked.
        """
        body = self._body(kind, id)
        return None if body is None else decoded(kind, id, body, check=check)

    def has(self, kind: type[Document], id: str) -> bool:
        return self._body(kind, id) is not None

    def get_to_replace(self, kind: type[Kind], id: str) -> Kind | None:
        """As `get`, but a damaged document is moved out of the way, and counts as none."""
        try:
            return self.get(kind, id)
        except UnreadableError as error:
            if error.is_later:
                raise
            self._keep_damaged(kind, id, self._body(kind, id) or b"")
            self.delete(kind, id)
            self._warnings.append(Message("document_replaced", what=error.what))
            return None

    def bodies(self, kind: type[Document]) -> dict[str, bytes]:
        """The JSON of each, by id."""
        query = "SELECT id, body FROM documents WHERE owner = ? AND kind = ? ORDER BY id"
        return {id: _unpacked(body) for id, body in self._execute(query, (self.owner, kind.KIND))}

    def headings(self, kind: type[Document]) -> dict[str, bytes | None]:
        """The JSON of each one's heading, by id."""
        query = "SELECT id, heading FROM documents WHERE owner = ? AND kind = ?"
        return dict(self._execute(query, (self.owner, kind.KIND)))

    def stamps(self, kind: type[Document]) -> dict[str, int]:
        """A checksum of each, by id, which changes when the document does."""
        query = "SELECT id, body FROM documents WHERE owner = ? AND kind = ?"
        return {id: zlib.crc32(body) for id, body in self._execute(query, (self.owner, kind.KIND))}

    def revision(self, kind: type[Document]) -> tuple[int, int | None]:
        """It changes whenever one of them does, since each write gets a new serial number."""
        query = "SELECT count(*), max(serial) FROM documents WHERE owner = ? AND kind = ?"
        count, serial = self._execute(query, (self.owner, kind.KIND)).fetchone()
        return count, serial

    def listed(self, kind: type[Kind]) -> tuple[list[Kind], dict[str, str]]:
        """Those whose types are right, and by id what is wrong with each of the others."""
        found, problems = [], {}
        for id, body in self.bodies(kind).items():
            try:
                found.append(decoded(kind, id, body, check=False))
            except UnreadableError as error:
                problems[id] = error.message
        return found, problems

    def put(self, document: Document) -> None:
        """Get the one that it replaces first, so that none that is unreadable is overwritten."""
        heading = None if (found := document.heading()) is None else msgspec.json.encode(found)
        self._write(document.KIND, document.id, msgspec.json.encode(document), heading)

    def put_unreadable(self, kind: type[Document], id: str, body: bytes) -> None:
        """Keep what an old file held, to be named wherever its document would have been used."""
        if (here := self._body(kind, id)) is None:
            self._write(kind.KIND, id, body)
        elif here != body:
            self._keep_damaged(kind, id, body)

    def delete(self, kind: type[Document], id: str) -> None:
        query = "DELETE FROM documents WHERE owner = ? AND kind = ? AND id = ?"
        self._execute(query, (self.owner, kind.KIND, id))

    def merge(self, theirs: Kind) -> tuple[Kind, Kind | None]:
        """Add a checked document by its kind's rule. A second time, that changes nothing.

        Gives the document as it is kept, and as it was before.
        """
        kind = type(theirs)
        if self._body(kind, theirs.id) == msgspec.json.encode(theirs):
            return theirs, theirs
        for id in self.branches(kind, theirs.id):
            ours = self.get_to_replace(kind, id)
            if ours and (both := ours.merged(theirs)):
                if both != ours:
                    self.put(both)
                return both, ours
        free = next(id for id in _ids_like(theirs.id) if self._body(kind, id) is None)
        self.put(added := msgspec.structs.replace(theirs, id=free))
        return added, None

    def branches(self, kind: type[Document], id: str) -> list[str]:
        """The ids of the copies of one document that are kept side by side, with `id` first."""
        stem = id.partition(BRANCH)[0]
        query = "SELECT id FROM documents WHERE owner = ? AND kind = ? AND id BETWEEN ? AND ?"
        near = self._execute(query, (self.owner, kind.KIND, stem, f"{stem}{BRANCH}{BRANCH}"))
        found = (other for (other,) in near if other.partition(BRANCH)[0] == stem)
        return sorted(found, key=lambda other: other != id)

    def _body(self, kind: type[Document], id: str) -> bytes | None:
        query = "SELECT body FROM documents WHERE owner = ? AND kind = ? AND id = ?"
        row = self._execute(query, (self.owner, kind.KIND, id)).fetchone()
        return _unpacked(row[0]) if row else None

    def _keep_damaged(self, kind: type[Document], id: str, body: bytes) -> None:
        self._write(_DAMAGED, f"{kind.KIND}/{id}/{hashlib.sha256(body).hexdigest()[:12]}", body)

    def _write(self, kind: str, id: str, body: bytes, heading: bytes | None = None) -> None:
        """A game's boards are much alike, so compressed they take a sixth of the room."""
        row = self.owner, kind, id, heading, zlib.compress(body)
        self._execute("REPLACE INTO documents VALUES (NULL, ?, ?, ?, ?, ?)", row)


def _unpacked(body: bytes) -> bytes:
    """A damaged body stays as it is, to be named when it is decoded."""
    try:
        return zlib.decompress(body)
    except zlib.error:
        return body


def _ids_like(id: str) -> Iterator[str]:
    yield id
    for number in count(2):
        yield f"{id.partition(BRANCH)[0]}{BRANCH}{number}"
