"""What every page needs to draw tiles and to offer only what the rules allow."""

from typing import TypedDict

from feudbot.rules import LANGUAGES, RACK_SIZE, STANDARD_BONUSES, Rules, TileSet
from feudbot.rules.alphabets import strict_vowels
from feudbot.service import settings
from feudbot.words.dictionaries import dictionaries_of


class TilesJson(TypedDict):
    name: str
    alphabet: list[str]
    vowels: list[str]
    points: dict[str, int]
    counts: dict[str, int]


class RulesJson(TypedDict):
    languages: dict[str, TilesJson]
    bonuses: list[str]
    rack_size: int
    pass_limit: int
    last_language: str | None
    dictionaries: dict[str, list[str]]


def rules() -> RulesJson:
    """Each language's tiles and dictionaries, Wordfeud's rules, and any language last used."""
    return {
        "languages": {code: _tiles_json(TileSet.of(code)) for code in LANGUAGES},
        "bonuses": list(STANDARD_BONUSES),
        "rack_size": RACK_SIZE,
        "pass_limit": Rules.pass_limit,
        "last_language": settings.last_language(),
        "dictionaries": {code: list(dictionaries_of(code)) for code in LANGUAGES},
    }


def _tiles_json(tiles: TileSet) -> TilesJson:
    vowels = strict_vowels(tiles.language)
    return {
        "name": tiles.name,
        "alphabet": list(tiles.alphabet),
        "vowels": [tile for tile in tiles.alphabet if tile in vowels],
        "points": dict(zip(tiles.letters, tiles.points, strict=True)),
        "counts": tiles.bag(),
    }
