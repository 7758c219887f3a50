"""Moves as lines of text in columns, made to fit a width."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from feudbot.messages import say, translate
from feudbot.render.sentences.advice import as_laid
from feudbot.render.text import figure
from feudbot.rules import Move, Position, spell, square_name
from feudbot.strategy.advice import Candidate

UNSURE = "!"
CLOSE = "~"
_FIRST_TO_GO = ("others", "rank", "worth", "keeps", "reply", "net", "win")
_EXPLAINED = ("reply", "net", "win", "worth", "close")


class Column(NamedTuple):
    name: str
    cells: list[str]
    align: str = "<"

    @property
    def title(self) -> str:
        return say(f"column_{self.name}")

    @property
    def width(self) -> int:
        return max(map(len, [self.title, *self.cells]))


class MoveTable(NamedTuple):
    heading: str
    rows: list[str]  # one for each move; it has a second line where the width forced one
    key: str  # what the columns and marks mean


def candidate_table(position: Position, candidates: Sequence[Candidate], width: int) -> MoveTable:
    """Columns that the strategy left unfilled are left out, and then those that do not fit."""
    made = [(candidate.move, candidate.unsure) for candidate in candidates]
    *moves, others = _move_columns(position, made)
    ranks = Column("rank", [str(rank) for rank in range(1, len(made) + 1)], ">")
    wanted = [c for c in (ranks, *moves, *_reason_columns(candidates)) if any(c.cells)]
    # The other words take no more room than their title: where they need more, they go below.
    columns, gap = _fitted(wanted + [Column("others", [""] * len(made))] * any(others.cells), width)
    heading, *rows = _lines(columns, gap)
    start = heading.find(others.title)
    for at, words in enumerate(others.cells):
        if 0 < start <= width - len(words):
            rows[at] = (rows[at].ljust(start) + words).rstrip()
        elif words:
            rows[at] += f"\n    + {words}"
    return MoveTable(heading, rows, " ".join(_key(columns, candidates)))


def move_lines(position: Position, moves: Sequence[tuple[Move, tuple[str, ...]]]) -> list[str]:
    """A heading, then a line for each move, which comes with its unsure words."""
    *columns, others = _move_columns(position, moves)
    kept = Column("keeps", [spell(position.rack_without(move.tiles)) for move, _ in moves])
    return _lines([*columns, kept, others], 2)


def _move_columns(position: Position, made: Sequence[tuple[Move, tuple[str, ...]]]) -> list[Column]:
    moves = [move for move, _ in made]
    words = [
        translate(as_laid(position, move)) + UNSURE * (move.word in unsure) for move, unsure in made
    ]
    others = [" ".join(w + UNSURE * (w in unsure) for w in move.words[1:]) for move, unsure in made]
    return [
        Column("word", words),
        Column("at", [_place(move) for move in moves]),
        Column("points", [str(move.score) for move in moves], ">"),
        Column("others", others),
    ]


def _place(move: Move) -> str:
    return f"{square_name(move.start):3} {say(f'direction_{move.direction}')}" if move.start else ""


def _reason_columns(candidates: Sequence[Candidate]) -> Iterator[Column]:
    yield Column("reply", [_number(c.expected_reply) for c in candidates], ">")
    if any(c.value != c.move.score or c.expected_reply is not None for c in candidates):
        yield Column("net", [_number(c.value, "+") for c in candidates], ">")
    chances = [c.win_chance for c in candidates]
    yield Column("win", ["" if chance is None else figure(chance, "%") for chance in chances], ">")
    yield Column("close", [CLOSE * bool(c.close_to_next) for c in candidates])
    yield Column("keeps", [spell(c.kept) or "-" for c in candidates])
    yield Column("worth", [_number(c.leave_value, "+") for c in candidates], ">")


def _number(value: float | None, sign: str = "") -> str:
    return "" if value is None else figure(value, f"{sign}z.1f")


def _fitted(columns: list[Column], width: int) -> tuple[list[Column], int]:
    """The columns that fit, and the gap between them."""
    for name in _FIRST_TO_GO:
        for gap in (2, 1):
            if sum(column.width + gap for column in columns) - gap <= width:
                return columns, gap
        columns = [column for column in columns if column.name != name]
    return columns, 1


def _lines(columns: list[Column], gap: int) -> list[str]:
    layout = (" " * gap).join(f"{{:{column.align}{column.width}}}" for column in columns)
    rows = zip(*([column.title, *column.cells] for column in columns), strict=True)
    return [layout.format(*row).rstrip() for row in rows]


def _key(columns: list[Column], candidates: Sequence[Candidate]) -> Iterator[str]:
    shown = {column.name for column in columns}
    yield from (say(f"key_{name}", mark=CLOSE) for name in _EXPLAINED if name in shown)
    if any(candidate.unsure for candidate in candidates):
        yield say("key_unsure", mark=UNSURE)
    if any(tile.islower() for c in candidates for _, _, tile in c.move.placements):
        yield say("key_blank")
