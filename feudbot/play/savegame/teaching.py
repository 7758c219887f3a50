"""Hints and lessons in a saved game. They keep their figures, and are put into words when shown."""

from dataclasses import replace

from feudbot.games.move_search import laid
from feudbot.play.practice import Hint, Lesson
from feudbot.play.savegame.values import Json, check, move_from, move_json, number, typed, words
from feudbot.review.game_report import Assessment
from feudbot.rules import Game, Move, Square
from feudbot.strategy.advice import Candidate, Risk

_FIGURES = ("expected_reply", "leave_value", "win_chance", "noise")
_A_MISTAKE = 3  # points, where a lesson has only its gap


def hint_json(hint: Hint | None) -> Json | None:
    if hint is None:
        return None
    trade = {"trade": list(map(_candidate_json, hint.trade))} if hint.trade else {}
    return {"move": move_json(hint.move), "shows_word": hint.shows_word, "cost": hint.cost} | trade


def hint_from(data: Json | None, game: Game) -> Hint | None:
    if data is None:
        return None
    hint = Hint(
        move_from(data["move"], game), typed(data["shows_word"], bool), typed(data["cost"], int)
    )
    if "trade" not in data:
        return hint
    best, top = (_candidate_from(candidate, game) for candidate in data["trade"])
    return replace(hint, trade=(best, top))


def lesson_json(lesson: Lesson) -> Json:
    verdict, (gain, leave, reply) = lesson.verdict, lesson.gaps
    brief = {"best": move_json(verdict.best.move), "gain": gain, "leave": leave, "reply": reply}
    if lesson.is_relative:
        return brief
    whole = {
        "best": _candidate_json(verdict.best),
        "played": None if lesson.played == verdict.best else _candidate_json(lesson.played),
        "top": verdict.top and move_json(verdict.top),
        "cost": verdict.cost,
        "found_best": verdict.found_best,
        "too_slow": verdict.too_slow,
    }
    return brief | {"verdict": whole}


def lesson_from(data: Json | None, game: Game, move: Move) -> Lesson | None:
    if not data:
        return None
    if "verdict" not in data:
        return _relative(data, game, move)
    whole = data["verdict"]
    best = _candidate_from(whole["best"], game)
    played = _candidate_from(whole["played"], game) if whole["played"] else best
    top = move_from(whole["top"], game) if whole["top"] else None
    found_best, too_slow = typed(whole["found_best"], bool), typed(whole["too_slow"], bool)
    return Lesson(Assessment(best, top, number(whole["cost"]), found_best, played, too_slow))


def _relative(data: Json, game: Game, move: Move) -> Lesson:
    """Two candidates that differ as the first release said, with the played move's parts as 0."""
    gain, leave, reply = (typed(data[key], int) for key in ("gain", "leave", "reply"))
    best = Candidate(move_from(data["best"], game), move.score + gain, -reply, leave_value=leave)
    played = best if best.move == move else Candidate(move, move.score)
    is_mistake = gain >= _A_MISTAKE
    return Lesson(Assessment(best, None, gain * is_mistake, not is_mistake, played), True)


def _candidate_json(candidate: Candidate) -> Json:
    risk, rival = candidate.risk, candidate.instead_of
    details = {name: getattr(candidate, name) for name in (*_FIGURES, "close_to_next")} | {
        "risk": risk and vars(risk) | {"example": risk.example and move_json(risk.example)},
        "instead_of": rival and _candidate_json(rival),
    }
    return {
        "move": move_json(candidate.move),
        "value": candidate.value,
        "unsure": list(candidate.unsure),
        "landings": [[*square, share] for square, share in candidate.landings],
    } | {key: value for key, value in details.items() if value is not None}


def _candidate_from(data: Json, game: Game) -> Candidate:
    move = move_from(data["move"], game)
    figures = {name: number(data[name]) if name in data else None for name in _FIGURES}
    return Candidate(
        move,
        number(data["value"]),
        figures["expected_reply"],
        game.position.leave_of(move),
        words(data["unsure"]),
        figures["leave_value"],
        figures["win_chance"],
        typed(data["close_to_next"], bool) if "close_to_next" in data else None,
        _risk_from(data["risk"], game, move) if "risk" in data else None,
        tuple(
            (_square(game, row, column), number(share)) for row, column, share in data["landings"]
        ),
        _candidate_from(data["instead_of"], game) if "instead_of" in data else None,
        figures["noise"],
    )


def _risk_from(data: Json, game: Game, move: Move) -> Risk:
    check(data["bonus"] in ("d", "t", "D", "T"))
    example = None
    if data["example"]:
        tiles = frozenset((r, c, typed(tile, str)) for r, c, tile in data["example"]["placements"])
        example = laid(
            replace(game.position, board=game.position.board_with(move.placements)), tiles
        )
    square, opened = _square(game, *data["square"]), typed(data["opened"], bool)
    share, points = number(data["share"]), typed(data["points"], int)
    return Risk(square, data["bonus"], opened, share, points, example)


def _square(game: Game, row: int, column: int) -> Square:
    check(all(0 <= typed(line, int) < game.rules.size for line in (row, column)))
    return row, column
