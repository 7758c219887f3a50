"""`/api/best` and `/api/read`: the commands of those names, with their options as parameters."""

import re
from threading import Event
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import JSONResponse

from feudbot.render.json.advice import reading_json, report_json
from feudbot.render.picture import advice_picture
from feudbot.review.consult import Thinking, WordChoice, consult
from feudbot.review.reading import Overrides, read_position
from feudbot.rules import TileSet
from feudbot.rules.game import LAST_PASS
from feudbot.rules.reading import Reading
from feudbot.rules.typed import parse_scores
from feudbot.service import settings
from feudbot.strategy.thinking import DEFAULT_STRATEGY, STRATEGIES
from feudbot.web.bodies import read_upload
from feudbot.web.queues import readings, searches

MOST_SECONDS = 30
MOST_CANDIDATES = 50
MOST_RACKS = 2_000
_FILE = {"schema": {"type": "string", "format": "binary"}}
_UPLOAD = {
    "requestBody": {
        "description": "A screenshot or a typed position. Its bytes tell which, not its type.",
        "required": True,
        "content": {"image/*": _FILE, "text/plain": _FILE, "application/json": {"schema": {}}},
    }
}

router = APIRouter(prefix="/api", tags=["advice"])


async def _overrides(
    language: Annotated[str | None, Query(description="Such as `da`.")] = None,
    rack: Annotated[str | None, Query(description="Your tiles, `_` for a blank.")] = None,
    fix: Annotated[tuple[str, ...], Query(description="Such as `H8=Å`.")] = (),
    scores: Annotated[str | None, Query(description="Such as `212-187`.")] = None,
    passes: Annotated[int | None, Query(ge=0, lt=LAST_PASS)] = None,
) -> Overrides:
    return Overrides(
        None if language is None else TileSet.of(language).language,
        rack,
        fix,
        None if scores is None else parse_scores(scores),
        passes,
    )


async def _thinking(
    strategy: Annotated[str, Query(description=", ".join(STRATEGIES))] = DEFAULT_STRATEGY,
    seconds: Annotated[float | None, Query(gt=0, le=MOST_SECONDS)] = None,
    k: Annotated[int, Query(ge=1, le=MOST_CANDIDATES)] = Thinking.k,
    n: Annotated[int, Query(ge=1, le=MOST_RACKS)] = Thinking.n,
    seed: int = Thinking.seed,
    common: Annotated[bool, Query(description="Suggest only everyday words.")] = False,
) -> Thinking:
    return Thinking(strategy.lower(), k, n, seed, seconds=seconds, common=common)


@router.post("/read", openapi_extra=_UPLOAD)
async def read(
    request: Request, overrides: Annotated[Overrides, Depends(_overrides)]
) -> dict[str, Any]:
    """What was read, and its doubts, as `feudbot read --json` gives them."""
    return reading_json(await _uploaded(request, overrides))


@router.post("/best", openapi_extra=_UPLOAD, responses={200: {"content": {"image/png": _FILE}}})
async def best(
    request: Request,
    overrides: Annotated[Overrides, Depends(_overrides)],
    thinking: Annotated[Thinking, Depends(_thinking)],
    without: Annotated[tuple[str, ...], Query(description="Words to leave out this once.")] = (),
    shade: Annotated[bool, Query(description="In the picture, shade the replies.")] = False,
) -> Response:
    """The advice, as `feudbot best --json` gives it, or with `Accept: image/png` as a picture."""
    reading = await _uploaded(request, overrides)
    as_picture = _wants_picture(request.headers.get("accept", ""))

    def answer(stop: Event) -> Response:
        report = consult(reading, WordChoice(without=without), thinking, stop=stop)
        if as_picture:
            return Response(advice_picture(report, shade=shade), media_type="image/png")
        return JSONResponse(report_json(report))

    return await searches.run(request, answer)


async def _uploaded(request: Request, overrides: Overrides) -> Reading:
    with readings.place():  # from the first byte, so that few pictures are ever in memory
        data = await read_upload(request)
    return await readings.run(request, lambda _stop: _read(data, overrides))


def _read(data: bytes, overrides: Overrides) -> Reading:
    reading = read_position(data, overrides, prefer=settings.last_language())
    if not reading.language_guessed:
        settings.remember_language(reading.position.language)
    return reading


def _wants_picture(accept: str) -> bool:
    """Whether the header ranks a picture above JSON. Of equals, the first one named wins."""
    ranks: dict[str, float] = {}
    for entry in accept.lower().replace(" ", "").split(","):
        kind = entry.partition(";")[0]
        quality = re.search(r";q=([01](?:\.[0-9]*)?)", entry)
        if kind in ("image/png", "image/*", "application/json"):
            ranks[kind] = float(quality[1]) if quality else 1.0
    first = max(ranks, key=ranks.__getitem__, default="")
    return first.startswith("image/") and ranks[first] > 0
