"""The JSON form of an analysis. Scripts rely on these keys: add to them, but change none."""

from feudbot.render.json.advice import Json, candidate_json, move_json, reading_json, report_json
from feudbot.review.game_report import Analysis, GameReport, Gap, ReviewedTurn, Study
from feudbot.rules import Move, square_name

_NO_MOVE = dict.fromkeys(move_json(Move.passing()))


def analysis_json(analysis: Analysis) -> Json:
    return {
        "strategy": analysis.strategy,
        "games": [_game(game) for game in analysis.games],
        "duplicates": [{"file": file, "same_as": twin} for file, twin in analysis.duplicates],
        "errors": [{"file": file, "error": error} for file, error in analysis.errors],
    }


def _game(game: GameReport) -> Json:
    judged, scores = game.judged, game.position.scores
    return {
        "language": game.position.language,
        "files": [shot.name for shot in game.shots],
        "position": game.position.to_dict(),
        "scores": scores and list(scores),
        "turns": [_turn(turn) for turn in game.turns],
        "gaps": [_gap(gap) for gap in game.gaps],
        "costliest": game.costliest,
        "judged": len(judged),
        "found_best": sum(judged),
        "best_share": sum(judged) / len(judged) if judged else None,
        "missed": game.missed,
        "doubts": [
            {"file": shot.name} | doubt
            for shot in game.shots
            for doubt in reading_json(shot.reading)["doubts"]
        ],
        "notes": list(game.notes),
        "study": game.study and _study(game.study, game),
    }


def _turn(turn: ReviewedTurn) -> Json:
    verdict = turn.verdict
    return {
        "player": turn.player,
        **(move_json(turn.move) if turn.move else _NO_MOVE),
        "kind": turn.kind,
        "score": turn.score,
        "scores": turn.scores and list(turn.scores),
        "unknown_words": list(turn.unknown_words),
        "file": turn.file,
        "position": turn.position.to_dict(),
        "best": verdict and candidate_json(verdict.best),
        "top": verdict and verdict.top and move_json(verdict.top),
        "best_score": verdict and verdict.best_score,
        "missed": turn.missed,
        "cost": turn.cost,
        "found_best": verdict and verdict.found_best,
    }


def _gap(gap: Gap) -> Json:
    return {
        "after_turn": gap.after_turn,
        "placements": [list(placement) for placement in gap.placements],
        "scores": gap.scores and list(gap.scores),
        "last_move": gap.last_move and move_json(gap.last_move),
    }


def _study(study: Study, game: GameReport) -> Json:
    return {
        "words": list(study.words),
        "unknown_words": list(study.unknown_words),
        "unseen": list(game.position.unseen),
        "dangers": [
            {"square": list(square), "at": square_name(square), "bonus": bonus, "share": share}
            for square, bonus, share in study.dangers
        ],
        "advice": study.report and report_json(study.report),
    }
