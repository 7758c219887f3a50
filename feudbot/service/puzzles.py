"""The daily puzzles. With an `owner`, the progress is kept. Without one, nothing is filed."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any, TypedDict, TypeVar

from msgspec import Meta

from feudbot import paths
from feudbot.errors import IllegalMoveError
from feudbot.messages import Message
from feudbot.play.puzzles import days, free_grid, three_plays
from feudbot.play.puzzles.best_line import best_line_steps, computer_game, top_move
from feudbot.play.puzzles.free_grid import GridRows
from feudbot.play.puzzles.grid_bot import bot_grid_steps
from feudbot.play.puzzles.levels import DEFAULT_LEVEL
from feudbot.play.puzzles.progress import FreeGridProgress, ThreePlaysProgress, Turns, id_of
from feudbot.play.puzzles.three_plays import PLAYS
from feudbot.render.json import puzzles as as_json
from feudbot.render.json.advice import Json, MoveJson, move_json
from feudbot.render.sentences import puzzles as says
from feudbot.rules import RACK_SIZE, Move, Placement, TileSet, spell
from feudbot.service import puzzle_progress, settings
from feudbot.service.owners import OwnerId
from feudbot.service.request import Request
from feudbot.steps import Steps, mapped
from feudbot.words import Lexicon

Answer = TypeVar("Answer")
_Turn = Annotated[tuple[Placement, ...], Meta(max_length=RACK_SIZE)]


class WhichDay(Request):
    """Without a `date` (YYYY-MM-DD) it is today, and without a `language` the one last used."""

    date: str | None = None
    language: str | None = None

    def code(self) -> str:
        return TileSet.of(self.language or settings.last_language() or "en").language

    def grid_deal(self) -> free_grid.GridDeal:
        return free_grid.deal(days.parse_day(self.date), self.code())


class WhichLevel(WhichDay):
    level: str = DEFAULT_LEVEL

    def deal(self) -> three_plays.ThreePlaysDeal:
        return three_plays.deal(days.parse_day(self.date), self.code(), self.level)


class GameSoFar(WhichLevel):
    """The `turns`, `computer_turns` and `hints` of an earlier answer. An empty turn is a pass."""

    owner: OwnerId | None = None
    turns: Annotated[tuple[_Turn, ...], Meta(max_length=PLAYS)] = ()
    computer_turns: Annotated[tuple[_Turn, ...], Meta(min_length=PLAYS)] | None = None
    hints: Annotated[int, Meta(ge=0, le=1000)] = 0

    def progress(self) -> ThreePlaysProgress:
        id, computer = id_of(self.deal()), self.computer_turns
        progress = ThreePlaysProgress(id=id, turns=self.turns, computer=computer, hints=self.hints)
        progress.check()
        return progress


class NextPlay(GameSoFar):
    placements: _Turn

    def judged(self, progress: ThreePlaysProgress) -> Move:
        return progress.game.judge(self.placements, Lexicon.load(progress.deal.language))


class OwnDay(WhichDay):
    owner: OwnerId | None = None


class Arranged(OwnDay):
    grid: Annotated[GridRows, Meta(description="Each tile's row, column, letter and value.")]

    def laid(self) -> tuple[free_grid.GridDeal, free_grid.Grid]:
        deal = self.grid_deal()
        return deal, free_grid.read_grid(deal, self.grid)


class HandedIn(Arranged):
    name: str


class DayJson(TypedDict):
    date: str
    language: str
    today: str
    seconds_left: int


class ThreePlaysJson(as_json.ThreePlaysDealJson, as_json.LineJson):
    rack: str
    turns: Turns
    computer: as_json.LineJson
    computer_turns: Turns | None  # None where today's par must not be kept
    plays_left: int
    beats_par: bool
    hints: int
    verdict: str | None
    problem: str | None


class PreviewJson(TypedDict):
    move: MoveJson | None
    reason: str | None
    sentence: str


class OwnGridJson(as_json.GridDealJson):
    grid: GridRows
    best: as_json.ScoredGridJson | None
    problem: str | None


class FaultsJson(TypedDict):
    faults: list[as_json.FaultJson]
    best: as_json.ScoredGridJson | None


class PlacingJson(as_json.ScoredGridJson):
    outcome: str
    rank: int | None
    sentence: str


class WinnerJson(as_json.ScoredGridJson):
    date: str
    name: str


class StandingsJson(TypedDict):
    top: list[Json]
    winners: list[WinnerJson]
    problems: list[str]


def today(asked: WhichDay) -> DayJson:
    """The day and language to play, and the time to midnight."""
    day, language, now = days.parse_day(asked.date), asked.code(), days.today()
    if asked.language:
        Lexicon.load(language)  # a phone may not have it yet
        if paths.IN_BROWSER:  # there it decides which list is loaded first
            settings.remember_language(language)
    left = days.seconds_left()
    return {"date": str(day), "language": language, "today": str(now), "seconds_left": left}


def three_plays_game(asked: GameSoFar) -> ThreePlaysJson:
    """The deal, and the game as far as it has come. `problem` names damaged progress."""
    return _game_json(asked.owner, *puzzle_progress.opened(asked.owner, asked.progress()))


def three_plays_preview(asked: NextPlay) -> PreviewJson:
    """The `move` that these tiles would make, or the `reason` why they make none."""
    progress = asked.progress()
    try:
        move = asked.judged(progress)
    except IllegalMoveError as error:
        return {"move": None, "reason": error.message, "sentence": error.message}
    sentence = Message("attempt_scores", words=move.words, points=move.score)
    return {"move": move_json(move), "reason": None, "sentence": sentence}


def three_plays_play(asked: NextPlay) -> ThreePlaysJson:
    """The game after one more turn. If the owner has taken that turn already, as it stands."""
    progress = asked.progress()
    move, lexicon = asked.judged(progress), Lexicon.load(progress.deal.language)
    computer = progress.par_game or computer_game(progress.deal, lexicon)
    return _game_json(asked.owner, puzzle_progress.play(asked.owner, progress, move, computer))


def three_plays_hint(asked: GameSoFar) -> MoveJson:
    """The top-scoring move. The owner has then taken one more than `hints`."""
    progress = asked.progress()
    progress.game.check_open()
    move = top_move(progress.game, Lexicon.load(progress.deal.language))
    puzzle_progress.count_hint(asked.owner, progress)
    return move_json(move)


def three_plays_answers(asked: WhichLevel) -> Steps[as_json.AnswersJson]:
    """The computer's game, and the best one."""
    deal = asked.deal()
    computer = computer_game(deal, Lexicon.load(deal.language))
    return mapped(_solved(best_line_steps, deal), lambda best: as_json.answers_json(computer, best))


