"""What is said about a practice game, from the JSON of what its player may see."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from feudbot.messages import Message
from feudbot.play.practice import Hint
from feudbot.play.savegame import SavedGame
from feudbot.play.settings import PENALTY
from feudbot.play.turns import Attempt
from feudbot.render.sentences.advice import in_bag
from feudbot.render.sentences.analysis import reasons, turn_cost, turn_warnings
from feudbot.render.sentences.moves import describe_play
from feudbot.render.sentences.trade import why_behind
from feudbot.review.game_report import ReviewedTurn
from feudbot.rules import Move, Position, spell, square_name
from feudbot.rules.reading import describe_bonus, describe_tile

View = Mapping[str, Any]


def called(name: str, role: str) -> str:
    if name or role in ("you", "first", "second"):
        return name or Message(f"player_{role}")
    return Message("player_computer", level=Message(f"opponent_level_{role}"))


def who(view: View, player: int) -> str:
    return called(view["players"][player]["name"], view["players"][player]["role"])


def standing(view: View) -> Message:
    """You 212 · Computer (casual) 187 · 41 tiles in the bag"""
    first, second = (
        Message("seat_score", name=who(view, seat), score=view["players"][seat]["score"])
        for seat in (0, 1)
    )
    return Message("standing", first=first, second=second, bag=in_bag(view["in_bag"]))


def seats(players: Iterable[tuple[str, str, int]]) -> list[Message]:
    """From each player's name, role and score."""
    return [Message("seat_score", name=called(n, role), score=score) for n, role, score in players]


def replaced_line(old: SavedGame) -> Message:
    settings, scores = old.settings, old.standing.scores
    players = seats((settings.name(seat), settings.role(seat), scores[seat]) for seat in (0, 1))
    return Message("game_replaced", seats=players, name=old.name, id=old.id)


def last_pass(view: View) -> Message | None:
    return Message("one_pass_left") if view["passes_left"] == 1 else None


def vocabulary(view: View) -> list[str]:
    """The words that count, or do not, in this game alone."""
    return [Message(f"words_{how}", words=view[how]) for how in ("struck", "allowed") if view[how]]


def reminders(view: View) -> Iterator[Message]:
    yield from filter(None, [last_pass(view)])
    yield from view["vocabulary"]
    if period := view["settings"]["timer"]:
        used = int(view["seconds"])
        yield Message("timer_used" if used else "timer", period=period, points=PENALTY, used=used)


def move_text(move: View) -> Message:
    if move["kind"] != "play":
        return Message("swapping" if move["tiles"] else "passing", tiles=spell(move["tiles"]))
    way = Message(f"direction_{move['direction']}")
    return Message(
        "move_play", word=move["word"], at=move["at"], direction=way, points=move["score"]
    )


def attempt_line(tried: Attempt) -> Message:
    if tried.unknown:
        return Message("attempt_unknown", words=tried.unknown)
    return Message("attempt_scores", words=tried.move.words, points=tried.move.score)


def turn_line(view: View, turn: View) -> Message:
    name, lost = who(view, turn["player"]), -turn["points"]
    if turn["misspelt"] and view["players"][turn["player"]]["rack"] is None:
        return Message("did_misspell_unseen", name=name, lost=lost)  # the words spell the tiles
    if turn["kind"] != "play":
        count, words = turn["swapped"], turn["misspelt"]
        return Message(f"did_{turn['kind']}", name=name, lost=lost, count=count, words=words)
    move, others = move_text(turn["move"]), turn["move"]["words"][1:]
    return Message("did_play_also" if others else "did_play", name=name, move=move, words=others)


def hint_text(hint: View) -> Message:
    if move := hint["move"]:
        blanks = [tile.upper() for _, _, tile in move["placements"] if tile.islower()]
        return Message(
            "hint_blanks" if blanks else "hint_move", move=move_text(move), blanks=blanks
        )
    if hint["squares"]:
        return Message("hint_squares", squares=[square_name(at) for at in hint["squares"]])
    return Message("hint_swap" if hint["kind"] == "swap" else "hint_pass")


def hint_line(view: View) -> Message:
    hint, left = hint_text(view["hint"]), view["players"][view["viewer"]]["hints_left"]
    return Message("hint_line" if left is None else "hint_line_counted", hint=hint, left=left)


def lesson_lines(turn: ReviewedTurn) -> list[Message]:
    """The verdict and then its reasons, with the figure and the words that the analysis gives."""
    assert turn.verdict and turn.move
    verdict = turn.verdict
    played, best = turn.move.word or _move_text(turn.move), _move_text(verdict.best.move)
    if verdict.played is verdict.best:
        return [Message("teacher_best", played=played)]
    if verdict.found_best:
        return [Message("teacher_close", played=played, best=best), *reasons(turn)]
    headline = Message("teacher_better", played=played, best=best, cost=turn_cost(turn))
    return [headline, *reasons(turn), *turn_warnings(turn)]


def hint_reasons(position: Position, hint: Hint) -> list[Message]:
    """Why it is not the top score. Until the word is shown, that names no word or figure."""
    if not hint.trade:
        return []
    if hint.shows_word:
        return why_behind(position, *hint.trade)
    return [Message("hint_not_top")]


def _move_text(move: Move) -> Message:
    if move.kind == "play":
        return describe_play(move, move.word)
    return Message("swapping" if move.tiles else "passing", tiles=spell(move.tiles))


def ending_cause(view: View) -> Message:
    if view["ending"] == "resigned":
        return turn_line(view, view["turns"][-1])
    return Message("ended_by_passes" if view["ending"] == "passes" else "ended_by_going_out")


def result_line(view: View) -> Message:
    high, low = sorted((player["score"] for player in view["players"]), reverse=True)
    if view["winner"] is None:
        return Message("game_drawn", score=high)
    name, resigned = who(view, view["winner"]), view["ending"] == "resigned"
    return Message("game_won" if resigned else "game_won_by", name=name, high=high, low=low)


def ending_lines(view: View) -> Iterator[Message]:
    if view["ending"] == "passes":
        yield ending_cause(view)
    for seat, player in enumerate(view["players"]):
        if points := player["leftovers"]:
            tiles = spell(player["rack"]) or Message("opponents_tiles")
            yield Message("leftovers_line", name=who(view, seat), points=points, tiles=tiles)
    yield result_line(view)


def square_lines(square: View) -> Iterator[Message]:
    at, kind = square["at"], describe_bonus(square["bonus"])
    tiles = [describe_tile(tile) for tile in square["tiles"]]
    yield Message("square_under" if tiles else "square_is", at=at, kind=kind, tiles=tiles)
    for word in square["words"]:
        if word["text"]:
            yield Message("word_meaning", word=word["word"], meaning=word["text"])
        if word["text"] == word["grammar"]:  # what it means is then only in the dictionary
            yield Message("word_meaning", word=word["word"], meaning=word["url"])
