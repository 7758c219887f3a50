"""The terminal's advice on a screenshot, which is filed in its game and knows what went before."""

from dataclasses import dataclass, replace

from feudbot.review.analysis import BRIEF
from feudbot.review.consult import WordChoice
from feudbot.review.reading import Overrides, overridden, with_squares_noted
from feudbot.review.report import Report
from feudbot.rules.reading import Reading
from feudbot.service.history import coaching, filing, reviews
from feudbot.service.history.context import Context, context_of
from feudbot.service.readings import with_notes_anew
from feudbot.steps import finish
from feudbot.store import TERMINAL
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

    def told(self, report: Report) -> Report:
        """Add what the game says to the report, and note the advised move in the game."""
        if self.context is None:
            return report
        place = self.context.place
        if self.keeps:
            coaching.note_advised(TERMINAL, place.id, report.advice.candidates[0].move)
        return replace(report, game=place.game_id, history=self.context.notes)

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
    return AdviceRun(reading, words, context, keep and place.is_filed)


def _follows_from_fields(note: str) -> bool:
    return getattr(note, "code", None) in ("language_ambiguous", "unplayed_in_rack")
