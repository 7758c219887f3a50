"""From a game's screenshots, in order, to its turns. What they do not settle is left as a gap."""

from collections.abc import Container, Generator, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from feudbot.games.comparing import Sight, in_one_language, is_ended_by_passes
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
from feudbot.rules.reading import Ending, Reading
from feudbot.steps import Steps


def reconstruction_steps(shots: Sequence[Shot], words: Container[str]) -> Steps[GameRecord]:
    """Work out the turns that lead from each screenshot to the next."""
    shots = in_one_language(shots)
    game = Reconstruction(words)
    yield from game.retrace(shots)
    turns = game.turns
    # The last turn is the last move on the board, unless passes ended the game.
    while len(turns) > max((gap.after_turn for gap in game.gaps), default=0):
        if turns[-1].kind == "play" or game.ending == "passes":
            break
        turns.pop()
    latest = replace(shots[-1].position, scores=shots[-1].position.scores or game.now.scores)
    gaps, notes = tuple(game.gaps), tuple(game.notes)
    return GameRecord(latest, tuple(turns), gaps, tuple(shots), notes, game.ending)


def scores_after(scores: Scores | None, player: Player, points: int) -> Scores | None:
    mine = points if player == "me" else 0
    return scores and (scores[0] + mine, scores[1] + points - mine)


