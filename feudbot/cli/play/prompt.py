"""A practice game at the prompt."""

import random
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import click

from feudbot.cli import output, progress
from feudbot.cli.keyboard import ask, is_piped
from feudbot.cli.play.screen import show_game, show_statistics, tell
from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.play import computer, turns
from feudbot.play.bag import arranged
from feudbot.play.practice import Practice
from feudbot.play.settings import PERSON
from feudbot.render.json.practice import game_json, square_json
from feudbot.render.sentences import practice as wording
from feudbot.render.sentences.advice import unseen_line
from feudbot.rules import Placement, parse_square
from feudbot.service.practice import saving
from feudbot.service.practice.saving import CURRENT, StaleError
from feudbot.words.notation import is_play, parse_play, parse_swap

now: Callable[[], float] = time.monotonic


class Sitting:
    """From opening a game until it ends, or the player leaves."""

    def __init__(self, practice: Practice) -> None:
        self.practice = practice
        self._told = max(0, len(practice.turns) - 1)  # lines of the score sheet
        self._shown = ""  # the stage that was last drawn
        self._early = ""  # a piped line that came in place of a hand-over's Enter
        self._commands: dict[str, Callable[[str], object]] = {
            "try": self._try,
            "swap": self._swap,
            "pass": lambda _: self._take(turns.pass_turn),
            "resign": lambda _: self._take(turns.resign),
            "hint": self._hint,
            "look": self._look,
            "board": lambda _: self._draw(),
            "shuffle": self._shuffle,
            "unseen": lambda _: tell([unseen_line(self.practice.position)]),
            "stats": lambda _: show_statistics(saving.records(CURRENT.owner)[0]),
            "allow": self._allow,
            "strike": self._strike,
            "help": lambda _: output.say(Message("sitting_help")),
        }

    def run(self) -> None:
        with suppress(EOFError):
            while self._go_on():
                pass
        if self.practice.ending:
            tell([Message("sitting_over")], "dim")
        else:
            tell([Message("sitting_saved")], "dim")

    def _go_on(self) -> bool:
        """One command. A refusal gets its reason, and costs nothing."""
        try:
            self._catch_up()
            if self.practice.ending and not turns.strikable(self.practice):
                return False
            line = self._ask()
            if line is None or (self.practice.ending and not line):
                return False
            if line:
                self._obey(line)
        except StaleError as error:
            tell([error.message], "yellow")
            self.practice = saving.loaded(CURRENT)
            self._told, self._shown = max(0, len(self.practice.turns) - 1), ""
        return True

    def _obey(self, line: str) -> None:
        command, _, rest = line.partition(" ")
        command = command.lower()
        # Neither can be taken back, so `pass H8 acros` or `pass QV` must not count as one.
        is_unclear = command in ("pass", "resign") and rest
        try:
            if command in self._commands and not (is_play(line) or is_unclear):
                self._commands[command](rest)
            elif len(line.split()) == 1:
                tell([Message("sitting_not_understood", line=line)], "yellow")
            else:
                self._play(line)
        except StaleError:
            raise
        except FeudbotError as error:
            tell([error.message], "yellow")

    def _take(self, step: saving.Change) -> None:
        stage = self.practice.stage
        self.practice = saving.change(CURRENT, lambda now: step(saving.at_stage(now, stage)))
        view = game_json(self.practice)
        tell(wording.turn_line(view, turn) for turn in view["turns"][self._told :])
        self._told = len(view["turns"])

    def _catch_up(self) -> None:
        """After a move: the lesson, the computer's answer, and the board."""
        if self._shown == self.practice.stage and not self.practice.ending:
            return
        before = game_json(self.practice)["lesson"]
        progress.busy(Message("busy_thinking"))
        self._take(computer.teach)
        if (lesson := game_json(self.practice)["lesson"]) and lesson != before:
            tell([lesson["sentence"], *lesson["why"]], "cyan")
        progress.busy(Message("busy_thinking"))
        self._take(computer.reply)
        if self.practice.settings.opponent == PERSON and not self.practice.ending:
            self._hand_over()
        self._draw()
        self._shown = self.practice.stage

    def _hand_over(self) -> None:
        view = game_json(self.practice)
        if self._shown:
            self._wait(Message("sitting_hide_tiles"))
            _wipe()
        self._wait(Message("sitting_show_tiles", who=wording.who(view, view["viewer"])))
        if self._shown:
            tell([wording.turn_line(view, view["turns"][-1])])

    def _wait(self, prompt: str) -> None:
        """For Enter. A script may leave that out, and its next turn is not lost."""
        if self._early:
            return
        if (line := ask(prompt)) is None:
            raise EOFError
        self._early = line if is_piped() else ""

    def _ask(self) -> str | None:
        """The timer runs only while the prompt waits, however the wait ends."""
        began, early, self._early = now(), self._early, ""
        try:
            return early or ask()
        finally:
            if self.practice.settings.timer:
                self._take(partial(turns.clocked, seconds=self.practice.seconds + now() - began))

    def _draw(self, rack: tuple[str, ...] | None = None) -> None:
        output.say()
        show_game(self.practice, rack)
        if self.practice.ending and turns.strikable(self.practice):
            tell([Message("sitting_accept_or_strike")])

    def _placements(self, text: str) -> tuple[Placement, ...]:
        return parse_play(text, self.practice.position)

    def _play(self, text: str) -> None:
        placements, lines = self._placements(text), len(self.practice.turns)
        self._take(partial(turns.play, placements=placements))
        if len(self.practice.turns) == lines:  # a misspelling that has been paid for
            tell([wording.attempt_line(turns.attempt(self.practice, placements))], "yellow")

    def _try(self, text: str) -> None:
        tried = turns.preview(self.practice, self._placements(text))
        code = "sitting_tried_unknown" if tried.unknown else "sitting_tried"
        tell(
            [Message(code, words=tried.move.words, points=tried.move.score, unknown=tried.unknown)]
        )

    def _swap(self, text: str) -> None:
        self._take(partial(turns.swap, tiles=parse_swap(text, self.practice.position)))

    def _hint(self, _: str) -> None:
        progress.busy(Message("busy_thinking"))
        self._take(computer.hint)
        self._draw()

    def _look(self, text: str) -> None:
        square = parse_square(text, self.practice.game.rules.size)
        tell(wording.square_lines(square_json(self.practice, square)))

    def _shuffle(self, _: str) -> None:
        position = self.practice.position
        self._draw(arranged(position.rack, position.tiles, "shuffled", random.Random()))

    def _allow(self, text: str) -> None:
        self._take(partial(turns.allow, words=text.split() or [text]))
        words = dict.fromkeys([*turns.openly_allowed(self.practice), *text.upper().split()])
        tell([Message("words_allowed", words=tuple(words))])

    def _strike(self, text: str) -> None:
        word = text or next(iter(turns.strikable(self.practice)), "")
        self._take(partial(turns.strike, word=word))
        tell([Message("sitting_struck", word=self.practice.struck[-1])])


def _wipe() -> None:
    """The lines that have scrolled away too, where the terminal allows it."""
    click.clear()
    if sys.stdout.isatty():
        click.echo("\033[3J", nl=False)
