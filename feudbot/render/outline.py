"""What an analysis shows, and in which order, for the terminal and the HTML report to draw."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from feudbot.coach.progress import totals_of
from feudbot.games.record import Gap
from feudbot.messages import say, translate
from feudbot.render.sentences import analysis as says
from feudbot.render.sentences.progress import total_lines
from feudbot.review.game_report import Analysis, GameReport, ReviewedTurn, Study
from feudbot.rules import Move, Position, spell

Tone = Literal["heading", "faint", "alarm", "summary", "remark"]
Emphasis = Literal["opponent", "mine", "found", "costly"]


class GameTitle(NamedTuple):
    number: int
    text: str


class Passage(NamedTuple):
    tone: Tone
    lines: Iterable[str]


class TurnTable(NamedTuple):
    rows: list[tuple[says.TurnRow, Emphasis] | str]  # a gap is a sentence


class Diagram(NamedTuple):
    caption: str
    position: Position
    move: Move | None


class TurnLesson(NamedTuple):
    title: str
    lines: list[str]
    diagrams: list[Diagram]  # the best move's is the last


class FoldedLessons(NamedTuple):
    title: str
    lessons: list[TurnLesson]


class ScoreCard(NamedTuple):
    game: GameReport


class Course(NamedTuple):
    game: GameReport


class LonePosition(NamedTuple):
    game: GameReport
    study: Study


Block = (
    GameTitle
    | Passage
    | TurnTable
    | Diagram
    | TurnLesson
    | FoldedLessons
    | ScoreCard
    | Course
    | LonePosition
)


def blocks(analysis: Analysis, in_full: bool) -> Iterator[Block]:
    """Yield the blocks in order. A terminal gets fewer, and last what must not scroll away."""
    left_out = [Passage("remark", lines)] if (lines := list(says.left_out(analysis))) else []
    if in_full:
        yield from left_out
    for number, game in enumerate(analysis.games, 1):
        yield GameTitle(number, says.title(number, game, len(analysis.games)))
        if in_full or not (game.study and game.study.report):  # whose doubts are with the advice
            yield Passage("alarm", says.doubt_lines(game))
        if game.study:
            yield LonePosition(game, game.study)
            yield Passage("summary", filter(None, [game.result]))
        else:
            yield from _game(game, analysis.strategy, in_full)
    if totals := totals_of(analysis.games):
        yield GameTitle(len(analysis.games) + 1, say("totals_title"))
        yield Passage("summary", total_lines(totals))
    if not in_full:
        yield from left_out


def _game(game: GameReport, strategy: str, in_full: bool) -> Iterator[Block]:
    if in_full:
        yield from (ScoreCard(game), Course(game))
        yield Passage("heading", [say("report_turns")])
    yield Passage("faint", [says.order(game)] if game.shots else [])
    yield TurnTable(list(_rows(game)))
    yield Passage("faint", filter(None, [" ".join(map(translate, says.key(game, strategy)))]))
    yield Passage("alarm", game.notes)
    if in_full and game.costliest:
        yield Passage("heading", [say("report_costliest")])
    yield from (_lesson(game, at, in_full) for at in game.costliest)
    if not in_full:
        if lines := list(says.lesser_mistakes(game)):
            yield Passage("remark", lines)
        yield Course(game)
        yield Passage("summary", says.summary(game))
        return
    if others := [at for at, t in enumerate(game.turns) if t.verdict and at not in game.costliest]:
        lessons = [_lesson(game, at, in_full) for at in others]
        yield FoldedLessons(say("report_other_turns", count=len(others)), lessons)
    yield Passage("heading", [say("report_last_board")])
    yield Diagram(say("report_last_move"), game.position, None)


def _rows(game: GameReport) -> Iterator[tuple[says.TurnRow, Emphasis] | str]:
    def incidents(done: int) -> list[tuple[says.TurnRow, Emphasis]]:
        due = (incident for incident in game.incidents if incident.after_turn == done)
        return [(says.incident_row(i), "mine" if i.player == "me" else "opponent") for i in due]

    yield from incidents(0)
    for event in game.timeline():
        yield _row(game, event)
        if not isinstance(event, Gap):
            yield from incidents(event[0])
    if leftovers := says.leftovers_row(game):
        yield leftovers, "opponent"


def _row(
    game: GameReport, event: tuple[int, ReviewedTurn] | Gap
) -> tuple[says.TurnRow, Emphasis] | str:
    if isinstance(event, Gap):
        return says.gap_line(event, game)
    (number, turn), row = event, says.row(*event)
    if turn.verdict and turn.verdict.found_best:
        return row, "found"
    if number - 1 in game.mistakes:
        return row, "costly"
    return row, "mine" if turn.player == "me" else "opponent"


def _lesson(game: GameReport, at: int, in_full: bool) -> TurnLesson:
    turn = game.turns[at]
    moves, rack = says.shown_moves(turn), spell(turn.position.rack)
    played = say("shown_with_rack", rack=rack) if in_full else say("shown_played")
    drawn = (played, moves["played"]), (say("shown_best"), moves.get("best"))
    diagrams = [Diagram(caption, turn.position, move) for caption, move in drawn if move]
    return TurnLesson(says.turn_title(at + 1, turn), list(says.lesson(turn)), diagrams)
