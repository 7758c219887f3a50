"""Three Plays in the terminal."""

import random
from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from feudbot.cli import output, progress
from feudbot.cli.keyboard import ask
from feudbot.cli.puzzle.screen import show_board, show_tiles
from feudbot.errors import FeudbotError
from feudbot.messages import Message, say
from feudbot.play.puzzles.best_line import best_line, computer_game, top_move
from feudbot.play.puzzles.progress import ThreePlaysProgress, id_of
from feudbot.play.puzzles.three_plays import BINGO_BONUS, PLAYS, ThreePlays, ThreePlaysDeal
from feudbot.render.json.puzzles import answers_json, three_plays_json
from feudbot.render.sentences.puzzles import hints, verdict
from feudbot.rules import Move, spell, square_name
from feudbot.service import puzzle_progress
from feudbot.store import TERMINAL
from feudbot.words import Lexicon
from feudbot.words.notation import is_play, parse_play

_HELP = Message("three_plays_help", bonus=BINGO_BONUS)


def report(deal: ThreePlaysDeal, lexicon: Lexicon, solve: bool, as_json: bool) -> None:
    computer = computer_game(deal, lexicon)
    if as_json:
        answers: Mapping[str, object] = (
            answers_json(computer, best_line(deal, lexicon)) if solve else {}
        )
        output.say_json({**three_plays_json(deal, computer.score), **answers})
        return
    output.say(_title(deal, lexicon))
    if not solve:
        _show(ThreePlays.start(deal))
    output.say(Message("three_plays_tiles", tiles=spell(deal.tiles)))
    output.say(Message("three_plays_par", computer=computer.score, par=deal.par(computer.score)))
    if solve:
        _show_answers(computer, lexicon)


def play(deal: ThreePlaysDeal, lexicon: Lexicon) -> None:
    own, problem = puzzle_progress.opened(TERMINAL, ThreePlaysProgress(id=id_of(deal), turns=()))
    if problem:
        output.warn(problem)
    own, computer = puzzle_progress.with_par(TERMINAL, own, lexicon)
    par = deal.par(computer.score)
    output.say(_title(deal, lexicon))
    output.say(Message("three_plays_goal", computer=computer.score, par=par))
    if own.game.plays_left:
        output.say(_HELP)
    while own.game.plays_left:
        if (move := _TurnPrompt(own, lexicon, par).chosen()) is None:
            output.say(Message("puzzle_stopped"))
            return
        wanted = own.game.after(move).turns
        own = puzzle_progress.play(TERMINAL, own, move, computer)
        if own.turns != wanted:
            output.say(Message("turn_taken_elsewhere"))
        else:
            output.say(f"{_line(move)}." if move.placements else Message("three_plays_passed"))
    _show(own.game)
    _list_moves("three_plays_yours", own.game)
    output.say(verdict(own))
    _show_answers(computer, lexicon)


@dataclass
class _TurnPrompt:
    own: ThreePlaysProgress
    lexicon: Lexicon
    par: int
    hinted: int = 0

    def chosen(self) -> Move | None:
        """The player's move, or None if they leave."""
        game = self.own.game
        _show(game)
        number = len(game.moves) + 1
        output.say(say("three_plays_turn", number=number, of=PLAYS, score=game.score, par=self.par))
        while (line := ask()) is not None:
            try:
                if line and (move := self._obey(line)):
                    return move
            except FeudbotError as error:
                output.say(error.message)
        return None

    def _obey(self, line: str) -> Move | None:
        match line.lower().split():
            case ["pass"]:
                return Move.passing()
            case ["hint"]:
                steps = hints(top_move(self.own.game, self.lexicon))
                if self.hinted < len(steps):
                    counted = puzzle_progress.count_hint(TERMINAL, self.own)
                    self.own = replace(self.own, hints=counted.hints)
                    self.hinted += 1
                output.say(steps[self.hinted - 1])
            case ["shuffle"]:
                rack = self.own.game.position.rack
                _show_rack(self.own.game, random.sample(rack, len(rack)))
            case ["help" | "?"]:
                output.say(_HELP)
            case ["try", _, *_] if not is_play(line):  # TRY can be played too
                tried = self._judged(line.split(maxsplit=1)[1])
                output.say(Message("three_plays_tried", move=_line(tried)))
            case _:
                return self._judged(line)
        return None

    def _judged(self, text: str) -> Move:
        return self.own.game.judge(parse_play(text, self.own.game.position), self.lexicon)


def _line(move: Move) -> str:
    if move.start is None:
        return say("move_pass")
    at, direction = square_name(move.start), Message(f"direction_{move.direction}")
    return say("three_plays_move", word=move.word, at=at, direction=direction, points=move.score)


def _show_answers(computer: ThreePlays, lexicon: Lexicon) -> None:
    output.say()
    _list_moves("three_plays_computer", computer)
    progress.busy(Message("three_plays_searching"))
    best = best_line(computer.deal, lexicon)
    _list_moves("three_plays_proven" if best.proven else "three_plays_not_proven", best.game)
    _show_position(best.game)


def _list_moves(code: str, game: ThreePlays) -> None:
    output.say(Message(code, score=game.score))
    for number, move in enumerate(game.moves, 1):
        output.say(f"  {number}. {_line(move)}")


def _title(deal: ThreePlaysDeal, lexicon: Lexicon) -> str:
    level = Message(f"three_plays_level_{deal.level}")
    return Message("three_plays_title", day=str(deal.day), level=level, language=lexicon.tiles.name)


def _show(game: ThreePlays) -> None:
    _show_position(game)
    if game.plays_left:
        _show_rack(game, list(game.position.rack))


def _show_position(game: ThreePlays) -> None:
    position = game.position
    tiles = {(row, column): (x, position.tiles.value(x)) for row, column, x in position.placed}
    show_board(tiles, position.bonuses, position.last_move)


def _show_rack(game: ThreePlays, rack: list[str]) -> None:
    show_tiles(say("rack_caption"), ((tile, game.position.tiles.value(tile)) for tile in rack))
