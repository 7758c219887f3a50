"""The official word lists that may be passed on. NSF's may not, so it is never among them."""

import os
import tempfile
from collections.abc import Collection
from unittest.mock import patch

from feudbot import words
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.words import fetching, list_files
from scripts.build_app.archives import Files

# The SHA-256 of each download. A new edition needs its hash here and its address in `fetching`.
HASHES = {
    "da": "1c4d1c06bd676e66be8e8c0af68615c8a892472a05af3b261ba8a9d1f2d2b82b",
    "nb": "57d91cb3f17b85befa50a3b56fcaed9800ca665b39486fe97b668add914d5f60",
    "nn": "32987494b77c54b5c3890e891b99e35d5a45a16643a5c1820cd5e02fd55b1b8d",
}


def official_lists() -> tuple[dict[str, Files], dict[str, str]]:
    """The lists that could be had, and why each of the others could not. Both are by language."""
    lists, failures = {}, {}
    for language in HASHES:
        try:
            lists[language] = _fetched(language)
        except FeudbotError as error:
            failures[language] = _cause(error)
    return lists, failures


def missing_lists(built_in: Collection[str]) -> dict[str, str]:
    """The name of each list that is not built in, by language."""
    return {code: _publication(code).name for code in HASHES if code not in built_in}


def _publication(language: str) -> fetching.Publication:
    return next(each for each in fetching.publications(language) if each.is_open)


def _fetched(language: str) -> Files:
    """It is fetched into a home of its own, so the builder's own lists stay as they are."""
    url = f"{_publication(language).url}#sha256={HASHES[language]}"
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, FEUDBOT_HOME=home):
        words.fetch(language, url, only_open=True)
        stored = {
            "words.gz": list_files.imported_path(language),
            "forms.gz": list_files.imported_forms_path(language),
        }
        return {name: path.read_bytes() for name, path in stored.items() if path.exists()}


def _cause(error: FeudbotError) -> str:
    """The whole message goes on to tell a player how to import the list by hand."""
    if isinstance(error.message, Message) and error.code == "list_not_fetched":
        return str(error.message.params["failures"][0].params["cause"])
    return error.message