def free_grid_deal(asked: OwnDay) -> OwnGridJson:
    """The day's tiles, with the owner's `grid` and their `best` clean one."""
    deal = asked.grid_deal()
    own, problem = puzzle_progress.opened(asked.owner, FreeGridProgress(id=id_of(deal), grid=()))
    dealt = as_json.free_grid_json(deal)
    return {**dealt, "grid": own.grid, "best": _best_json(own), "problem": problem}


def free_grid_keep(asked: Arranged) -> as_json.ScoredGridJson:
    """The same as `score`, and this becomes the owner's grid."""
    if asked.owner:
        puzzle_progress.keep_grid(asked.owner, *asked.laid())
    return free_grid_score(asked)


def free_grid_score(asked: Arranged) -> as_json.ScoredGridJson:
    """The running score, with the words unchecked."""
    return as_json.scored_grid_json(*asked.laid())


def free_grid_check(asked: Arranged) -> FaultsJson:
    """What keeps the grid from being handed in. If nothing does, the owner's `best` so far."""
    deal, grid = asked.laid()
    if found := free_grid.faults(deal, grid, Lexicon.load(deal.language)):
        return {"faults": [as_json.fault_json(fault) for fault in found], "best": None}
    return {"faults": [], "best": _best_json(puzzle_progress.keep_if_best(asked.owner, deal, grid))}


def free_grid_hand_in(asked: HandedIn) -> PlacingJson:
    """Judge and score a grid, and enter it in today's top five. Sent twice, it counts once."""
    deal, grid = asked.laid()
    placing = puzzle_progress.hand_in(deal, grid, asked.name, Lexicon.load(deal.language))
    scored, sentence = as_json.scored_grid_json(deal, grid), says.outcome(placing)
    return {**scored, "outcome": placing.outcome, "rank": placing.rank, "sentence": sentence}


def free_grid_standings(asked: WhichDay) -> StandingsJson:
    """The day's top five, and the winning grids of the seven days before today."""
    standings = puzzle_progress.standings(asked.grid_deal())
    winners: list[WinnerJson] = [
        {"date": str(deal.day), "name": entry.name, **as_json.scored_grid_json(deal, entry.grid)}
        for deal, entry in standings.winners
    ]
    top = [{"name": entry.name, "score": entry.score} for entry in standings.top]
    return {"top": top, "winners": winners, "problems": standings.problems}


def free_grid_bot(asked: WhichDay) -> Steps[as_json.ScoredGridJson]:
    """The bot's grid."""
    deal = asked.grid_deal()
    return mapped(_solved(bot_grid_steps, deal), lambda grid: as_json.scored_grid_json(deal, grid))


def _best_json(own: FreeGridProgress) -> as_json.ScoredGridJson | None:
    best = free_grid.read_grid(own.deal, own.best)
    return as_json.scored_grid_json(own.deal, best) if best else None


def _game_json(
    owner: str | None, progress: ThreePlaysProgress, problem: str | None = None
) -> ThreePlaysJson:
    progress, computer = puzzle_progress.with_par(
        owner, progress, Lexicon.load(progress.deal.language)
    )
    game = progress.game
    return {
        **as_json.three_plays_json(game.deal, computer.score),
        **as_json.line_json(game),
        "rack": spell(game.position.rack),
        "turns": game.turns,
        "computer": as_json.line_json(computer),
        "computer_turns": progress.computer,
        "plays_left": game.plays_left,
        "beats_par": game.score > game.deal.par(computer.score),
        "hints": progress.hints,
        "verdict": None if game.plays_left else says.verdict(progress),
        "problem": problem,
    }


def _solved(solve: Callable[[Any, Lexicon], Steps[Answer]], deal: Any) -> Steps[Answer]:
    """Worked out once for each deal and word list."""
    lexicon = Lexicon.load(deal.language)
    known = _answers_for(deal, lexicon.fingerprint, lexicon.allowed, lexicon.banned)
    if not known:
        known.append((yield from solve(deal, lexicon)))
    answer: Answer = known[0]
    return answer


@lru_cache(maxsize=64)
def _answers_for(*_deal_and_words: object) -> list[Any]:
    return []
