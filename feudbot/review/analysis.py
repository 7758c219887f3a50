"""Games, turn by turn: what was played, what was best, and what the difference cost."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from threading import Event

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.review.consult import Thinking, WordChoice
from feudbot.review.game_report import Analysis, GameReport, Player, ReviewedTurn, Scores, Shot
from feudbot.review.reading import as_reading
from feudbot.review.reconstruction import retrace, scores_after
from feudbot.review.sorting import into_games, without_duplicates
from feudbot.rules import Move, Position
from feudbot.rules.reading import Reading
from feudbot.words import Lexicon

MOST_SHOTS = 1_000
BRIEF = Thinking(effort=0.25)  # for each of my turns, of which a game has about fifteen

Progress = Callable[[int, int], None]  # is told the steps done, and the steps in all


def analyze(
    named: Iterable[tuple[str, Reading | Position]],
    words: WordChoice | None = None,
    thinking: Thinking = BRIEF,
    *,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> Analysis:
    """The games in these screenshots or positions, which may come in any order.

    Once `stop` is set, the turns that remain get no verdict.
    """
    shots = [Shot(name, as_reading(seen)) for name, seen in named]
    check_count(len(shots))
    words = words or WordChoice()
    lexicon = cache(lambda language: words.whole_list(language).changed(ban=words.left_out))
    shots, duplicates = without_duplicates(shots)
    games = [retrace(g, lexicon(g[0].position.language)) for g in into_games(shots, lexicon)]
    judge = _Judge(games, thinking, progress, stop)
    judged = (judge.game(game, lexicon(game.position.language), words) for game in games)
    return Analysis(thinking.strategy, tuple(judged), tuple(duplicates))


def analyze_turns(
    turns: Sequence[tuple[Player, Position, Move]],
    lexicon: Lexicon,
    thinking: Thinking = BRIEF,
    *,
    final_scores: Scores | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> Analysis:
    """One game whose every turn is known, each with the position as its player saw it.

    `final_scores` are mine and theirs with the leftovers counted, if the game is over.
    """
    if not turns:
        raise FeudbotError(Message("nothing_to_analyse"))
    known = tuple(_known_turn(*turn) for turn in turns)
    last, move = known[-1].position, turns[-1][2]
    squares = tuple(placement[:2] for placement in move.placements) or last.last_move
    scores = final_scores or known[-1].scores
    game = GameReport(
        Position(last.rules, last.board_with(move.placements), (), scores, squares), known
    )
    judged = _Judge([game], thinking, progress, stop).game(game, lexicon, WordChoice())
    return Analysis(thinking.strategy, (judged,))


def check_count(count: int) -> None:
    if count > MOST_SHOTS:
        raise FeudbotError(Message("too_many_to_analyse", count=count, most=MOST_SHOTS))


def _known_turn(player: Player, position: Position, move: Move) -> ReviewedTurn:
    if player == "opponent":
        scores = position.scores and (position.scores[1], position.scores[0])
        position = replace(position, rack=(), scores=scores)
    return ReviewedTurn(
        player, move.kind, position, move, scores_after(position.scores, player, move.score)
    )


class _Judge:
    """The slow part, which someone may be watching or may call off."""

    def __init__(
        self,
        games: Sequence[GameReport],
        thinking: Thinking,
        progress: Progress | None,
        stop: Event | None,
    ) -> None:
        self.thinking, self.progress, self.stop = thinking, progress, stop or Event()
        racks = sum(bool(turn.position.rack) for game in games for turn in game.turns)
        self.done, self.steps = 0, racks + sum(len(game.shots) == 1 for game in games)

    def game(self, game: GameReport, lexicon: Lexicon, words: WordChoice) -> GameReport:
        from feudbot.review.assessment import study  # the engine is slow to load

        game = replace(game, turns=tuple(self._turn(turn, lexicon) for turn in game.turns))
        if len(game.shots) == 1 and self._goes_on():
            game = replace(game, study=study(game.shots[0].reading, lexicon, words, self.thinking))
        return game

    def _turn(self, turn: ReviewedTurn, lexicon: Lexicon) -> ReviewedTurn:
        from feudbot.review.assessment import verdict

        made = turn.move.words if turn.move else ()
        turn = replace(turn, unknown_words=tuple(word for word in made if word not in lexicon))
        if turn.position.rack and self._goes_on():
            return replace(turn, verdict=verdict(turn, lexicon, self.thinking, self.stop))
        return turn

    def _goes_on(self) -> bool:
        if self.progress:
            self.progress(self.done, self.steps)
        self.done += 1
        return not self.stop.is_set()
