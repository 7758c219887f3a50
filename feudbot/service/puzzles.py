"""The daily puzzles. The browser keeps each player's progress, and sends it with every request."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any, TypedDict, TypeVar

from msgspec import Meta

from feudbot.errors import IllegalMoveError
from feudbot.messages import Message
from feudbot.play.puzzles import days, free_grid, three_plays, top_five
from feudbot.play.puzzles.archive import is_unjudged
from feudbot.play.puzzles.best_line import best_line_steps, computer_game, top_move
from feudbot.play.puzzles.grid_bot import bot_grid_steps
from feudbot.play.puzzles.levels import DEFAULT_LEVEL
from feudbot.play.puzzles.three_plays import PLAYS, ThreePlays
from feudbot.render.json import puzzles as as_json
from feudbot.render.json.advice import Json, MoveJson, move_json
from feudbot.render.sentences import puzzles as says
from feudbot.rules import RACK_SIZE, Move, Placement, TileSet, spell
from feudbot.service import settings
from feudbot.service.request import Request
from feudbot.steps import Steps, mapped
from feudbot.words import Lexicon

Answer = TypeVar("Answer")
_Turn = Annotated[tuple[Placement, ...], Meta(max_length=RACK_SIZE)]


class WhichDay(Request):
    date: Annotated[str | None, Meta(description="YYYY-MM-DD. Left out, it is today.")] = None
    language: Annotated[
        str | None, Meta(description="Left out, the one last used, or English.")
    ] = None

    def code(self) -> str:
        return TileSet.of(self.language or settings.last_language() or "en").language

    def grid_deal(self) -> free_grid.GridDeal:
        return free_grid.deal(days.parse_day(self.date), self.code())


class Visit(WhichDay):
    remember: Annotated[
        bool, Meta(description="Whether a given language becomes the one last used.")
    ] = True


class WhichLevel(WhichDay):
    level: str = DEFAULT_LEVEL

    def deal(self) -> three_plays.ThreePlaysDeal:
        return three_plays.deal(days.parse_day(self.date), self.code(), self.level)


class GameSoFar(WhichLevel):
    turns: Annotated[
        tuple[_Turn, ...], Meta(max_length=PLAYS, description="Those so far. [] is a pass.")
    ] = ()
    computer_turns: (
        Annotated[
            tuple[_Turn, ...],
            Meta(
                min_length=PLAYS,
                max_length=PLAYS,
                description="From an earlier answer, to keep its par.",
            ),
        ]
        | None
    ) = None
    hints: Annotated[
        int, Meta(ge=0, description="How many were taken. A game with any is not unaided.")
    ] = 0

    def game(self) -> ThreePlays:
        return ThreePlays.resume(self.deal(), self.turns)

    def computer(self) -> ThreePlays:
        deal, turns = self.deal(), self.computer_turns
        if turns is None:
            return computer_game(deal, Lexicon.load(deal.language))
        return ThreePlays.resume(deal, turns)


class NextPlay(GameSoFar):
    placements: _Turn

    def judged(self, game: ThreePlays) -> Move:
        return game.judge(self.placements, Lexicon.load(game.deal.language))


class Arranged(WhichDay):
    grid: Annotated[
        tuple[tuple[int, int, str, int], ...], Meta(description="Row, column, letter and value.")
    ]

    def laid(self) -> tuple[free_grid.GridDeal, free_grid.Grid]:
        deal = self.grid_deal()
        return deal, free_grid.read_grid(deal, self.grid)


class HandedIn(Arranged):
    name: str
    repeatable: Annotated[
        bool, Meta(description="The same grid under the same name is `ranked` again.")
    ] = False


class DayJson(TypedDict):
    date: str
    language: str
    today: str
    seconds_left: int


class ThreePlaysJson(as_json.ThreePlaysDealJson, as_json.LineJson):
    rack: str
    turns: list[list[Placement]]
    computer: as_json.LineJson
    computer_turns: list[list[Placement]] | None  # None where today's par must not be kept
    plays_left: int
    beats_par: bool
    hints: int
    verdict: str | None


class PreviewJson(TypedDict):
    move: MoveJson | None
    reason: str | None
    sentence: str


class FaultsJson(TypedDict):
    faults: list[as_json.FaultJson]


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


def today(asked: Visit) -> DayJson:
    """The day and language to play, and the time to midnight."""
    day, language, now = days.parse_day(asked.date), asked.code(), days.today()
    if asked.language:
        Lexicon.load(language)  # a phone may not have it yet
        if asked.remember:
            settings.remember_language(language)
    left = days.seconds_left()
    return {"date": str(day), "language": language, "today": str(now), "seconds_left": left}


def three_plays_game(asked: GameSoFar) -> ThreePlaysJson:
    """The deal, and the game after these turns."""
    game, computer = asked.game(), asked.computer()
    answer = _game_json(game, computer, asked.hints)
    if asked.computer_turns is None and is_unjudged(game, computer):
        return answer | {"computer_turns": None, "verdict": Message("par_unknown")}
    return answer


def three_plays_preview(asked: NextPlay) -> PreviewJson:
    """The `move` that these tiles would make, or the `reason` why they make none."""
    game = asked.game()
    try:
        move = asked.judged(game)
    except IllegalMoveError as error:
        return {"move": None, "reason": error.message, "sentence": error.message}
    sentence = Message("attempt_scores", words=move.words, points=move.score)
    return {"move": move_json(move), "reason": None, "sentence": sentence}


def three_plays_play(asked: NextPlay) -> ThreePlaysJson:
    """The game after one more turn."""
    game = asked.game()
    return _game_json(game.after(asked.judged(game)), asked.computer(), asked.hints)


def three_plays_hint(asked: GameSoFar) -> MoveJson:
    """The top-scoring move."""
    game = asked.game()
    game.check_open()
    return move_json(top_move(game, Lexicon.load(game.deal.language)))


def three_plays_answers(asked: WhichLevel) -> Steps[as_json.AnswersJson]:
    """The computer's game, and the best one."""
    deal = asked.deal()
    computer = computer_game(deal, Lexicon.load(deal.language))
    return mapped(_solved(best_line_steps, deal), lambda best: as_json.answers_json(computer, best))


