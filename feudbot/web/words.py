"""The player's own words, and the official Danish list."""

from dataclasses import asdict
from http import HTTPStatus
from typing import Any

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from feudbot import words
from feudbot.errors import FeudbotError
from feudbot.web.queues import Queue
from feudbot.web.refusals import Refusal

MOST_WORDS = 1_000

router = APIRouter(prefix="/api/words/{language}", tags=["words"])
_downloads = Queue("downloads")


class Words(BaseModel):
    words: list[str] = Field(max_length=MOST_WORDS)


@router.get("")
def word_list(language: str) -> dict[str, Any]:
    """The list in use, with the words that you allowed and banned."""
    lexicon, own = words.Lexicon.load(language), words.own_words(language)
    return {
        "language": lexicon.language,
        "source": lexicon.source,
        "size": len(lexicon),
        "experimental": words.is_experimental(language),
        "can_fetch": words.can_fetch(language),
        "allowed": sorted(own.allowed),
        "banned": sorted(own.banned),
    }


@router.post("/ban")
def ban(language: str, given: Words) -> Words:
    """Never play these words."""
    return Words(words=words.ban(language, given.words))


@router.post("/allow")
def allow(language: str, given: Words) -> Words:
    """Play these words from now on, as sure ones."""
    return Words(words=words.allow(language, given.words))


@router.post("/undo")
def undo(language: str, given: Words) -> Words:
    """Take back a ban or an allowance. Answers with the words that had one."""
    return Words(words=words.forget(language, given.words))


@router.post("/fetch")
async def fetch(request: Request, language: str) -> dict[str, Any]:
    """Download and use the official list. Only Danish has one to fetch."""
    try:
        return asdict(await _downloads.run(request, lambda _stop: words.fetch(language)))
    except FeudbotError as error:
        raise Refusal(HTTPStatus.BAD_REQUEST, "not_fetched", str(error)) from None


@router.post("/dismiss")
def dismiss(language: str) -> dict[str, Any]:
    """Stop the advice's `hint` about the official list."""
    words.dismiss_hint(language)
    return {}
