"""Games, turn by turn: what was played, what was best, and what the difference cost."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import count

from feudbot.errors import FeudbotError
from feudbot.games.reconstruction import reconstruction_steps, scores_after
from feudbot.games.record import Player, Scores, Shot
from feudbot.games.sorting import sorting_steps, without_duplicates
from feudbot.messages import Message
from feudbot.review.consult import WordChoice
from feudbot.review.game_report import Analysis, Assessment, GameReport, ReviewedTurn
from feudbot.review.reading import as_reading
from feudbot.rules import Move, Position
from feudbot.rules.reading import Reading
from feudbot.steps import Steps, finish, unshown
from feudbot.strategy.thinking import Thinking
from feudbot.words import Lexicon

MOST_SHOTS = 1_000
BRIEF = Thinking(effort=0.25)  # the first look at each of my turns, about fifteen a game

Progress = Callable[[int, int], None]  # is told the steps done, and the steps in all
Judge = Callable[[int, ReviewedTurn], Steps[Assessment]]  # of the turn with that index


def analyze(
    named: Iterable[tuple[str, Reading | Position]],
    words: WordChoice | None = None,
    thinking: Thinking = BRIEF,
    *,
    progress: Progress | None = None,
) -> Analysis:
    """Analyse the games in these screenshots or positions, which may come in any order.

    `thinking` is for a first look at each turn. One that looks costly gets four times its `effort`.
    """
    shots = [Shot(name, as_reading(seen)) for name, seen in named]
    return finish(analysis_steps(shots, words or WordChoice(), thinking, progress))


def analysis_steps(
    shots: Sequence[Shot],
    words: WordChoice,
    thinking: Thinking,
    progress: Progress | None = None,
) -> Steps[Analysis]:
    """Do the work of `analyze` in steps. Each best so far has the turns that are judged."""
    check_count(len(shots))
    lexicon = cache(words.lexicon)
    shots, duplicates = without_duplicates(shots)
    games = []
    for game in (yield from unshown(sorting_steps(shots, lexicon))):
        record = yield from unshown(reconstruction_steps(game, lexicon(game[0].position.language)))
        games.append(GameReport.unjudged(record))
    found = Analysis(thinking.strategy, tuple(games), tuple(duplicates))
    return (yield from _judged(found, lexicon, words, thinking, progress))


def analyze_turns(
    turns: Sequence[tuple[Player, Position, Move]],
    lexicon: Lexicon,
    thinking: Thinking = BRIEF,
    *,
    final_scores: Scores | None = None,
) -> Analysis:
    """Analyse a game whose every turn is known, each with the position that its player saw.

    `final_scores` are mine and theirs with the leftovers counted, if the game is over.
    """
    return finish(turn_analysis_steps(turns, lexicon, thinking, final_scores))


def turn_analysis_steps(
    turns: Sequence[tuple[Player, Position, Move]],
    lexicon: Lexicon,
    thinking: Thinking,
    final_scores: Scores | None = None,
    judge: Judge | None = None,
) -> Steps[Analysis]:
    if not turns:
        raise FeudbotError(Message("nothing_to_analyse"))
    known = tuple(known_turn(*turn) for turn in turns)
    last, move = known[-1].position, turns[-1][2]
    squares = tuple(placement[:2] for placement in move.placements) or last.last_move
    scores = final_scores or known[-1].scores
    latest = Position(last.rules, last.board_with(move.placements), (), scores, squares)
    game = GameReport(latest, known, is_over=final_scores is not None)
    found = Analysis(thinking.strategy, (game,))
    return _judged(found, lambda _: lexicon, WordChoice(), thinking, judge=judge)


def check_count(files: int) -> None:
    if files > MOST_SHOTS:
        raise FeudbotError(Message("too_many_to_analyse", count=files, most=MOST_SHOTS))


def known_turn(player: Player, position: Position, move: Move) -> ReviewedTurn:
    if player == "opponent":
        scores = position.scores and (position.scores[1], position.scores[0])
        position = replace(position, rack=(), scores=scores)
    return ReviewedTurn(
        player, move.kind, position, move, scores_after(position.scores, player, move.score)
    )


def _judged(
    analysis: Analysis,
    lexicon_for: Callable[[str], Lexicon],
    words: WordChoice,
    thinking: Thinking,
    progress: Progress | None = None,
    judge: Judge | None = None,
) -> Steps[Analysis]:
    """Judge each of my turns. This is the slow part, so it yields after every one."""
    from feudbot.review.assessment import assessment_steps, outlook_steps, study_steps  # slow

    games, done = list(analysis.games), count()
    jobs = sum((len(g.shots) == 1) + sum(bool(t.position.rack) for t in g.turns) for g in games)

    def begin_job() -> None:
        if progress:
            progress(next(done), jobs)

    for at, game in enumerate(games):
        lexicon, turns = lexicon_for(game.position.language), list(game.turns)
        for number, turn in enumerate(turns):
            made = turn.move.words if turn.move else ()
            turn = replace(turn, unknown_words=tuple(word for word in made if word not in lexicon))
            if turn.position.rack:
                begin_job()
                steps = judge(number, turn) if judge else assessment_steps(turn, lexicon, thinking)
                turn = replace(turn, verdict=(yield from unshown(steps)))
            turns[number] = turn
            games[at] = replace(game, turns=tuple(turns))
            if turn.verdict:
                yield replace(analysis, games=tuple(games))
        games[at] = yield from unshown(outlook_steps(games[at], lexicon, thinking))
        if len(game.shots) == 1:
            begin_job()
            study = yield from unshown(study_steps(game.shots[0].reading, lexicon, words, thinking))
            games[at] = replace(games[at], study=study)
    return replace(analysis, games=tuple(games))
