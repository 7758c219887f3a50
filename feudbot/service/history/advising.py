"""The terminal's advice on a screenshot, which is filed in its game and knows what went before."""

from dataclasses import dataclass, replace

from feudbot.games.filed import mark_of_file
from feudbot.review.analysis import BRIEF
from feudbot.review.consult import WordChoice
from feudbot.review.reading import Overrides, overridden, with_squares_noted
from feudbot.review.report import Report
from feudbot.review.tries import unlisted_in
from feudbot.rules.reading import Reading
from feudbot.service.history import coaching, filing, games, reviews
from feudbot.service.history.context import Context, context_of
from feudbot.service.readings import with_notes_anew
from feudbot.steps import finish
from feudbot.store import TERMINAL
from feudbot.strategy.opponent.model import Level, of_level
from feudbot.strategy.thinking import Thinking
from feudbot.vision import looks_like_picture
from feudbot.vision.headers import is_example


@dataclass(frozen=True)
class AdviceRun:
    """This is one run of advice: the reading to advise on, and its game if it has one."""

    reading: Reading
    words: WordChoice
    context: Context | None = None
    keeps: bool = False  # what it finds out goes into the game
    turn: str | None = None  # the id of the position whose own tiles it advises on

    @property
    def saw_answer(self) -> bool:
        return bool(self.turn and self.context and self.context.place.position.advised)

    def chosen(self, coached: bool | None) -> bool:
        """Return whether to coach. A choice that is given also sets the switch of the game."""
        place = self.context.place if self.context else None
        if coached is None:
            return bool(place and place.game.coached)
        if place and place.game_id and coached != place.game.coached:
            games.set_about(games.AboutGame(game=place.game_id, coached=coached))
        return coached

    def against(self, level: Level | None, thinking: Thinking) -> Thinking:
        """Return the thinking with the opponent of that level, or else the one of the game."""
        from feudbot.service.history.opponents import opponent_in  # which loads the engine

        if level:
            return replace(thinking, opponent=of_level(level))
        if self.context and thinking.minds_opponent:
            return replace(thinking, opponent=opponent_in(TERMINAL, self.context.place))
        return thinking

    def told(self, report: Report) -> Report:
        """Add what the game says to the report, and note in the game that the answer is seen."""
        if self.turn and (self.keeps or not self.saw_answer):
            coaching.note_advised(TERMINAL, self.turn, report.advice.candidates[0].move)
        return self._with_game(report)

    def tried(self, report: Report) -> Report:
        """Add what the game says to the report, and note my moves in it as tries."""
        for mine in report.advice.yours:
            if self.turn and not unlisted_in(report, mine):
                coaching.note_try(TERMINAL, self.turn, mine.move)
        return self._with_game(report)

    def note_hint(self) -> None:
        if self.turn:
            coaching.note_hint(TERMINAL, self.turn)

    def _with_game(self, report: Report) -> Report:
        if self.context is None:
            return report
        return replace(report, game=self.context.place.game_id, history=self.context.notes)

    def last_move(self, thinking: Thinking) -> tuple[str, ...]:
        """Say how my last move was judged. The first time, that takes about as long as advice."""
        if self.context is None:
            return ()
        brief = replace(BRIEF, strategy=thinking.strategy, threads=thinking.threads)
        brief = replace(brief, common=thinking.common, sure=thinking.sure)
        words = WordChoice(self.words.file)  # a word that is left out now was no help then
        return finish(
            reviews.last_move_steps(TERMINAL, self.context, words, brief, keep=self.keeps)
        )


def is_from_a_game(data: bytes) -> bool:
    """A typed position may be made up, as an example is."""
    return looks_like_picture(data) and not is_example(data)


def prepared(
    read: Reading, data: bytes, file: str, overrides: Overrides, words: WordChoice
) -> AdviceRun:
    """File a screenshot. `read` is as it was read, before any of the `overrides` but the language.

    Another rack, other scores or passes only suppose something: the game is used, but not changed.
    It still notes the help that is had on a filed turn with its own tiles.
    """
    supposed = replace(overrides, fixes=())
    keep = supposed == Overrides(overrides.language)
    new, told = filing.new_position(read, data, file), overrides.language is not None
    place = filing.file_position(TERMINAL, new, overrides.fixes, is_language_told=told, keep=keep)
    context = context_of(place)
    reading = replace(context.reading, board_box=read.board_box, quarter_turns=read.quarter_turns)
    notes = [note for note in read.notes if not _follows_from_fields(note)]
    reading = with_notes_anew(replace(reading, notes=(*notes, *filter(None, [place.problem]))))
    reading = overridden(with_squares_noted(reading, place.position.fixed), supposed)
    words = replace(words, dictionary=place.game.dictionary)
    is_own_rack = sorted(reading.position.rack) == sorted(context.reading.position.rack)
    is_own_turn = place.is_filed and (keep or (is_own_rack and not overrides.fixes))
    turn = place.id if is_own_turn else None
    return AdviceRun(reading, words, context, keep and place.is_filed, turn)


def note_moves_listed(data: bytes) -> None:
    """The list of all moves has the answer in it, so it is a help on a filed screenshot's turn."""
    if is_from_a_game(data):
        coaching.note_hint(TERMINAL, mark_of_file(data))


def _follows_from_fields(note: str) -> bool:
    return getattr(note, "code", None) in ("language_ambiguous", "unplayed_in_rack")
