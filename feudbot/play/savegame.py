"""A game as JSON. It holds the start and the turns, and is replayed, and so checked, on loading."""

from collections import Counter
from dataclasses import asdict
from typing import Any, TypeVar

from feudbot.play.layouts import under
from feudbot.play.practice import Hint, Lesson, Practice, Turn, after
from feudbot.play.settings import Settings
from feudbot.play.turns import LONGEST_TURN
from feudbot.rules import RACK_SIZE, Game, Move, judge, spell
from feudbot.rules.game import recounted
from feudbot.rules.parsing import parse_rack, split_tiles
from feudbot.rules.variants import checked_variant, variant_of, variant_rules, variant_tiles

FORMAT = 1
Json = dict[str, Any]
Value = TypeVar("Value")


def to_json(practice: Practice) -> Json:
    start = practice.start
    # The settings and the tiles tell all the rules, unless a given position brought its own.
    own_rules = variant_of(start.rules) if practice.is_trial else None
    return {
        "format": FORMAT,
        "id": practice.id,
        "seed": practice.seed,
        "settings": practice.settings.to_dict(),
        "trial": practice.is_trial,
        "start": {
            "bonuses": list(start.rules.bonuses),
            "board": [spell(row) for row in start.board],
            "bag": spell(start.bag),
            "racks": [spell(rack) for rack in start.racks],
            "scores": list(start.scores),
            "player": start.player,
            "passes": start.passes,
            "last_move": [list(square) for square in start.last_move],
        }
        | ({"rules": own_rules} if own_rules else {}),
        "turns": [_turn_json(turn) for turn in practice.turns],
        "allowed": list(practice.allowed),
        "struck": list(practice.struck),
        "hint": _hint_json(practice.hint),
        "seconds": practice.seconds,
    }


def _turn_json(turn: Turn) -> Json:
    lesson = turn.lesson and asdict(turn.lesson) | {"best": _move_json(turn.lesson.best)}
    details = {
        "move": turn.move and _move_json(turn.move),
        "drawn": spell(turn.drawn),
        "misspelt": list(turn.misspelt),
        "hint": _hint_json(turn.hint),
        "lesson": lesson,
    }
    given = {key: value for key, value in details.items() if value}
    return {"player": turn.player, "kind": turn.kind, "points": turn.points} | given


def _hint_json(hint: Hint | None) -> Json | None:
    return asdict(hint) | {"move": _move_json(hint.move)} if hint else None


def _move_json(move: Move) -> Json:
    if move.kind == "play":
        return {"placements": [list(placement) for placement in move.placements]}
    return {"swap": spell(move.tiles)}  # a pass swaps nothing


def from_json(data: Json) -> Practice:
    """Damage shows as a `ValueError`, `TypeError`, `LookupError` or `FeudbotError`."""
    settings = Settings.from_dict(data["settings"])
    game = start = _start(_typed(data["start"], dict), settings)
    turns = []
    for line in data["turns"]:
        turns.append(_turn(line, game))
        game = after(game, turns[-1])
    _check(0 <= data["seconds"] <= LONGEST_TURN)
    return Practice(
        _typed(data["id"], str),
        _typed(data["seed"], int),
        settings,
        start,
        tuple(turns),
        _words(data["allowed"]),
        _words(data["struck"]),
        _hint(data["hint"], game),
        float(data["seconds"]),
        _typed(data["trial"], bool),
    )


def _start(data: Json, settings: Settings) -> Game:
    variant = checked_variant(data.get("rules"))
    tiles = variant_tiles(variant, settings.language)
    rules = under(settings, variant_rules(variant, tiles, _words(data["bonuses"])))
    board = tuple(tuple(split_tiles(row)) for row in data["board"])
    bag, (first, second) = tuple(split_tiles(data["bag"])), data["racks"]
    _check(set(bag) <= set(tiles.bag()) and data["player"] in (0, 1) and len(data["scores"]) == 2)
    game = Game(
        rules,
        board,
        bag,
        (parse_rack(first, tiles), parse_rack(second, tiles)),
        tuple(_typed(score, int) for score in data["scores"]),
        _typed(data["player"], int),
        _typed(data["passes"], int),
        tuple((_typed(row, int), _typed(column, int)) for row, column in data["last_move"]),
    )
    return recounted(game)  # by its position, which checks the board


def _turn(data: Json, game: Game) -> Turn:
    player, kind, points = _typed(data["player"], int), data["kind"], _typed(data["points"], int)
    if "move" not in data:
        _check(player in (0, 1) and kind in ("resign", "misspelt", "overtime"))
        return Turn(player, kind, points, misspelt=_words(data.get("misspelt", [])))
    move = _move(data["move"], game)
    drawn = parse_rack(data.get("drawn", ""), game.rules.tiles)
    _check((player, kind, points) == (game.player, move.kind, move.score))
    _check(len(drawn) == min(len(move.tiles), len(game.bag), RACK_SIZE))
    _check(Counter(drawn) <= Counter(game.bag))
    hint, lesson = _hint(data.get("hint"), game), None
    if taught := data.get("lesson"):
        gains = (_typed(taught[key], int) for key in ("gain", "leave", "reply"))
        lesson = Lesson(_move(taught["best"], game), *gains)
    return Turn(player, kind, points, move, drawn, hint=hint, lesson=lesson)


def _hint(data: Json | None, game: Game) -> Hint | None:
    if data is None:
        return None
    move = _move(data["move"], game)
    return Hint(move, _typed(data["shows_word"], bool), _typed(data["cost"], int))


def _move(data: Json, game: Game) -> Move:
    """The words are not looked up again: the list may have changed since."""
    if "placements" in data:
        placements = [(row, column, _typed(tile, str)) for row, column, tile in data["placements"]]
        return judge(game.position, placements)
    tiles = parse_rack(data["swap"], game.rules.tiles)
    return Move.swap(tiles) if tiles else Move.passing()


def _words(value: object) -> tuple[str, ...]:
    return tuple(_typed(word, str) for word in _typed(value, list))


def _typed(value: object, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise TypeError(f"not {kind.__name__}")
    return value


def _check(holds: bool) -> None:
    if not holds:
        raise ValueError("no game can have been like this")
