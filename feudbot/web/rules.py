"""The tile sets, which every page needs to draw a tile's points."""

from typing import Any

from fastapi import APIRouter

from feudbot.rules import LANGUAGES, STANDARD_BONUSES, TileSet
from feudbot.service import settings

router = APIRouter(prefix="/api", tags=["rules"])


@router.get("/rules")
def rules() -> dict[str, Any]:
    """Each language's tiles, the standard layout, and the language last used, if any."""
    return {
        "languages": {code: _tiles_json(TileSet.of(code)) for code in LANGUAGES},
        "bonuses": STANDARD_BONUSES,
        "last_language": settings.last_language(),
    }


def _tiles_json(tiles: TileSet) -> dict[str, Any]:
    points = dict(zip(tiles.letters, tiles.points, strict=True))
    return {"name": tiles.name, "points": points, "counts": tiles.bag()}
