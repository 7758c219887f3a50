"""A game as its player may see it, in JSON."""

from dataclasses import asdict, replace
from itertools import groupby
from typing import NotRequired, TypedDict

from msgspec import Struct

from feudbot.play.computer import is_lesson_due
from feudbot.play.practice import Hint, Practice, Turn
from feudbot.play.savegame import SavedGame
from feudbot.play.turns import allowable, openly_allowed, strikable
from feudbot.render.json.advice import Json, MoveJson, move_json
from feudbot.render.sentences import practice as says
from feudbot.review.analysis import known_turn
from feudbot.rules import EMPTY, Square, square_name, words_on
from feudbot.strategy.trade import gaps_between
from feudbot.words import define

_WORTH_A_REASON = 2  # points


class PlayerJson(TypedDict):
    name: str
    role: str
    computer: bool
    score: int
    leftovers: int
    rack: list[str] | None
    hints_left: int | None


class SheetLineJson(TypedDict):
    """Of a swap, only the number of tiles is public."""

    player: int
    kind: str
    points: int
    move: MoveJson | None
    swapped: int
    misspelt: list[str]
    sentence: NotRequired[str]


class HintJson(TypedDict):
    kind: str
    squares: list[list[int]]
    move: MoveJson | None
    cost: int
    why: list[str]
    sentence: NotRequired[str]


class LessonJson(TypedDict):
    player: int
    verdict: str
    position: Json
    played: MoveJson
    best: MoveJson
    kept: list[str]
    gain: int
    reasons: list[Json]
    cost: float | None
    parts: dict[str, float]
    sentence: str
    why: list[str]


class PracticeJson(TypedDict):
    id: str
    name: str
    position: Json
    stage: str
    seed: int
    settings: Json
    colours: str
    trial: bool
    gives_cards: bool
    players: list[PlayerJson]
    viewer: int
    to_move: int | None
    in_bag: int
    unseen: list[str]
    passes_left: int
    seconds: float
    turns: list[SheetLineJson]
    hint: HintJson | None
    lesson: LessonJson | None
    allowed: list[str]
    struck: list[str]
    allowable: list[str]
    strikable: list[str]
    reply_due: bool
    ending: str | None
    winner: int | None
    can_swap: bool
    can_hint: bool
    vocabulary: NotRequired[list[str]]
    warning: NotRequired[str | None]
    result: NotRequired[list[str]]


class Seat(Struct):
    name: str
    role: str
    score: int
    computer: bool


class Listing(Struct):
    """A game in a list. It shows no tiles, and of its owner only a label."""

    id: str
    name: str
    language: str
    saved: float
    players: list[Seat]
    moves: int
    over: bool
    replaced: bool
    own: bool
    owner: str


class SquareJson(TypedDict):
    """The bonus, the tiles from the bottom up, and the words through a square."""

    at: str
    bonus: str
    tiles: list[str]
    words: list[Json]


def game_json(practice: Practice) -> PracticeJson:
    game, position = practice.game, practice.position
    view: PracticeJson = {
        "id": practice.id,
        "name": practice.name,
        "position": position.to_dict(),
        "stage": practice.stage,
        "seed": practice.seed,
        "settings": practice.settings.to_dict(),
        "colours": practice.colours,
        "trial": practice.is_trial,
        "gives_cards": practice.settings.is_like_wordfeud and not practice.is_trial,
        "players": [_player(practice, player) for player in (0, 1)],
        "viewer": practice.viewer,
        "to_move": None if practice.ending else game.player,
        "in_bag": len(game.bag),
        "unseen": position.tiles.alphabetical(position.unseen),
        "passes_left": position.passes_left,
        "seconds": practice.seconds,
        "turns": [_turn(turn) for turn in practice.turns],
        "hint": _hint(practice, practice.hint) if practice.hint else None,
        "lesson": _lesson(practice),
        "allowed": list(openly_allowed(practice)),
        "struck": list(practice.struck),
        "allowable": list(allowable(practice)),
        "strikable": list(strikable(practice)),
        "reply_due": practice.is_computers_turn or is_lesson_due(practice),
        "ending": practice.ending,
        "winner": practice.winner,
        "can_swap": position.can_swap,
        "can_hint": _can_hint(practice),
    }
    return _with_sentences(view)


