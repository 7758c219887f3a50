"""A two-player game, turn by turn."""

import random
from collections import Counter
from dataclasses import dataclass, replace

from feudbot.errors import IllegalMoveError
from feudbot.messages import Message
from feudbot.rules.board import EMPTY, Board, Rules, Square
from feudbot.rules.move import Move
from feudbot.rules.position import Position, rack_tile
from feudbot.rules.tiles import BLANK, MOST_BLANKS, RACK_SIZE


@dataclass(frozen=True)
class Game:
    """A game holds everything, hidden tiles too. A player gets to see only `position`."""

    rules: Rules
    board: Board
    bag: tuple[str, ...]  # drawn from the front
    racks: tuple[tuple[str, ...], ...]
    scores: tuple[int, ...] = (0, 0)  # without the leftovers: see `final_scores`
    player: int = 0  # to move
    passes: int = 0
    last_move: tuple[Square, ...] = ()

    @staticmethod
    def deal(rules: Rules, luck: random.Random) -> "Game":
        """Return a new game with a shuffled bag."""
        bag = sorted(rules.tiles.bag().elements())
        luck.shuffle(bag)
        racks = tuple(bag[:RACK_SIZE]), tuple(bag[RACK_SIZE : 2 * RACK_SIZE])
        return Game(rules, rules.empty_board(), tuple(bag[2 * RACK_SIZE :]), racks)

    @property
    def position(self) -> Position:
        me = self.player
        scores = self.scores[me], self.scores[1 - me]
        return Position(self.rules, self.board, self.racks[me], scores, self.last_move, self.passes)

    @property
    def over(self) -> bool:
        return self.passes >= self.rules.pass_limit or not all(self.racks)

    @property
    def final_scores(self) -> tuple[int, int]:
        """Each player loses their leftovers, and one who went out may gain the other's."""
        left = [self.rules.tiles.total(rack) for rack in self.racks]
        gains = left if self.rules.leftovers == "transferred" else [0, 0]
        first, second = (
            self.scores[me] + (-left[me] if self.racks[me] else gains[1 - me]) for me in (0, 1)
        )
        return first, second

    def after(self, move: Move, luck: random.Random) -> "Game":
        """Return the game after a move that has been judged. `luck` puts swapped tiles back."""
        position, drawn = self.position, len(move.tiles)
        position.check_rack_holds(move.tiles)
        bag = list(self.bag[drawn:])
        if move.kind == "swap":
            if len(self.bag) < RACK_SIZE:
                raise IllegalMoveError(Message("too_few_to_swap", least=RACK_SIZE))
            for tile in move.tiles:
                bag.insert(luck.randrange(len(bag) + 1), tile)
        racks, scores = list(self.racks), list(self.scores)
        racks[self.player] = position.rack_without(move.tiles) + self.bag[:drawn]
        scores[self.player] += move.score
        game = replace(
            self,
            board=position.board_with(move.placements),
            bag=tuple(bag),
            racks=tuple(racks),
            scores=tuple(scores),
            player=1 - self.player,
            passes=0 if move.kind == "play" else min(self.passes + 1, self.rules.pass_limit),
            last_move=tuple(p[:2] for p in move.placements) or self.last_move,
        )
        covers = any(self.board[row][column] != EMPTY for row, column, _ in move.placements)
        return recounted(game) if covers else game


def recounted(game: Game) -> Game:
    """Return the game with a tile set of just the tiles in play, as stacking hides some."""
    count = Counter(game.bag + game.racks[0] + game.racks[1])
    count.update(rack_tile(tile) for _, _, tile in game.position.placed)
    counts = tuple(count[letter] for letter in game.rules.tiles.letters)
    blanks = min(count[BLANK], MOST_BLANKS)  # a given position may show more
    tiles = replace(game.rules.tiles, counts=counts, blanks=blanks)
    return replace(game, rules=replace(game.rules, tiles=tiles))
