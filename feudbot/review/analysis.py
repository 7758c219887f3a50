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
from feudbot.review.mistake_kinds import kind_of_mistake
from feudbot.review.reading import as_reading
from feudbot.review.reviewer import Reviewer
from feudbot.rules import Move, Position
from feudbot.rules.reading import Reading
from feudbot.steps import Steps, finish, unshown
from feudbot.strategy.thinking import Thinking
from feudbot.words import Lexicon

MOST_SHOTS = 1_000
BRIEF = Thinking(effort=0.25)  # the first look at each of my turns, about fifteen a game

Progress = Callable[[int, int], None]  # is told the steps done, and the steps in all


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
    return (yield from judging_steps(found, lexicon, words, Reviewer(thinking), progress))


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
    return finish(turn_analysis_steps(turns, lexicon, Reviewer(thinking), final_scores))


def turn_analysis_steps(
    turns: Sequence[tuple[Player, Position, Move]],
    lexicon: Lexicon,
    reviewer: Reviewer,
    final_scores: Scores | None = None,
) -> Steps[Analysis]:
    if not turns:
        raise FeudbotError(Message("nothing_to_analyse"))
    known = tuple(known_turn(*turn) for turn in turns)
    last, move = known[-1].position, turns[-1][2]
    squares = tuple(placement[:2] for placement in move.placements) or last.last_move
    scores = final_scores or known[-1].scores
    latest = Position(last.rules, last.board_with(move.placements), (), scores, squares)
    game = GameReport(latest, known, is_over=final_scores is not None)
    found = Analysis(reviewer.thinking.strategy, (game,))
    return judging_steps(found, lambda _: lexicon, WordChoice(), reviewer)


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


def with_verdict(turn: ReviewedTurn, verdict: Assessment | None, lexicon: Lexicon) -> ReviewedTurn:
    """Return the turn as it is shown. A move that feudbot advised is never a mistake."""
    if verdict and turn.is_advised:
        verdict = replace(verdict, cost=0.0, found_best=True, too_slow=False)
    made = turn.move.words if turn.move else ()
    turn = replace(turn, verdict=verdict, unknown_words=tuple(w for w in made if w not in lexicon))
    if verdict and verdict.played and turn.is_mistake:
        kind = kind_of_mistake(turn.position, verdict.best, verdict.played, lexicon)
        return replace(turn, mistake_kind=kind)
    return turn


def judging_steps(
    analysis: Analysis,
    lexicon_for: Callable[[str], Lexicon],
    words: WordChoice,
    reviewer: Reviewer,
    progress: Progress | None = None,
) -> Steps[Analysis]:
    """Judge each of my turns. This is the slow part, so it yields after every one."""
    games, done = list(analysis.games), count()
    jobs = sum((len(g.shots) == 1) + sum(bool(t.position.rack) for t in g.turns) for g in games)

    def begin_job() -> None:
        if progress:
            progress(next(done), jobs)

    for at, game in enumerate(games):
        lexicon, turns = lexicon_for(game.position.language), list(game.turns)
        for number, turn in enumerate(turns):
            verdict = None
            if turn.position.rack:
                begin_job()
                verdict = yield from unshown(reviewer.verdict(number, turn, lexicon))
            turns[number] = with_verdict(turn, verdict, lexicon)
            games[at] = replace(game, turns=tuple(turns))
            if verdict:
                yield replace(analysis, games=tuple(games))
        games[at] = yield from unshown(_outlook_steps(games[at], lexicon, reviewer))
        if len(game.shots) == 1:
            begin_job()
            steps = reviewer.study(game.shots[0].reading, lexicon, words)
            games[at] = replace(games[at], study=(yield from unshown(steps)))
    return replace(analysis, games=tuple(games))


def _outlook_steps(game: GameReport, lexicon: Lexicon, reviewer: Reviewer) -> Steps[GameReport]:
    """Add my draws' luck and the latest position's value, if the strategy gives chances."""
    if not any(t.verdict and t.verdict.best.win_chance is not None for t in game.turns):
        return game

    def luck(position: Position, at: int) -> float | None:
        kept = _kept_before(game, at)
        return None if kept is None else reviewer.luck(position, kept, lexicon)

    turns, position = [], game.position
    for at, turn in enumerate(game.turns):
        turns.append(replace(turn, luck=luck(turn.position, at)) if turn.verdict else turn)
        yield None
    game = replace(game, turns=tuple(turns))
    is_my_turn = turns[-1].player == "opponent" and all(
        g.after_turn < len(turns) for g in game.gaps
    )
    if game.is_over or not (is_my_turn and position.rack and position.unseen and position.scores):
        return game
    best = yield from unshown(reviewer.outlook(position, lexicon))
    return replace(game, outlook=best, outlook_luck=luck(position, len(turns)))


def _kept_before(game: GameReport, at: int) -> tuple[str, ...] | None:
    """Return what my last move before turn number `at` left on my rack, if that is known."""
    last = next((n for n in reversed(range(at)) if game.turns[n].player == "me"), None)
    since = -1 if last is None else last
    if any(since < gap.after_turn <= at for gap in game.gaps):
        return None
    if last is None:
        return None if game.turns[0].position.placed else ()
    position, move = game.turns[last].position, game.turns[last].move
    return position.rack_without(move.tiles) if move and position.rack else None