def _with_sentences(view: PracticeJson) -> PracticeJson:
    """They are made from the view, so that none can give a hidden tile away."""
    for turn in view["turns"]:
        turn["sentence"] = says.turn_line(view, turn)
    if hint := view["hint"]:
        hint["sentence"] = says.hint_text(hint)
    view["vocabulary"] = says.vocabulary(view)
    view["warning"] = says.last_pass(view)
    view["result"] = [says.result_line(view), says.ending_cause(view)] if view["ending"] else []
    return view


def _can_hint(practice: Practice) -> bool:
    given = practice.hint
    is_spent = given and (given.shows_word or practice.settings.hint_style == "place")
    return not is_spent and practice.hints_left(practice.viewer) != 0


def _player(practice: Practice, player: int) -> PlayerJson:
    settings = practice.settings
    is_shown = player == practice.viewer or settings.open_rack or practice.ending
    return {
        "name": settings.name(player),
        "role": settings.role(player),
        "computer": settings.is_computer(player),
        "score": practice.scores[player],
        "leftovers": practice.leftovers[player],
        "rack": list(practice.rack(player)) if is_shown else None,
        "hints_left": practice.hints_left(player),
    }


def _turn(turn: Turn) -> SheetLineJson:
    return {
        "player": turn.player,
        "kind": turn.kind,
        "points": turn.points,
        "move": move_json(turn.move) if turn.move and turn.kind == "play" else None,
        "swapped": len(turn.move.tiles) if turn.move and turn.kind == "swap" else 0,
        "misspelt": list(turn.misspelt),
    }


def _hint(practice: Practice, hint: Hint) -> HintJson:
    return {
        "kind": hint.move.kind,
        "squares": [[row, column] for row, column, _ in hint.move.placements],
        "move": move_json(hint.move) if hint.shows_word else None,
        "cost": hint.cost,
        "why": [*says.hint_reasons(practice.game.position, hint)],
    }


def _lesson(practice: Practice) -> LessonJson | None:
    """On the latest move that a person made."""
    made = [
        (turn, turn.move, game)
        for turn, game in zip(practice.turns, practice.games, strict=False)
        if turn.move and not practice.settings.is_computer(turn.player)
    ]
    if not made or (lesson := made[-1][0].lesson) is None:
        return None
    verdict, (turn, played, game) = lesson.verdict, made[-1]
    best, position = verdict.best.move, practice.position_in(game)
    gain, leave, reply = lesson.gaps
    parts = {"points": best.score - played.score, "leave": leave, "reply": reply}
    reasons = [(kind, points) for kind, points in parts.items() if points >= _WORTH_A_REASON]
    sentence, *why = says.lesson_lines(replace(known_turn("me", position, played), verdict=verdict))
    is_best = verdict.played is verdict.best
    return {
        "player": turn.player,
        "verdict": "best" if is_best else "close" if verdict.found_best else "better",
        "position": position.to_dict(),
        "played": move_json(played),
        "best": move_json(best),
        "kept": position.tiles.alphabetical(position.rack_without(best.tiles)),
        "gain": gain,
        "reasons": [
            {"kind": kind, "points": points}
            for kind, points in sorted(reasons, key=lambda reason: -reason[1])
        ],
        "cost": verdict.cost,
        "parts": gaps_between(verdict.best, lesson.played)._asdict(),
        "sentence": sentence,
        "why": [*why],
    }


def listing_of(game: SavedGame, owner: str, *, own: bool, replaced: bool) -> Listing:
    settings, standing = game.settings, game.standing
    players = [
        Seat(settings.name(seat), settings.role(seat), score, settings.is_computer(seat))
        for seat, score in enumerate(standing.scores)
    ]
    about = game.id, game.name, settings.language, standing.saved, players
    return Listing(*about, standing.moves, standing.over, replaced, own, owner)


def square_json(practice: Practice, square: Square) -> SquareJson:
    (row, column), position = square, practice.game.position
    stack = (tile for tile, _ in groupby(game.board[row][column] for game in practice.games))
    return {
        "at": square_name(square),
        "bonus": position.bonuses[row][column],
        "tiles": [tile for tile in stack if tile != EMPTY],
        "words": [
            {"word": word} | asdict(define(word, position.language))
            for word, run in words_on(position)
            if square in run
        ],
    }