class Reconstruction:
    """This builds a game turn by turn. The rack in `now` is empty while mine is not known."""

    now: Position

    def __init__(self, words: Container[str]) -> None:
        self.words = words
        self.turns: list[RecordedTurn] = []
        self.gaps: list[Gap] = []
        self.notes: list[str] = []
        self.moved_last: Player | None = None
        self.file: str | None = None
        self.ending: Ending | None = None

    def retrace(self, shots: Sequence[Shot]) -> Iterator[None]:
        """Add the turns up to the last of these shots, with any passes just before it."""
        yield from self._open(shots[0].position)
        self._add_shown_passes(shots[0].reading)
        for before, after in pairwise(shots):
            if self.ending and not new_tiles(before.position, after.position):
                continue
            self.ending = None
            yield from self._follow(before, after)
            self._add_shown_passes(after.reading)
        self.ending = shots[-1].reading.ending or self.ending

    def _open(self, first: Position) -> Iterator[None]:
        """Add the moves before the first screenshot, if they are just the opening ones."""
        self.now = Position(first.rules, first.rules.empty_board(), (), (0, 0))
        # On a random layout only the scores can tell that the tiles hide no bonus.
        can_score = first.scores is not None or first.bonuses == STANDARD_BONUSES
        accounts = yield from MoveSearch(self.now, first, self.words, False).accounts(ONE_ROUND[:1])
        if can_score and len(accounts) == 1:
            self._add_plays(accounts[0])
        elif first.placed:
            last = self._last_move(first) if first.bonuses == STANDARD_BONUSES else None
            self._add_gap(first, first.scores, last)

    def _follow(self, before: Shot, after: Shot) -> Iterator[None]:
        scores = before.position.scores or self.now.scores
        passes = max(before.position.passes, self.now.passes)
        self.now, self.file = replace(before.position, scores=scores, passes=passes), before.name
        if new_tiles(self.now, after.position):
            accounts, end = yield from self._accounts(after)
            if len(accounts) == 1:
                self._add_any_swap(accounts[0], after)
                self._add_plays(accounts[0])
            else:
                self._add_agreed(accounts, replace(end, scores=end.scores or after.position.scores))
            is_disputed = bool(accounts) and end.scores is None
        else:
            self._add_turn_on_same_board(before.reading, after)
            is_disputed = scores is not None and scores != after.position.scores
        if is_ended_by_passes(self.now.scores, after.position):
            self._add_closing_passes(after)
        elif is_disputed and after.position.scores and not after.reading.game_over:
            self.notes.append(Message("scores_disagree", file=after.name))

    def _accounts(self, shot: Shot) -> Generator[None, None, tuple[list[Account], Position]]:
        """Search with all the evidence, and then again with a part of it taken for misread.

        The position that is returned is the one that the accounts lead to.
        """
        before, after, my_turn = self.now, shot.position, self.moved_last != "me"
        tries = [(before, after, ONE_ROUND)]  # more has too little to be checked against
        if before.scores and after.scores:
            ends = [after, _without_leftovers(after)]
            seen = dict.fromkeys(reversed(ends) if shot.reading.game_over else ends)
            tries = [(before, later, ONE_ROUND[:2] + MORE_ROUNDS) for later in seen]
            tries.append((replace(before, rack=()), replace(after, last_move=()), ONE_ROUND))
            tries.append((before, replace(after, scores=None), ONE_ROUND))
        for start, end, limits in tries:
            if found := (yield from MoveSearch(start, end, self.words, my_turn).accounts(limits)):
                closing = [each for each in found if _ends_by_passes(before.scores, each, after)]
                return closing or found, end
        return [], after

    def _add_turn_on_same_board(self, before: Reading, after: Shot) -> None:
        """Add my swap or pass, if the second shot of a board shows that I had my turn."""
        self._add_any_swap((), after)
        is_later = Sight(after).is_later_than(Sight(Shot("", before)))
        if before.my_turn and self.moved_last is None and is_later:
            self._add_idle("me")

    def _add_shown_passes(self, reading: Reading) -> None:
        """Add the turns without a play that the highlight, a count or whose turn it is shows."""
        if self.moved_last is None or self.ending or reading.game_over:
            return
        fewest = min(max(reading.position.passes, reading.unmarked), self._most_passes)
        while self.now.passes < fewest:
            self._add_idle(_other(self.moved_last))
        # A shot that does not say whose turn it is may have been taken just after mine.
        if reading.my_turn is not None and not reading.position.passes:
            waiting: Player = "opponent" if reading.my_turn else "me"
            if self.moved_last != waiting and self.now.passes < self._most_passes:
                self._add_idle(waiting)

    def _add_closing_passes(self, end: Shot) -> None:
        """After a gap, it is not known who began them."""
        self.ending = "passes"
        since_gap = self.turns[max((gap.after_turn for gap in self.gaps), default=0) :]
        if self.moved_last and any(turn.kind == "play" for turn in since_gap):
            seen = len(list(takewhile(lambda turn: turn.kind != "play", reversed(since_gap))))
            for _ in range(end.position.rules.pass_limit - seen):
                self._add_idle(_other(self.moved_last))

    @property
    def _most_passes(self) -> int:
        return self.now.rules.pass_limit - 1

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

    def _add_any_swap(self, account: Account, after: Shot) -> None:
        """A rack that changes with no play of mine has been swapped."""
        if is_rack_continued(self.now, account, after.position) or not self._can_swap:
            return
        # If I also had a later turn without a play, I may have swapped then instead.
        has_passes = bool(account) and bool(after.reading.unmarked or after.position.passes)
        if [play.player for play in account] in ([], ["opponent"]) and not has_passes:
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

    def _add_idle(self, player: Player) -> None:
        if self._can_swap:
            self._add(player, "pass_or_swap", None)
        else:
            self._add(player, "pass", Move.passing())

    def _add(self, player: Player, kind: Kind, move: Move | None) -> None:
        if player == self.moved_last:  # so the other had a turn, and laid nothing
            self._add_idle(_other(player))
        now = self.now
        if player == "me" and move and not holds(now.rack, move.tiles):
            now = replace(now, rack=())
        scores = scores_after(now.scores, player, move.score if move else 0)
        seen = now if player == "me" else replace(now, rack=())
        self.turns.append(
            RecordedTurn(player, kind, seen, move, scores, self.file if seen.rack else None)
        )
        self.now, self.moved_last = replace(_after(now, player, move), scores=scores), player


def _ends_by_passes(scores: Scores | None, account: Account, end: Position) -> bool:
    for player, move in account:
        scores = scores_after(scores, player, move.score)
    return is_ended_by_passes(scores, end)


def _other(player: Player) -> Player:
    return "opponent" if player == "me" else "me"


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
