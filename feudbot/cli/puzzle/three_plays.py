"""Three Plays in the terminal."""

import random
from dataclasses import dataclass

from feudbot.cli import output, progress
from feudbot.cli.keyboard import ask
from feudbot.cli.puzzle.screen import show_board, show_tiles
from feudbot.errors import FeudbotError, IllegalMoveError
from feudbot.play.notation import is_play, parse_play
from feudbot.play.puzzles import progress as stored
from feudbot.play.puzzles.best_line import best_line, computer_game, top_move
from feudbot.play.puzzles.three_plays import BINGO_BONUS, PLAYS, ThreePlays, ThreePlaysDeal
from feudbot.render.json.puzzles import answers_json, three_plays_json
from feudbot.render.text import counted
from feudbot.rules import Move, spell, square_name
from feudbot.words import Lexicon

_HELP = f"""\
Words need three letters, and the first covers D4. All seven tiles earn {BINGO_BONUS} extra.
  D4 across WORD       play it (or down): the first square, and the whole word
  try D4 across WORD   see what it would score
  hint                 a square; again for the size and score; again for the answer
  shuffle, pass, help, quit"""


def report(deal: ThreePlaysDeal, lexicon: Lexicon, solve: bool, as_json: bool) -> None:
    computer = computer_game(deal, lexicon)
    if as_json:
        answers = answers_json(computer, best_line(deal, lexicon)) if solve else {}
        output.say_json(three_plays_json(deal, computer.score) | answers)
        return
    output.say(_title(deal, lexicon))
    if not solve:
        _show(ThreePlays.start(deal))
    output.say(f"Tiles, in the order drawn: {spell(deal.tiles)}")
    output.say(f"The computer scores {computer.score}, and par is {deal.par(computer.score)}.")
    if solve:
        _show_answers(computer, lexicon)


def play(deal: ThreePlaysDeal, lexicon: Lexicon) -> None:
    game, computer = stored.load_game(deal), computer_game(deal, lexicon)
    par = deal.par(computer.score)
    output.say(_title(deal, lexicon))
    output.say(f"Score more than {par} in three plays. The computer scores {computer.score}.")
    if game.plays_left:
        output.say(_HELP)
    while game.plays_left:
        if (move := _TurnPrompt(game, lexicon, par).chosen()) is None:
            output.say("Stopped. The same command carries on from here.")
            return
        try:
            stored.save_turn(game.after(move))
            output.say(f"{move}." if move.placements else "Passed.")
        except IllegalMoveError as error:
            output.say(str(error))
        game = stored.load_game(deal)
    _show(game)
    _list_moves(f"You: {game.score}", game)
    output.say(_verdict(game.score, par, computer.score))
    _show_answers(computer, lexicon)


@dataclass
class _TurnPrompt:
    game: ThreePlays
    lexicon: Lexicon
    par: int
    hints: int = 0

    def chosen(self) -> Move | None:
        """The player's move, or None if they leave."""
        game = self.game
        _show(game)
        output.say(f"Play {len(game.moves) + 1} of {PLAYS}. Score {game.score}, par {self.par}.")
        while (line := ask()) is not None:
            try:
                if line and (move := self._obey(line)):
                    return move
            except FeudbotError as error:
                output.say(str(error))
        return None

    def _obey(self, line: str) -> Move | None:
        match line.lower().split():
            case ["pass"]:
                return Move.passing()
            case ["hint"]:
                self.hints += 1
                output.say(_hint(top_move(self.game, self.lexicon), self.hints))
            case ["shuffle"]:
                rack = self.game.position.rack
                _show_rack(self.game, random.sample(rack, len(rack)))
            case ["help" | "?"]:
                output.say(_HELP)
            case ["try", _, *_] if not is_play(line):  # TRY can be played too
                output.say(f"{self._judged(line.split(maxsplit=1)[1])}. Not played yet.")
            case _:
                return self._judged(line)
        return None

    def _judged(self, text: str) -> Move:
        return self.game.judge(parse_play(text, self.game.position), self.lexicon)


def _hint(move: Move, step: int) -> str:
    if not move.placements:
        return "These tiles have no play: pass."
    if step == 1:
        return f"The top-scoring play puts a tile on {square_name(move.placements[0][:2])}."
    if step == 2:
        return f"It lays {counted(len(move.tiles), 'tile')} and scores {move.score}."
    return f"{move}."


def _verdict(score: int, par: int, computer: int) -> str:
    if score <= par:
        return f"Par is {par}: you needed {par + 1 - score} more."
    more = f", and the computer by {score - computer}" if score > computer else ""
    return f"You beat par by {score - par}{more}."


def _show_answers(computer: ThreePlays, lexicon: Lexicon) -> None:
    output.say()
    _list_moves(f"The computer, taking the top score each time: {computer.score}", computer)
    progress.busy("Looking for the best three plays")
    best = best_line(computer.deal, lexicon)
    claim = "The best possible, proven" if best.proven else "The best found, not proven"
    _list_moves(f"{claim}: {best.game.score}", best.game)
    _show_position(best.game)


def _list_moves(heading: str, game: ThreePlays) -> None:
    output.say(heading)
    for number, move in enumerate(game.moves, 1):
        output.say(f"  {number}. {move}")


def _title(deal: ThreePlaysDeal, lexicon: Lexicon) -> str:
    return f"Three Plays, {deal.day}, {deal.level}, {lexicon.tiles.name}"


def _show(game: ThreePlays) -> None:
    _show_position(game)
    if game.plays_left:
        _show_rack(game, list(game.position.rack))


def _show_position(game: ThreePlays) -> None:
    position = game.position
    tiles = {(row, column): (x, position.tiles.value(x)) for row, column, x in position.placed}
    show_board(tiles, position.bonuses, position.last_move)


def _show_rack(game: ThreePlays, rack: list[str]) -> None:
    show_tiles("Rack", ((tile, game.position.tiles.value(tile)) for tile in rack))
