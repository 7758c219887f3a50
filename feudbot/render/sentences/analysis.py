"""What is said about an analysis: the same in the terminal, in the report and on the page."""

from collections.abc import Iterator
from pathlib import PurePath
from typing import Literal, NamedTuple

from feudbot.games.record import Gap, Scores
from feudbot.messages import Message, say, translate
from feudbot.render.move_table import UNSURE, marked
from feudbot.render.sentences.moves import as_laid, describe, named
from feudbot.render.sentences.trade import why_behind
from feudbot.render.text import one_line
from feudbot.review.game_report import (
    Analysis,
    Assessment,
    GameReport,
    Incident,
    ReviewedTurn,
    Study,
)
from feudbot.review.mistake_kinds import MistakeKind
from feudbot.rules import Move, Position, spell, square_name
from feudbot.rules.reading import score_pair
from feudbot.strategy.advice import Candidate

UNKNOWN = "?"
_MOST_DOUBTS = 8
_A_CHANCE_TO_NAME = 0.02

Role = Literal["played", "best", "top"]


class TurnRow(NamedTuple):
    """A row holds a turn as the cells of a table."""

    number: str
    player: str
    rack: str
    played: str
    points: str
    score: str
    best: str
    cost: str
    grade: str


NUMBERS = {"number", "points", "score", "cost"}


def titles() -> TurnRow:
    return TurnRow._make(say(f"turns_{name}") for name in TurnRow._fields)


def title(number: int, game: GameReport, games: int) -> str:
    """Return a game's heading, such as "Game 1 of 2 · Danish · 18 screenshots"."""
    if len(game.shots) == 1:
        what = one_line(PurePath(game.shots[0].name).name)
    else:
        code = "review_screenshots" if game.shots else "review_turns"
        what = say(code, count=len(game.shots or game.turns))
    code, language = "review_one_of" if games > 1 else "review_only", game.position.tiles.name
    about = say(code, number=number, games=games, language=language, what=what)
    return f"{one_line(game.name)} · {about}" if game.name else about


def order(game: GameReport) -> Message:
    return Message("review_order", files=[one_line(PurePath(s.name).name) for s in game.shots])


def row(number: int, turn: ReviewedTurn) -> TurnRow:
    position, verdict = turn.position, turn.verdict
    played = _short(position, turn.move) if turn.move else say(f"turn_kind_{turn.kind}")
    unknown = best = UNKNOWN if turn.player == "me" else ""
    if verdict:
        move = verdict.best.move
        points = f" ({move.score})" if move.kind == "play" else ""
        best = _short(position, move, bool(verdict.best.unsure)) + points
        if verdict.found_best:
            best = say("turn_found" if turn.grade == "best" else "turn_as_good")
    return TurnRow(
        str(number),
        say(f"turn_of_{turn.player}"),
        spell(position.rack) or unknown,
        f"{played}*" if turn.unknown_words else played,
        UNKNOWN if turn.score is None else str(turn.score),
        translate(_score(turn.scores)),
        best,
        unknown if turn.cost is None else translate(cost_cell(turn)),
        translate(grade_name(turn) or ""),
    )


def grade_name(turn: ReviewedTurn) -> Message | None:
    return Message(f"grade_{turn.grade}") if turn.grade else None


def mistake_name(kind: MistakeKind) -> Message:
    return Message(f"mistake_{kind}")


def cost_cell(turn: ReviewedTurn) -> str:
    """Return what a mistake cost. It is empty for a move that was no mistake."""
    if not (turn.verdict and turn.is_mistake and turn.cost is not None):
        return ""
    if _costs_points(turn):
        return Message("cost_in_points", points=turn.cost)
    return Message("share", share=turn.verdict.chance_lost)


def _costs_points(turn: ReviewedTurn) -> bool:
    """A mistake may also give up only the chance to win."""
    played = turn.verdict and turn.verdict.played
    cost = turn.cost or 0
    return bool(played and cost >= max(1, played.noise or 0))


def leftovers_row(game: GameReport) -> TurnRow | None:
    if not (leftovers := game.leftovers):
        return None
    points, score = translate(leftover_points(leftovers)), translate(_score(game.position.scores))
    return TurnRow("", "", "", say("turn_leftovers"), points, score, "", "", "")


def incident_row(incident: Incident) -> TurnRow:
    cells = incident_name(incident), incident_points(incident), _score(incident.scores)
    name, points, score = map(translate, cells)
    return TurnRow("", say(f"turn_of_{incident.player}"), "", name, points, score, "", "", "")


def incident_name(incident: Incident) -> Message:
    return Message(f"incident_{incident.kind}")


def incident_points(incident: Incident) -> str:
    return Message("signed_points", points=incident.points) if incident.points else ""


def leftover_points(leftovers: Scores) -> Message:
    return Message("leftover_points", mine=leftovers[0], theirs=leftovers[1])


