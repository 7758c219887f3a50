"""Three Plays: the day's deal, and a game of it."""

from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

from feudbot.errors import FeudbotError, IllegalMoveError
from feudbot.messages import Message
from feudbot.play.puzzles.dealing import HashRandom, count_vowels, rare_letters, wordfeud_letters
from feudbot.play.puzzles.levels import LEVELS
from feudbot.play.puzzles.openers import OPENERS
from feudbot.rules import RACK_SIZE, Move, Placement, Position, Rules, TileSet, judge

PLAYS = 3
BINGO_BONUS = 20
SHORTEST_WORD = 3
BONUSES = (
    "T..d..T",
    ".D...D.",
    "..t.t..",
    "d..D..d",
    "..t.t..",
    ".D...D.",
    "T..d..T",
)
_ENGLISH_VALUES = {1: "AEILNORSTU", 2: "DGHM", 3: "BCPY", 4: "FKVW", 6: "JX", 8: "QZ"}
_VOWELS_IN_SEVEN = range(2, 5)
_SURELY_SEEN = RACK_SIZE + SHORTEST_WORD  # tiles, by anyone who makes a play


@dataclass(frozen=True)
class ThreePlaysDeal:
    day: date
    language: str
    level: str
    tiles: tuple[str, ...]  # drawn from the front

    def par(self, computer_score: int) -> int:
        """The score to exceed."""
        return computer_score * LEVELS[self.level].par_percent // 100


@dataclass(frozen=True)
class ThreePlays:
    """A game so far."""

    deal: ThreePlaysDeal
    position: Position
    moves: tuple[Move, ...] = ()

    @staticmethod
    def start(deal: ThreePlaysDeal) -> "ThreePlays":
        rules = rules_of(deal.language)
        return ThreePlays(deal, Position(rules, rules.empty_board(), deal.tiles[:RACK_SIZE]))

    @staticmethod
    def resume(deal: ThreePlaysDeal, turns: Iterable[Iterable[Placement]]) -> "ThreePlays":
        """The words were checked when they were played, and stand even if banned since."""
        game = ThreePlays.start(deal)
        for placements in turns:
            game = game.after(game.judge(placements, None))
        return game

    @property
    def score(self) -> int:
        return sum(move.score for move in self.moves)

    @property
    def plays_left(self) -> int:
        return PLAYS - len(self.moves)

    @property
    def turns(self) -> tuple[tuple[Placement, ...], ...]:
        """As `resume` takes them."""
        return tuple(move.placements for move in self.moves)

    def check_open(self) -> None:
        if not self.plays_left:
            raise IllegalMoveError(Message("all_plays_made"))

    def judge(self, placements: Iterable[Placement], words: Container[str] | None) -> Move:
        """The move that these tiles make. No tiles are a pass."""
        self.check_open()
        laid = tuple(placements)
        return judge(self.position, laid, words) if laid else Move.passing()

    def after(self, move: Move) -> "ThreePlays":
        """The game after a move that has been judged."""
        position, drawn = self.position, RACK_SIZE + sum(len(m.tiles) for m in self.moves)
        rack = list(position.rack)
        for tile in move.tiles:
            rack.remove(tile)
        position = replace(
            position,
            board=position.board_with(move.placements),
            rack=(*rack, *self.deal.tiles[drawn : drawn + len(move.tiles)]),
            last_move=tuple(placement[:2] for placement in move.placements),
        )
        return ThreePlays(self.deal, position, (*self.moves, move))


@cache
def rules_of(language: str) -> Rules:
    tiles = TileSet.of(language)
    if tiles.language == "en":
        values = {x: value for value, letters in _ENGLISH_VALUES.items() for x in letters}
        tiles = replace(tiles, points=tuple(values[letter] for letter in tiles.letters))
    return Rules(tiles, BONUSES, BINGO_BONUS, SHORTEST_WORD)


def deal(day: date, language: str, level: str) -> ThreePlaysDeal:
    """Tiles from Wordfeud's bag, dealt again until they are fit to play."""
    if level not in LEVELS:
        raise FeudbotError(Message("not_a_level", level=level, levels=list(LEVELS)))
    language = TileSet.of(language).language
    rng, rare = HashRandom("three-plays", day, language, level), rare_letters(language)
    bag = [letter for letter in wordfeud_letters(language) if letter not in rare]
    while True:
        tiles = rng.draw(bag, PLAYS * RACK_SIZE)
        places = rng.draw(range(_SURELY_SEEN), LEVELS[level].rare_tiles)
        for place, letter in zip(places, rng.draw(rare, len(places)), strict=True):
            tiles[place] = letter
        if _is_balanced(tiles, language) and _has_opening(tiles[:RACK_SIZE], language):
            return ThreePlaysDeal(day, language, level, tuple(tiles))


def _is_balanced(tiles: list[str], language: str) -> bool:
    sevens = (tiles[at : at + RACK_SIZE] for at in range(0, len(tiles), RACK_SIZE))
    return all(count_vowels(seven, language) in _VOWELS_IN_SEVEN for seven in sevens)


def _has_opening(rack: list[str], language: str) -> bool:
    held = Counter(rack)
    return any(Counter(word) <= held for word in OPENERS[language].split())