def free_grid_deal(asked: WhichDay) -> as_json.GridDealJson:
    """The day's tiles."""
    return as_json.free_grid_json(asked.grid_deal())


def free_grid_score(asked: Arranged) -> as_json.ScoredGridJson:
    """The running score, with the words unchecked."""
    return as_json.scored_grid_json(*asked.laid())


def free_grid_check(asked: Arranged) -> FaultsJson:
    """What keeps the grid from being handed in."""
    deal, grid = asked.laid()
    found = free_grid.faults(deal, grid, Lexicon.load(deal.language))
    return {"faults": [as_json.fault_json(fault) for fault in found]}


def free_grid_hand_in(asked: HandedIn) -> PlacingJson:
    """Judge and score a grid, and enter it in today's top five."""
    deal, grid = asked.laid()
    words = Lexicon.load(deal.language)
    placing = top_five.hand_in(deal, grid, asked.name, words, repeatable=asked.repeatable)
    scored, sentence = as_json.scored_grid_json(deal, grid), says.outcome(placing)
    return {**scored, "outcome": placing.outcome, "rank": placing.rank, "sentence": sentence}


def free_grid_standings(asked: WhichDay) -> StandingsJson:
    """The day's top five, and the winning grids of the seven days before today."""
    standings = top_five.standings(asked.grid_deal())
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


def _game_json(game: ThreePlays, computers: ThreePlays, hints: int) -> ThreePlaysJson:
    computer = computers.score
    par = game.deal.par(computer)
    return {
        **as_json.three_plays_json(game.deal, computer),
        **as_json.line_json(game),
        "rack": spell(game.position.rack),
        "turns": game.turns,
        "computer": as_json.line_json(computers),
        "computer_turns": computers.turns,
        "plays_left": game.plays_left,
        "beats_par": game.score > par,
        "hints": hints,
        "verdict": None if game.plays_left else says.verdict(game.score, par, computer, hints),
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
