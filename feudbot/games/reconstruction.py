"""From a game's screenshots, in order, to its turns. What they do not settle is left as a gap."""

from collections.abc import Container, Generator, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from feudbot.games.move_search import (
    MORE_ROUNDS,
    ONE_ROUND,
    Account,
    MoveSearch,
    Play,
    highlighted,
    holds,
    is_rack_continued,
    laid,
    new_tiles,
)
from feudbot.games.record import GameRecord, Gap, Kind, Player, RecordedTurn, Scores, Shot
from feudbot.messages import Message
from feudbot.rules import RACK_SIZE, STANDARD_BONUSES, Move, Position
from feudbot.steps import Steps


def reconstruction_steps(shots: Sequence[Shot], words: Container[str]) -> Steps[GameRecord]:
    """Work out the turns that lead from each screenshot to the next."""
    game = _Reconstruction(shots[0], words)
    yield from game.open(shots[0].position)
    for before, after in pairwise(shots):
        yield from game.follow(before, after)
    turns = game.turns
    # The last turn is the last move on the board.
    while len(turns) > max((gap.after_turn for gap in game.gaps), default=0):
        if turns[-1].kind == "play":
            break
        turns.pop()
    latest = replace(shots[-1].position, scores=shots[-1].position.scores or game.now.scores)
    return GameRecord(latest, tuple(turns), tuple(game.gaps), tuple(shots), tuple(game.notes))


def scores_after(scores: Scores | None, player: Player, points: int) -> Scores | None:
    mine = points if player == "me" else 0
    return scores and (scores[0] + mine, scores[1] + points - mine)


