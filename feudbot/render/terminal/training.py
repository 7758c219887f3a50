"""A card and its answer for a terminal."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from feudbot.messages import Message, say
from feudbot.render.json.training import AnswerJson, CardJson
from feudbot.render.scene import position_cells, tile_cells
from feudbot.render.sentences.advice import overview
from feudbot.render.terminal.advice import board_lines, has_colour, wrapped
from feudbot.rules import Move, Position, judge


@dataclass(frozen=True)
class CardView:
    card: CardJson

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        card, prose = self.card, partial(wrapped, console, options.max_width)
        if card["position"]:
            position = Position.from_dict(card["position"])
            yield from prose([overview(position)], "dim")
            yield from _board(console, options.max_width, position, None)
        else:
            pattern = " ".join(letter or "_" for letter in card["pattern"] or ())
            yield Text(f"  {pattern}", "bold")
            yield Text(f"  {say('rack_caption')} {' '.join(card['rack'] or ())}")
        yield from prose([card["question"]], "bold")


@dataclass(frozen=True)
class AnswerView:
    """With its card, the best move is drawn too."""

    answer: AnswerJson
    card: CardJson | None = None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        answer, prose = self.answer, partial(wrapped, console, options.max_width)
        best, data = answer["best"], self.card and self.card["position"]
        if best and best["placements"] and data and not answer["correct"]:
            position = Position.from_dict(data)
            laid = [(int(row), int(column), str(tile)) for row, column, tile in best["placements"]]
            yield from _board(console, options.max_width, position, judge(position, laid))
        style = "bold green" if answer["correct"] else "bold yellow"
        yield from prose([answer["verdict"]["message"]], style)
        if answer["mistake_name"]:
            yield from prose([Message("kind_of_mistake", kind=answer["mistake_name"])])
        yield from prose(note["message"] for note in answer["lesson"])
        for meaning in answer["meanings"]:
            what = meaning["text"] or meaning["url"]
            yield from prose([Message("card_meaning", word=meaning["word"], what=what)], "cyan")
        yield from prose([answer["next_text"]], "dim")


def _board(console: Console, width: int, position: Position, move: Move | None) -> Iterator[Text]:
    cells, rack = position_cells(position, move), tile_cells(position.rack, move)
    return board_lines(cells, rack, width, has_colour(console))
