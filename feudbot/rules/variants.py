"""How a game's rules differ from Wordfeud's: the `rules` of a position's JSON form."""

from collections.abc import Mapping
from typing import Any

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.rules.board import LARGEST_BOARD, Rules
from feudbot.rules.tiles import LANGUAGES, TileSet

_FIELDS = ("bingo_bonus", "shortest_word", "pass_limit", "leftovers", "stacking")
_KEYS = ("size", "name", "tiles", *_FIELDS)


def variant_of(rules: Rules) -> dict[str, Any]:
    """Return how the rules differ from Wordfeud's. In `tiles`, None is a missing letter."""
    tiles, language = rules.tiles, rules.tiles.language
    table, usual = tiles.table(), _usual_table(language)
    name = TileSet.of(language).name if language in LANGUAGES else None
    changed = {x: table.get(x) for x in sorted(table | usual) if table.get(x) != usual.get(x)}
    found: list[tuple[str, object, object]] = [
        ("size", rules.size, LARGEST_BOARD),
        ("name", tiles.name, name),
        ("tiles", changed, {}),
        *((key, getattr(rules, key), getattr(Rules, key)) for key in _FIELDS),
    ]
    return {key: value for key, value, default in found if value != default}


def checked_variant(value: object) -> Mapping[str, Any]:
    """Refuse an unknown rule, since advice that ignored it would be wrong."""
    variant = {} if value is None else value
    if not isinstance(variant, Mapping) or variant.keys() - _KEYS:
        raise FeudbotError(Message("rules_malformed", keys=_KEYS))
    return variant


def variant_tiles(variant: Mapping[str, Any], language: str) -> TileSet:
    """Return a variant's tile set. One with a name of its own may have any language code."""
    if not (isinstance(name := variant.get("name"), str) and isinstance(language, str)):
        language, name = TileSet.of(language).language, TileSet.of(language).name
    try:
        changed = {letter.upper(): entry for letter, entry in variant.get("tiles", {}).items()}
        entries = (_usual_table(language) | changed).items()
        table = {letter: entry for letter, entry in entries if entry is not None}
        return TileSet.from_table(language, name, table)
    except (AttributeError, TypeError, LookupError):
        raise FeudbotError(Message("tiles_malformed")) from None


def variant_rules(variant: Mapping[str, Any], tiles: TileSet, bonuses: tuple[str, ...]) -> Rules:
    return Rules(tiles, bonuses, **{key: variant[key] for key in _FIELDS if key in variant})


def _usual_table(language: str) -> dict[str, list[int]]:
    return TileSet.of(language).table() if language in LANGUAGES else {}