class _Reconstruction:
    """This builds a game turn by turn. The rack in `now` is empty while mine is not known."""

    def __init__(self, first: Shot, words: Container[str]) -> None:
        self.words = words
        self.turns: list[RecordedTurn] = []
        self.gaps: list[Gap] = []
        self.notes: list[str] = []
        self.moved_last: Player | None = None
        self.file: str | None = None
        self.now = Position(first.position.rules, first.position.rules.empty_board(), (), (0, 0))

    def open(self, first: Position) -> Iterator[None]:
        """Add the moves before the first screenshot, if they are just the opening ones."""
        # On a random layout only the scores can tell that the tiles hide no bonus.
        can_score = first.scores is not None or first.bonuses == STANDARD_BONUSES
        accounts = yield from MoveSearch(self.now, first, self.words, False).accounts(ONE_ROUND[:1])
        if can_score and len(accounts) == 1:
            self._add_plays(accounts[0])
        elif first.placed:
            last = self._last_move(first) if first.bonuses == STANDARD_BONUSES else None
            self._add_gap(first, first.scores, last)

    def follow(self, before: Shot, after: Shot) -> Iterator[None]:
        scores = before.position.scores or self.now.scores
        passes = max(before.position.passes, self.now.passes)
        self.now, self.file = replace(before.position, scores=scores, passes=passes), before.name
        accounts = yield from self._accounts(after)
        if len(accounts) == 1:
            self._add_any_swap(accounts[0], after.position)
            self._add_plays(accounts[0])
        else:
            self._add_agreed(accounts, after.position)

    def _accounts(self, shot: Shot) -> Generator[None, None, list[Account]]:
        """Search with all the evidence, and then again with a part of it taken for misread."""
        before, after, my_turn = self.now, shot.position, self.moved_last != "me"
        tries = [(before, after, ONE_ROUND)]  # more has too little to be checked against
        if before.scores and after.scores:
            seen = dict.fromkeys((after, _without_leftovers(after)))
            tries = [(before, later, ONE_ROUND[:2] + MORE_ROUNDS) for later in seen]
            tries.append((replace(before, rack=()), replace(after, last_move=()), ONE_ROUND))
            tries.append((before, replace(after, scores=None), ONE_ROUND))
        for start, end, limits in tries:
            if found := (yield from MoveSearch(start, end, self.words, my_turn).accounts(limits)):
                if end.scores is None and after.scores:
                    self.notes.append(Message("scores_disagree", file=shot.name))
                return found
        return []

    def _add_agreed(self, accounts: list[Account], after: Position) -> None:
        """Add the first and last plays that all accounts share, and a gap between them."""
        head = _shared_start(accounts)
        tail = _shared_start([account[len(head) :][::-1] for account in accounts])[::-1]
        if head and head[0].player != "me" and self.moved_last != "opponent":
            self.now = replace(self.now, rack=())  # I may have swapped it first
        self._add_plays(head)
        if not head and self.moved_last != "me" and self.now.rack:
            self.turns.append(RecordedTurn("me", "unknown", self.now, None, None, self.file))
        later = {placement for play in tail for placement in play.move.placements}
        board = self.now.board_with(new_tiles(self.now, after) - later)
        scores = after.scores
        for player, move in tail:
            scores = scores_after(scores, player, -move.score)
        last = None if tail else self._last_move(after)
        self._add_gap(replace(after, board=board), scores, last)
        self._add_plays(tail)

    def _last_move(self, after: Position) -> Move | None:
        marked = highlighted(self.now, after)
        board = self.now.board_with(new_tiles(self.now, after) - marked)
        return laid(replace(self.now, board=board), marked)

    def _add_gap(self, after: Position, scores: Scores | None, last: Move | None) -> None:
        tiles = tuple(sorted(new_tiles(self.now, after)))
        self.gaps.append(Gap(len(self.turns), tiles, scores, last))
        self.now, self.moved_last = Position(self.now.rules, after.board, (), scores), None

    def _add_any_swap(self, account: Account, after: Position) -> None:
        """A rack that changes with no play of mine has been swapped."""
        if is_rack_continued(self.now, account, after) or not self._can_swap:
            return
        if all(player != "me" for player, _ in account):
            self._add("me", "swap", None)
        elif account[0].player != "me" and self.moved_last != "opponent":
            self.now = replace(self.now, rack=())  # at some point, so perhaps before I played

    def _add_plays(self, plays: Sequence[Play]) -> None:
        for player, move in plays:
            self._add(player, "play", move)

    @property
    def _can_swap(self) -> bool:
        on_racks = 2 * RACK_SIZE
        return self.now.tiles.bag().total() - len(self.now.placed) - on_racks >= RACK_SIZE

    def _add(self, player: Player, kind: Kind, move: Move | None) -> None:
        if player == self.moved_last:  # so the other had a turn, and laid nothing
            other: Player = "opponent" if player == "me" else "me"
            if self._can_swap:
                self._add(other, "pass_or_swap", None)
            else:
                self._add(other, "pass", Move.passing())
        now = self.now
        if player == "me" and move and not holds(now.rack, move.tiles):
            now = replace(now, rack=())
        scores = scores_after(now.scores, player, move.score if move else 0)
        seen = now if player == "me" else replace(now, rack=())
        self.turns.append(
            RecordedTurn(player, kind, seen, move, scores, self.file if seen.rack else None)
        )
        self.now, self.moved_last = replace(_after(now, player, move), scores=scores), player


def _without_leftovers(position: Position) -> Position:
    """Undo the counting of the tiles left on the racks, if the game may be over."""
    if position.in_bag or not position.scores:
        return position
    mine, theirs = position.tiles.total(position.rack), position.tiles.total(position.unseen)
    lost = (mine if position.rack else -theirs), (theirs if position.unseen else -mine)
    return replace(position, scores=(position.scores[0] + lost[0], position.scores[1] + lost[1]))


def _after(now: Position, player: Player, move: Move | None) -> Position:
    rack = now.rack
    if player == "me":  # what I draw is not known until the next screenshot
        draws = move is None or (bool(move.tiles) and now.in_bag > 0)
        rack = () if move is None or draws else now.rack_without(move.tiles)
    if move is None or move.kind != "play":
        return replace(now, rack=rack, passes=min(now.passes + 1, now.rules.pass_limit - 1))
    squares = tuple(placement[:2] for placement in move.placements)
    return Position(now.rules, now.board_with(move.placements), rack, last_move=squares)


def _shared_start(accounts: Sequence[Account]) -> Account:
    shared: list[Play] = []
    for plays in zip(*accounts, strict=False):
        if len(set(plays)) > 1:
            break
        shared.append(plays[0])
    return tuple(shared)
