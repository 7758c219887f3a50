"""All that players keep, as documents in one SQLite file. Only `service` opens it."""

from feudbot.store.document import Document, StoreError, UnreadableError, decoded, require
from feudbot.store.tables import BRANCH, HOUSEHOLD, TERMINAL, Documents, Store

__all__ = [
    "BRANCH",
    "HOUSEHOLD",
    "TERMINAL",
    "Document",
    "Documents",
    "Store",
    "StoreError",
    "UnreadableError",
    "decoded",
    "require",
]
