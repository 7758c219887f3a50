"""Free Grid in the terminal."""

from dataclasses import dataclass
from functools import cached_property

from feudbot.cli import output
from feudbot.cli.keyboard import ask, read_line
from feudbot.cli.puzzle.screen import show_board, show_tiles
from feudbot.errors import FeudbotError
from feudbot.play.notation import is_play
from feudbot.play.puzzles import arranging, days, progress, top_five
from feudbot.play.puzzles.free_grid import SIZE, Grid, GridDeal, Tally, faults, judge, tally
from feudbot.play.puzzles.grid_bot import bot_grid
from feudbot.render.json.puzzles import free_grid_json, scored_grid_json
from feudbot.render.text import counted
from feudbot.rules import EMPTY
from feudbot.words import Lexicon

_PLAIN = (EMPTY * SIZE,) * SIZE
_HELP = """\
A word scores the sum of its tiles: doubled from 11, tripled from 21. A crossing tile counts in
both words, and using all 25 adds 75. A wild (?) keeps its value as any letter.
  F6 across WORD   lay it (or down). WO5RD picks the O worth 5, W_ORD a wild, W_O7RD that wild
  move F6 G8       move a tile, or let two change places
  take F6, take WORD, clear
  check            name the bad words
  hand in          enter the day's top five
  top              the top five, and the last seven winners; top YYYY-MM-DD shows a winning grid
  help, quit"""
_OUTCOMES = {
    "ranked": "You are number {rank} today.",
    "not_improved": "Your earlier score stands, as number {rank}.",
    "outside": "That is outside today's top five.",
    "closed": "Only today's deal counts for the top five.",
}


def report(deal: GridDeal, lexicon: Lexicon, solve: bool, as_json: bool) -> None:
    grid = bot_grid(deal, lexicon) if solve else {}
    if as_json:
        answer = {"bot": scored_grid_json(deal, grid)} if solve else {}
        output.say_json(free_grid_json(deal) | answer)
        return
    output.say(_title(deal, lexicon))
    show_tiles("Tiles", deal.tiles)
    if solve:
        show_board(grid, _PLAIN)
        _list_words(tally(deal, grid))
        output.say(f"The bot lays {len(grid)} of {len(deal.tiles)} tiles. A better grid may exist.")


def play(deal: GridDeal, lexicon: Lexicon, name: str | None) -> None:
    name = None if name is None else top_five.screen_name(name)
    table = _GridSitting(deal, lexicon, progress.load_grid(deal), name)
    output.say(_title(deal, lexicon))
    output.say(_HELP)
    table.show()
    while (line := ask()) is not None:
        try:
            table.obey(line)
        except FeudbotError as error:
            output.say(str(error))
    output.say("Stopped. The same command carries on from here.")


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
            case ["check"] | ["check", "words"]:
                found = faults(self.deal, self.grid, self.lexicon)
                output.say("\n".join(map(str, found)) or "The grid is clean.")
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
        show_tiles("Tiles", unused := self.deal.unused(self.grid))
        score = tally(self.deal, self.grid).score
        output.say(f"Score {score}, unchecked. {counted(len(unused), 'tile')} left.")

    @cached_property
    def _bot_score(self) -> int:
        return tally(self.deal, bot_grid(self.deal, self.lexicon)).score

    def _change(self, grid: Grid) -> None:
        progress.save_grid(self.deal, grid)
        self.grid = grid
        self.show()

    def _hand_in(self, name: str) -> None:
        judge(self.deal, self.grid, self.lexicon)  # before a name is asked for
        name = top_five.screen_name(name or self.name or read_line("Screen name: ") or "")
        result = top_five.hand_in(self.deal, self.grid, name, self.lexicon)
        self.name = name
        _list_words(result.tally)
        output.say(_OUTCOMES[result.outcome].format(rank=result.rank))
        self._show_standings()
        output.say(
            f"To copy: I scored {result.tally.score} with {len(self.grid)} tiles in feudbot's "
            f"{_title(self.deal, self.lexicon)}. Can you beat that?"
        )

    def _show_standings(self) -> None:
        standings = top_five.standings(self.deal)
        output.say(f"\nTop five, {self.deal.day}:")
        for rank, entry in enumerate(standings.top, 1):
            output.say(f"  {rank}. {entry.score:4}  {entry.name}")
        output.say(f"     {self._bot_score:4}  (the bot)")
        for deal, entry in standings.winners:
            output.say(f"Won on {deal.day}: {entry.name}, {entry.score}")
        for problem in standings.problems:
            output.say(problem)
        hours, minutes = divmod(days.seconds_left() // 60, 60)
        output.say(f"New tiles in {hours} h {minutes} min.")

    def _show_winner(self, text: str) -> None:
        day = days.parse_day(text)
        for deal, entry in top_five.standings(self.deal).winners:
            if deal.day == day:
                output.say(f"Won on {day}: {entry.name}")
                show_board(entry.grid, _PLAIN)
                _list_words(tally(deal, entry.grid))
                return
        output.say(f"{day} has no winning grid to show: top lists the days that have.")


def _list_words(scored: Tally) -> None:
    for word in scored.words:
        output.say(f"  {word.text:12} {word.total:2} x {word.factor} = {word.score:3}")
    if scored.bonus:
        output.say(f"  {'All tiles':21} {scored.bonus:3}")
    output.say(f"  {'Total':21} {scored.score:3}")


def _title(deal: GridDeal, lexicon: Lexicon) -> str:
    return f"Free Grid, {deal.day}, {lexicon.tiles.name}"
