"""Free Grid in the terminal."""

from dataclasses import dataclass
from functools import cached_property

from feudbot.cli import output
from feudbot.cli.keyboard import ask, read_line
from feudbot.cli.puzzle.screen import show_board, show_tiles
from feudbot.errors import FeudbotError
from feudbot.messages import Message, say
from feudbot.play.puzzles import arranging, days, top_five
from feudbot.play.puzzles.free_grid import (
    SIZE,
    Grid,
    GridDeal,
    Tally,
    faults,
    judge,
    read_grid,
    tally,
)
from feudbot.play.puzzles.grid_bot import bot_grid
from feudbot.play.puzzles.progress import FreeGridProgress, id_of
from feudbot.render.json.puzzles import free_grid_json, scored_grid_json
from feudbot.render.sentences.puzzles import outcome
from feudbot.rules import EMPTY, TileSet
from feudbot.service import puzzle_progress
from feudbot.store import TERMINAL
from feudbot.words import Lexicon
from feudbot.words.notation import is_play

_PLAIN = (EMPTY * SIZE,) * SIZE
_HELP = Message("free_grid_help")


def report(deal: GridDeal, lexicon: Lexicon, solve: bool, as_json: bool) -> None:
    grid = bot_grid(deal, lexicon) if solve else {}
    if as_json:
        answer = {"bot": scored_grid_json(deal, grid)} if solve else {}
        output.say_json(free_grid_json(deal) | answer)
        return
    output.say(_title(deal, lexicon))
    _show_unused(deal, {})
    if solve:
        show_board(grid, _PLAIN)
        _list_words(tally(deal, grid))
        output.say(Message("free_grid_bot_lays", laid=len(grid), tiles=len(deal.tiles)))


def play(deal: GridDeal, lexicon: Lexicon, name: str | None) -> None:
    name = None if name is None else top_five.screen_name(name)
    own, problem = puzzle_progress.opened(TERMINAL, FreeGridProgress(id=id_of(deal), grid=()))
    if problem:
        output.warn(problem)
    table = _GridSitting(deal, lexicon, read_grid(deal, own.grid), name)
    output.say(_title(deal, lexicon))
    output.say(_HELP)
    table.show()
    while (line := ask()) is not None:
        try:
            table.obey(line)
        except FeudbotError as error:
            output.say(error.message)
    output.say(Message("puzzle_stopped"))


@dataclass
class _GridSitting:
    deal: GridDeal
    lexicon: Lexicon
    grid: Grid
    name: str | None

    def obey(self, line: str) -> None:
        match line.lower().split():
            case []:
                pass
            case _ if is_play(line):  # MOVE is a word too
                self._change(arranging.with_word(self.deal, self.grid, line))
            case ["move", source, target]:
                self._change(arranging.moved(self.grid, source, target))
            case ["take", *names] if names:
                self._change(arranging.without(self.grid, names))
            case ["clear"]:
                self._change({})
            case ["check"] | ["check", "words" | "ord"]:
                found = faults(self.deal, self.grid, self.lexicon)
                for line in [fault.message for fault in found] or [Message("free_grid_clean")]:
                    output.say(line)
            case ["hand", "in", *_]:
                self._hand_in(" ".join(line.split()[2:]))
            case ["top"]:
                self._show_standings()
            case ["top", day]:
                self._show_winner(day)
            case ["help" | "?" | "move" | "take"] | ["move", _]:
                output.say(_HELP)
            case _:
                self._change(arranging.with_word(self.deal, self.grid, line))

    def show(self) -> None:
        show_board(self.grid, _PLAIN)
        _show_unused(self.deal, self.grid)
        score, unused = tally(self.deal, self.grid).score, self.deal.unused(self.grid)
        output.say(Message("free_grid_score", score=score, left=len(unused)))

    @cached_property
    def _bot_score(self) -> int:
        return tally(self.deal, bot_grid(self.deal, self.lexicon)).score

    def _change(self, grid: Grid) -> None:
        puzzle_progress.keep_grid(TERMINAL, self.deal, grid)
        self.grid = grid
        self.show()

    def _hand_in(self, name: str) -> None:
        scored = judge(self.deal, self.grid, self.lexicon)  # before a name is asked for
        name = top_five.screen_name(name or self.name or read_line(say("free_grid_name")) or "")
        result = puzzle_progress.hand_in(self.deal, self.grid, name, self.lexicon)
        self.name = name
        _list_words(scored)
        output.say(outcome(result))
        self._show_standings()
        score, title = scored.score, _title(self.deal, self.lexicon)
        output.say(Message("free_grid_challenge", score=score, tiles=len(self.grid), title=title))

    def _show_standings(self) -> None:
        standings = puzzle_progress.standings(self.deal)
        output.say("\n" + say("free_grid_top_five", day=str(self.deal.day)))
        for rank, entry in enumerate(standings.top, 1):
            output.say(f"  {rank}. {entry.score:4}  {entry.name}")
        output.say(Message("free_grid_bot", score=self._bot_score))
        for deal, entry in standings.winners:
            output.say(
                say("free_grid_winner", day=str(deal.day), who=f"{entry.name}, {entry.score}")
            )
        for problem in standings.problems:
            output.say(problem)
        hours, minutes = divmod(days.seconds_left() // 60, 60)
        output.say(Message("free_grid_countdown", hours=hours, minutes=minutes))

    def _show_winner(self, text: str) -> None:
        day = days.parse_day(text)
        for deal, entry in puzzle_progress.standings(self.deal).winners:
            if deal.day == day:
                output.say(Message("free_grid_winner", day=str(day), who=entry.name))
                show_board(entry.grid, _PLAIN)
                _list_words(tally(deal, entry.grid))
                return
        output.say(Message("free_grid_no_winner", day=str(day)))


def _show_unused(deal: GridDeal, grid: Grid) -> None:
    place = TileSet.of(deal.language).place_in_alphabet
    unused = sorted(deal.unused(grid), key=lambda tile: place(tile.letter))
    show_tiles(say("free_grid_tiles"), unused)


def _list_words(scored: Tally) -> None:
    for word in scored.words:
        output.say(f"  {word.text:12} {word.total:2} x {word.factor} = {word.score:3}")
    if scored.bonus:
        output.say(f"  {say('free_grid_all_tiles'):21} {scored.bonus:3}")
    output.say(f"  {say('free_grid_total'):21} {scored.score:3}")


def _title(deal: GridDeal, lexicon: Lexicon) -> str:
    return Message("free_grid_title", day=str(deal.day), language=lexicon.tiles.name)