def _short(position: Position, move: Move, is_unsure: bool = False) -> str:
    word = translate(as_laid(position, move))
    return f"{marked(word, is_unsure)} {square_name(move.start)}" if move.start else word


def _score(scores: Scores | None) -> str:
    return score_pair(scores, "score_pair") if scores else UNKNOWN


def gap_line(gap: Gap, game: GameReport) -> Message:
    is_first = game.shots and len(gap.placements) == len(game.shots[0].position.placed)
    is_opening = gap.after_turn == 0 and is_first and gap is game.gaps[0]
    line = Message("gap_at_start" if is_opening else "gap_unsettled", count=len(gap.placements))
    if move := gap.last_move:
        return Message("gap_with_last_move", gap=line, word=move.word, points=move.score)
    return line


def key(game: GameReport, strategy: str, marks: bool = True) -> Iterator[Message]:
    """Explain the table's columns, and the marks on its words."""
    verdicts = [turn.verdict for turn in game.turns if turn.verdict]
    if verdicts:
        yield Message("key_cost", strategy=strategy)
    if marks and any(verdict.best.unsure and not verdict.found_best for verdict in verdicts):
        yield Message("key_unsure", mark=UNSURE)
    if marks and (words := [word for turn in game.turns for word in turn.unknown_words]):
        yield Message("key_unlisted", words=list(dict.fromkeys(words)))
    if any(turn.player == "me" and turn.cost is None for turn in game.turns):
        yield Message("key_not_shown", mark=UNKNOWN)


def summary(game: GameReport) -> Iterator[str]:
    if game.result:
        yield game.result
    elif scores := game.position.scores:
        yield Message("review_score", mine=scores[0], theirs=scores[1])
    if turns := len(game.judged):
        found = sum(game.judged)
        yield Message("review_found", found=found, turns=turns, share=found / turns)
    if game.cost:
        yield Message("review_cost", count=len(game.mistakes), points=round(game.cost))


def standing(game: GameReport) -> Message:
    """Give the result, or how a game that goes on stands, in a few words."""
    resigned = game.resigned or next((i.player for i in game.incidents if i.kind == "resign"), None)
    scores = game.position.scores
    if not scores:
        state = f"resigned_{resigned}" if resigned else "over" if game.ending else "open"
        return Message(f"unscored_{state}")
    lead = scores[0] - scores[1]
    if resigned:
        state = f"resigned_{resigned}"
    elif game.is_over:
        state = "won" if lead > 0 else "lost" if lead < 0 else "drawn"
    elif game.ending:  # by a resignation, and the screen does not show whose
        state = "over"
    else:
        state = "ahead" if lead > 0 else "behind" if lead < 0 else "level"
    return Message(f"standing_{state}", score=score_pair(scores), points=abs(lead))


def figures(game: GameReport) -> Iterator[tuple[str, str]]:
    """Yield the summary as large figures, each with its meaning."""
    if (scores := game.position.scores) and game.is_over:
        end = "won" if scores[0] > scores[1] else "lost" if scores[0] < scores[1] else "drawn"
        yield _score(scores), Message(f"figure_{end}")
    elif scores or game.result:
        yield _score(scores), game.result or Message("figure_score")
    if turns := len(game.judged):
        found = sum(game.judged)
        yield (
            Message("share", share=found / turns),
            Message("figure_found", found=found, turns=turns),
        )
        yield str(round(game.cost)), Message("figure_cost")


def turn_title(number: int, turn: ReviewedTurn) -> Message:
    if turn.verdict and turn.verdict.found_best:
        is_best = turn.grade == "best"
        return Message("turn_title_best" if is_best else "turn_title_no_mistake", number=number)
    if cost := turn_cost(turn):
        return Message("turn_title_cost", number=number, cost=cost, grade=grade_name(turn))
    return Message("turn_title", number=number)


def turn_cost(turn: ReviewedTurn) -> Message | None:
    if not (turn.verdict and cost_cell(turn)):
        return None
    if _costs_points(turn):
        return Message("turn_cost", points=turn.cost, whole=round(turn.cost or 0))
    return Message("turn_cost_chance", share=turn.verdict.chance_lost)


def last_move_note(turn: ReviewedTurn) -> Message:
    """Say in one sentence how my last move was judged."""
    played = turn.move
    move = named(turn.position, played) if played and played.start else _unplayed(turn, played)
    if turn.is_advised:
        return Message("judged_advised", move=move)
    return Message(f"judged_{turn.grade or 'not'}", move=move, cost=turn_cost(turn))


def reasons(turn: ReviewedTurn) -> Iterator[Message]:
    """Say why the best move was better, or why mine was no mistake all the same."""
    verdict = turn.verdict
    if not (verdict and verdict.played):
        return
    if verdict.played is not verdict.best:
        yield from _comparison(turn, verdict, verdict.played)
    if turn.move is None:
        yield Message("swap_rated_as", tiles=spell(verdict.played.move.tiles))


