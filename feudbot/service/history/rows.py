"""The page's list of games: a row for each, with those at my turn first."""

import time
from dataclasses import replace
from typing import Annotated, Literal, TypedDict

from msgspec import Meta, Struct
from msgspec.structs import asdict

from feudbot.games.filed import FiledGame, Heading
from feudbot.review.analysis import BRIEF
from feudbot.review.consult import WordChoice
from feudbot.rules import spell
from feudbot.service.history.context import context_of
from feudbot.service.history.filing import Filing
from feudbot.service.history.games import GameRow, WhichFiledGame, row_of
from feudbot.service.history.shelf import Shelf
from feudbot.service.owners import Whose
from feudbot.steps import Steps, unshown
from feudbot.store import UnreadableError

WhoseTurn = Literal["mine", "theirs", "over"]
_TIME_FOR_A_TURN = 72 * 3600  # seconds, after which Wordfeud ends the game


class RowsWanted(Whose):
    limit: Annotated[int, Meta(ge=1)] = 20
    offset: Annotated[int, Meta(ge=0)] = 0


class MyGameRow(GameRow, frozen=True):
    turn: WhoseTurn  # mine where it is not known
    old: bool  # not over, but with no screenshot for longer than a turn may take
    coached: bool
    board: list[str]
    bonuses: list[str]
    portrait: str | None


class MyGameRows(Struct):
    games: list[MyGameRow]
    total: int
    problems: dict[str, str]


class WaitingChanceJson(TypedDict):
    chance: float | None


def rows(asked: RowsWanted) -> MyGameRows:
    """Games at my turn, at theirs, and then the old and the finished, each with the newest first.

    A damaged game is named in `problems`, and may leave its page a row short.
    """
    shelf, now = Shelf(asked.who), time.time()
    # The headings come with the newest first, and only the games on this page are opened.
    order = sorted(shelf.headings, key=lambda id: _group(shelf.headings[id], now))
    found, problems, total = [], dict(shelf.problems), len(order)
    for id in order[asked.offset : asked.offset + asked.limit]:
        try:
            found.append(_row(shelf.glanced_at(id), shelf.headings[id], now))
        except UnreadableError as error:
            problems[id] = error.message
            total -= 1
    return MyGameRows(found, total, problems)


def chance(asked: WhichFiledGame) -> Steps[WaitingChanceJson]:
    """My chance to win while it is the opponent's turn. It is null otherwise, or without scores."""
    shelf = Shelf(asked.who)
    return _chance_steps(asked.who, shelf.game(shelf.named(asked.game)))


def _chance_steps(owner: str, game: FiledGame) -> Steps[WaitingChanceJson]:
    if _turn(game.heading()) != "theirs":
        return {"chance": None}
    from feudbot.service.history.opponents import opponent_in
    from feudbot.strategy.opponent.rating import rate_opponent
    from feudbot.strategy.waiting import chance_steps  # which loads the engine

    # The count of passes is for advice, which takes it to be my turn unless the screen says not.
    place = Filing(game, game.positions[-1].id)
    passes = context_of(place).reading.position.passes
    is_shown = game.positions[-1].reading.my_turn is False
    position = replace(game.latest, passes=passes if is_shown else 0)
    lexicon = WordChoice(dictionary=game.dictionary).lexicon(position.language)
    opponent = opponent_in(owner, place) or rate_opponent([], lexicon, position)
    thinking = replace(BRIEF, opponent=opponent)
    return {"chance": (yield from unshown(chance_steps(position, lexicon, thinking)))}


def _row(game: FiledGame, heading: Heading, now: float) -> MyGameRow:
    return MyGameRow(
        **asdict(row_of(game.id, heading)),
        turn=_turn(heading),
        old=_is_old(heading, now),
        coached=heading.coached,
        board=[spell(row) for row in game.latest.board],
        bonuses=list(game.latest.bonuses),
        portrait=game.portrait_address,
    )


def _turn(heading: Heading) -> WhoseTurn:
    return "over" if heading.over else "theirs" if heading.waiting else "mine"


def _is_old(heading: Heading, now: float) -> bool:
    return not heading.over and now - heading.changed > _TIME_FOR_A_TURN


def _group(heading: Heading, now: float) -> int:
    if heading.over or _is_old(heading, now):
        return 2
    return 1 if heading.waiting else 0
