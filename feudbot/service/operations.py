"""All that the page can ask, by the method and path that `api.js` names.

An operation takes one `Request`, or nothing. It gives its answer or, where that takes long,
`Steps` that lead to it. The answer is JSON data whose messages the front has yet to translate.
"""

from collections.abc import Callable
from typing import Any, TypedDict

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.render.json.advice import coded
from feudbot.service import (
    advice,
    backup,
    finder,
    games,
    moves,
    practice,
    puzzle_archive,
    puzzles,
    rules,
    samples,
    threats,
    transfers,
    typed,
    words,
)
from feudbot.service.backup import lists
from feudbot.service.coach import cards, preview, progress, training
from feudbot.service.history import coaching, positions, reviews, rows
from feudbot.service.history import games as filed_games
from feudbot.service.practice import games as practice_games

OPERATIONS: dict[str, Callable[..., Any]] = {
    "POST /api/read": advice.read,
    "POST /api/recheck": advice.recheck,
    "POST /api/typed": typed.typed_tiles,
    "POST /api/best": advice.best,
    "POST /api/moves": moves.moves,
    "POST /api/threats": threats.threats,
    "POST /api/analyze": games.analysis,
    "POST /api/games": games.sort_into_games,
    "GET /api/games": filed_games.listed,
    "GET /api/games/one": filed_games.one_with_portrait,
    "GET /api/games/rows": rows.rows,
    "GET /api/games/chance": rows.chance,
    "POST /api/games/add": positions.add,
    "POST /api/games/start": positions.start,
    "POST /api/games/position": positions.opened,
    "POST /api/games/correct": positions.correct,
    "POST /api/games/sample": samples.sample,
    "POST /api/games/advised": coaching.advised,
    "POST /api/games/tried": coaching.tried,
    "POST /api/games/hinted": coaching.hinted,
    "POST /api/games/last-move": reviews.last_move,
    "POST /api/games/review": reviews.review,
    "POST /api/games/set": filed_games.set_about,
    "POST /api/games/join": filed_games.join,
    "POST /api/games/move": filed_games.move,
    "POST /api/games/rack": filed_games.type_rack,
    "POST /api/games/delete": filed_games.delete,
    "POST /api/games/undelete": filed_games.undelete,
    "POST /api/train/today": training.today,
    "POST /api/train/prepare": training.prepare,
    "POST /api/train/preview": preview.preview,
    "POST /api/train/answer": training.answer,
    "GET /api/train/cards": cards.count,
    "GET /api/progress": progress.progress,
    "POST /api/progress/prepare": progress.prepare,
    "GET /api/rules": rules.rules,
    "GET /api/words": words.own,
    "GET /api/words/{language}": words.word_list,
    "GET /api/words/{language}/check": finder.check,
    "GET /api/words/{language}/find": finder.find,
    "GET /api/words/{language}/short": finder.short,
    "POST /api/words/{language}/ban": words.ban,
    "POST /api/words/{language}/allow": words.allow,
    "POST /api/words/{language}/undo": words.undo,
    "POST /api/words/{language}/use": words.use,
    "POST /api/words/{language}/fetch": words.fetch,
    "POST /api/words/{language}/import": words.import_file,
    "POST /api/words/{language}/reset": words.reset,
    "POST /api/words/{language}/dismiss": words.dismiss,
    "POST /api/backup/save": backup.save,
    "POST /api/backup/restore": backup.restore,
    "POST /api/backup/take-in": backup.take_in,
    "POST /api/backup/recover": backup.recover,
    "GET /api/backup/aside": lists.aside,
    "POST /api/backup/aside/use": lists.use_aside,
    "POST /api/backup/aside/delete": lists.delete_aside,
    "POST /api/transfer/offer": transfers.offer,
    "POST /api/transfer/accept": transfers.accept,
    "GET /api/play": practice.saved,
    "GET /api/play/options": practice.options,
    "POST /api/play/new": practice.new,
    "POST /api/play/preview": practice.preview,
    "POST /api/play/turn": practice.turn,
    "POST /api/play/reply": practice.reply,
    "POST /api/play/hint": practice.hint,
    "POST /api/play/clock": practice.clock,
    "POST /api/play/allow": practice.allow,
    "POST /api/play/strike": practice.strike,
    "GET /api/play/square": practice.square,
    "GET /api/play/analysis": practice.analysis,
    "GET /api/play/statistics": practice.records,
    "DELETE /api/play/statistics": practice.reset,
    "GET /api/play/games": practice_games.listed,
    "POST /api/play/games/rename": practice_games.rename,
    "POST /api/play/games/delete": practice_games.delete,
    "GET /api/play/games/file": practice_games.as_file,
    "POST /api/play/games/open": practice_games.from_file,
    "POST /api/puzzle/today": puzzles.today,
    "POST /api/puzzle/three-plays": puzzles.three_plays_game,
    "POST /api/puzzle/three-plays/preview": puzzles.three_plays_preview,
    "POST /api/puzzle/three-plays/play": puzzles.three_plays_play,
    "POST /api/puzzle/three-plays/hint": puzzles.three_plays_hint,
    "GET /api/puzzle/three-plays/answers": puzzles.three_plays_answers,
    "GET /api/puzzle/free-grid": puzzles.free_grid_deal,
    "POST /api/puzzle/free-grid/keep": puzzles.free_grid_keep,
    "POST /api/puzzle/free-grid/score": puzzles.free_grid_score,
    "POST /api/puzzle/free-grid/check": puzzles.free_grid_check,
    "POST /api/puzzle/free-grid/hand-in": puzzles.free_grid_hand_in,
    "GET /api/puzzle/free-grid/standings": puzzles.free_grid_standings,
    "GET /api/puzzle/free-grid/bot": puzzles.free_grid_bot,
    "GET /api/puzzle/archive": puzzle_archive.results,
}

# The kinds of refusal that a client acts on. Every other is `refused`.
_OWN_KINDS = ("no_board", "cut_off", "edge_missing", "covered", "too_small", "blurred", "system")
_KINDS = {code: code for code in (*_OWN_KINDS, "not_fetched")} | {
    "drawn_on": "covered",
    "no_game": "stale",
    "game_moved_on": "stale",
    "game_deleted": "gone",
    "filed_game_deleted": "gone",
    "no_such_card": "gone",
    "document_unreadable": "unreadable",
    "game_unreadable": "unreadable",
    "store_damaged": "unreadable",
    "store_from_later": "unreadable",
    "store_locked": "busy",
    "store_full": "system",
    "store_unusable": "system",
    "picture_too_large": "too_large",
    "position_too_large": "too_large",
    "upload_too_large": "too_large",
}


class RefusalJson(TypedDict):
    """A sentence, the kind of refusal (such as `busy` or `no_board`), and the sentence's parts."""

    error: str
    code: str
    cause: str
    params: dict[str, Any]


def refusal_json(error: FeudbotError | OSError) -> RefusalJson:
    if isinstance(error, OSError):
        where = f" ({error.filename})" if error.filename else ""
        error = FeudbotError(Message("system", fault=f"{error.strerror or error}{where}"))
    [said], kind = coded([error.message]), _KINDS.get(error.code, "refused")
    return {"error": error.message, "code": kind, "cause": error.code, "params": said["params"]}