def _comparison(turn: ReviewedTurn, verdict: Assessment, played: Candidate) -> Iterator[Message]:
    best = verdict.best
    if verdict.found_best:
        if turn.is_advised:
            yield Message("no_mistake_advised")
        elif best.unsure and best.value - played.value > (played.noise or 0):  # in an older lesson
            yield Message("no_mistake_sure", words=best.unsure)
        else:
            yield Message("no_mistake_close")
        return
    why, *wins_back = why_behind(turn.position, best, played, verdict.too_slow)
    yield from (why, *wins_back)
    if verdict.chance_lost >= _A_CHANCE_TO_NAME and why.params["decided_by"] != "chance":
        yield Message("turn_chance_fell", before=best.win_chance, after=played.win_chance)


def shown_moves(turn: ReviewedTurn) -> dict[Role, Move | None]:
    """Return the move that was played, if it is known, and those that were better in some way."""
    moves: dict[Role, Move | None] = {"played": turn.move}
    if verdict := turn.verdict:
        if verdict.best.move != turn.move:
            moves["best"] = verdict.best.move
        if verdict.best_score > max(verdict.best.move.score, turn.score or 0):
            moves["top"] = verdict.top
    return moves


def move_label(turn: ReviewedTurn, move: Move | None) -> Message:
    """Describe one of the turn's moves, so that the text can stand alone."""
    if move and move.start:
        return describe(turn.position, move)
    return Message("turn_without_play", what=_unplayed(turn, move))


def _unplayed(turn: ReviewedTurn, move: Move | None) -> Message:
    return describe(turn.position, move) if move else Message(f"turn_kind_{turn.kind}")


def lesson(turn: ReviewedTurn) -> Iterator[Message]:
    """Say what there is to learn from one of my turns."""
    position, verdict, played = turn.position, turn.verdict, turn.move
    if turn.mistake_kind:
        yield Message("kind_of_mistake", kind=mistake_name(turn.mistake_kind))
    if played:
        yield with_kept(f"you_did_{played.kind}", position, played)
    else:
        yield Message("you_did_unknown", kind=Message(f"turn_kind_{turn.kind}"))
    if verdict and not verdict.found_best:
        yield with_kept(f"best_was_{verdict.best.move.kind}", position, verdict.best.move)
        yield from (*reasons(turn), *turn_warnings(turn))
        if top := shown_moves(turn).get("top"):
            yield Message("highest_was", move=describe(position, top))
    else:
        yield from reasons(turn)


def lesser_mistakes(game: GameReport) -> Iterator[Message]:
    """Yield a line for each mistake that is not among the costliest."""
    for at in sorted(set(game.mistakes) - set(game.costliest)):
        turn = game.turns[at]
        title, kind = turn_title(at + 1, turn), mistake_name(turn.mistake_kind or "unclear")
        yield Message("lesser_mistake", title=title, kind=kind, why=next(reasons(turn)))


def with_kept(code: str, position: Position, move: Move) -> Message:
    kept = spell(position.leave_of(move))
    keeping = kept and Message("turn_keeping", tiles=kept)
    return Message(code, move=describe(position, move), tiles=spell(move.tiles), keeping=keeping)


def turn_warnings(turn: ReviewedTurn) -> Iterator[Message]:
    if turn.verdict and not turn.verdict.found_best and turn.verdict.best.unsure:
        yield Message("may_reject", words=turn.verdict.best.unsure)


def doubt_lines(game: GameReport) -> Iterator[Message]:
    doubts = [(shot.name, doubt.message) for shot in game.shots for doubt in shot.reading.doubts]
    if doubts:
        yield Message("review_doubts")
    for file, doubt in doubts[:_MOST_DOUBTS]:
        yield Message("review_doubt", file=one_line(file), doubt=doubt)
    if more := len(doubts[_MOST_DOUBTS:]):
        yield Message("review_more_doubts", count=more)


def study_lines(study: Study) -> Iterator[Message]:
    words = [f"{word}*" if word in study.unknown_words else word for word in study.words]
    code = "study_unlisted" if study.unknown_words else "study_words" if words else "study_no_words"
    yield Message(code, count=len(words), words=words)
    if study.dangers:
        yield Message("study_dangers")
    for square, bonus, share in study.dangers:
        name = Message(f"bonus_{bonus}")
        yield Message("study_danger", at=square_name(square), bonus=name, share=share)


def left_out(analysis: Analysis) -> Iterator[str]:
    for file, twin in analysis.duplicates:
        yield one_line(Message("review_duplicate", file=file, twin=twin))
    for file, error in analysis.errors:
        yield one_line(Message("review_unread", file=file, why=error))
