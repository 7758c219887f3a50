"""A game as JSON. It holds the start and the turns, and is replayed, and so checked, on loading."""

from collections import Counter

from feudbot.games.names import tidied
from feudbot.play.layouts import under
from feudbot.play.practice import Practice, Turn, after
from feudbot.play.savegame.teaching import hint_from, hint_json, lesson_from, lesson_json
from feudbot.play.savegame.values import Json, check, move_from, move_json, typed, words
from feudbot.play.settings import Settings
from feudbot.play.turns import LONGEST_TURN
from feudbot.rules import RACK_SIZE, Game, spell
from feudbot.rules import Move as Move
from feudbot.rules import judge as judge
from feudbot.rules.game import recounted
from feudbot.rules.parsing import parse_rack, split_tiles
from feudbot.rules.variants import checked_variant, variant_of, variant_rules, variant_tiles

FORMAT = 1


def to_json(practice: Practice) -> Json:
    start = practice.start
    # The settings and the tiles tell all the rules, unless a given position brought its own.
    own_rules = variant_of(start.rules) if practice.is_trial else None
    optional = {"hints_lost": practice.hints_lost, "name": practice.name}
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
        "hint": hint_json(practice.hint),
        "seconds": practice.seconds,
    } | {key: value for key, value in optional.items() if value}


def _turn_json(turn: Turn) -> Json:
    details = {
        "move": turn.move and move_json(turn.move),
        "drawn": spell(turn.drawn),
        "misspelt": list(turn.misspelt),
        "hint": hint_json(turn.hint),
        "lesson": turn.lesson and lesson_json(turn.lesson),
    }
    given = {key: value for key, value in details.items() if value}
    return {"player": turn.player, "kind": turn.kind, "points": turn.points} | given


def from_json(data: Json) -> Practice:
    """Damage shows as a `ValueError`, `TypeError`, `LookupError` or `FeudbotError`."""
    settings = Settings.from_dict(data["settings"])
    game = start = _start(typed(data["start"], dict), settings)
    turns = []
    for line in data["turns"]:
        turns.append(_turn(line, game))
        game = after(game, turns[-1])
    check(0 <= data["seconds"] <= LONGEST_TURN)
    return Practice(
        typed(data["id"], str),
        typed(data["seed"], int),
        settings,
        start,
        tuple(turns),
        words(data["allowed"]),
        words(data["struck"]),
        hint_from(data["hint"], game),
        float(data["seconds"]),
        typed(data["trial"], bool),
        typed(data.get("hints_lost", 0), int),
        tidied(typed(data["name"], str)) if "name" in data else "",
    )


def _start(data: Json, settings: Settings) -> Game:
    variant = checked_variant(data.get("rules"))
    tiles = variant_tiles(variant, settings.language)
    rules = under(settings, variant_rules(variant, tiles, words(data["bonuses"])))
    board = tuple(tuple(split_tiles(row)) for row in data["board"])
    bag, (first, second) = tuple(split_tiles(data["bag"])), data["racks"]
    check(set(bag) <= set(tiles.bag()) and data["player"] in (0, 1) and len(data["scores"]) == 2)
    game = Game(
        rules,
        board,
        bag,
        (parse_rack(first, tiles), parse_rack(second, tiles)),
        tuple(typed(score, int) for score in data["scores"]),
        typed(data["player"], int),
        typed(data["passes"], int),
        tuple((typed(row, int), typed(column, int)) for row, column in data["last_move"]),
    )
    return recounted(game)  # by its position, which checks the board


def _turn(data: Json, game: Game) -> Turn:
    player, kind, points = typed(data["player"], int), data["kind"], typed(data["points"], int)
    if "move" not in data:
        check(player in (0, 1) and kind in ("resign", "misspelt", "overtime"))
        return Turn(player, kind, points, misspelt=words(data.get("misspelt", [])))
    move = move_from(data["move"], game)
    drawn = parse_rack(data.get("drawn", ""), game.rules.tiles)
    check((player, kind, points) == (game.player, move.kind, move.score))
    check(len(drawn) == min(len(move.tiles), len(game.bag), RACK_SIZE))
    check(Counter(drawn) <= Counter(game.bag))
    hint, lesson = hint_from(data.get("hint"), game), lesson_from(data.get("lesson"), game, move)
    return Turn(player, kind, points, move, drawn, hint=hint, lesson=lesson)
