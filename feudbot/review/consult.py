"""From a reading to a report: choosing the words, and asking a strategy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from feudbot.errors import FeudbotError
from feudbot.messages import Message
from feudbot.review.going_out import too_slow
from feudbot.review.my_moves import my_moves
from feudbot.review.passes import (
    advised_moves,
    at_worst,
    caution_note,
    may_lose_at_once,
    with_passes_assumed,
)
from feudbot.review.report import Report
from feudbot.rules import Position
from feudbot.rules.reading import Reading
from feudbot.steps import Steps, finish, shown_as, unshown
from feudbot.strategy.advice import Advice
from feudbot.strategy.thinking import Thinking
from feudbot.words import (
    Lexicon,
    archives,
    is_experimental,
    official_list_hint,
    own_words,
    unknown_words,
)
from feudbot.words.dictionaries import STANDARD, dictionary_in_use

__all__ = ["Thinking", "WordChoice", "consult"]  # what the manual shows


@dataclass(frozen=True)
class WordChoice:
    """A word choice says which words may be played."""

    file: Path | None = None  # this list alone, in place of the language's own
    without: tuple[str, ...] = ()  # left out this once; each may be several, with commas between
    dictionary: str | None = None  # a game's own, in place of the one in use

    @property
    def left_out(self) -> list[str]:
        # The marks that the table puts on a word may have been copied with it.
        words = " ".join(self.without).replace(",", " ").upper().split()
        return list(dict.fromkeys(word.strip("!") for word in words))

    def whole_list(self, language: str) -> Lexicon:
        """Return the list, before any word is left out."""
        if self.file is None:
            return Lexicon.load(language, self.dictionary)
        return Lexicon.from_file(self.file, language=language)

    def lexicon(self, language: str) -> Lexicon:
        """Return the whole list without the words that are left out."""
        return self.whole_list(language).changed(ban=self.left_out)


def consult(
    reading: Reading,
    words: WordChoice | None = None,
    thinking: Thinking | None = None,
    *,
    moves: Sequence[str] = (),
) -> Report:
    """Return the advice for a reading, with all that is to be said beside it.

    `moves`, such as `L6 across SÆBE`, are rated against the best, and so are any pending tiles.
    Unless `thinking` has an opponent, they are rated by what the reading shows.
    """
    words, thinking = words or WordChoice(), thinking or Thinking()
    return finish(consult_steps(reading, words, thinking, moves=moves))


def consult_steps(
    reading: Reading,
    words: WordChoice,
    thinking: Thinking,
    *,
    moves: Sequence[str] = (),
) -> Steps[Report]:
    """Do the work of `consult` in steps. Bad input is refused at once, before the first."""
    reading = with_passes_assumed(reading)
    position = position_to_advise(reading)
    whole = words.whole_list(position.language)
    thinking.check()
    mine, notes = my_moves(reading, moves)
    lexicon = whole.changed(ban=words.left_out)
    from feudbot.strategy.advising import advice_steps  # which is slow to load

    thinking = with_opponent(thinking, reading, whole)
    report = partial(
        Report,
        unknown_words=tuple(unknown_words(position, whole)),
        word_notes=(*notes, *word_notes(words, whole)),
        hint=official_list_hint(position.language) if words.file is None else None,
        proven_words=_proven_words(reading, whole) if words.file is None else (),
        unlisted_words=tuple(word for move in mine for word in move.words if word not in lexicon),
        few_words=thinking.common or thinking.sure,
        opponent=thinking.opponent if thinking.minds_opponent and position.in_bag else None,
    )
    advising = advice_steps(position, lexicon, thinking, rate=mine)

    def is_too_risky(advice: Advice) -> bool:
        return any(may_lose_at_once(reading, move) for move in advised_moves(advice))

    def draft(advice: Advice) -> Report | None:
        return None if is_too_risky(advice) else report(reading, advice)

    def steps() -> Steps[Report]:
        advice = yield from shown_as(advising, draft)
        assumed, caution = reading, caution_note(reading, advice)
        if is_too_risky(advice):
            assumed = at_worst(reading)
            again = advice_steps(assumed.to_move, lexicon, thinking, rate=mine)
            advice = yield from unshown(again)
        others = filter(None, [*advice.candidates, *advice.yours, advice.top_scorer])
        slow = yield from too_slow(assumed.to_move, advice, others, lexicon, thinking)
        found = report(assumed, advice, too_slow=slow, caution=caution)
        return replace(found, opponent=thinking.opponent) if advice.is_lost else found

    return steps()


def with_opponent(thinking: Thinking, reading: Reading, lexicon: Lexicon) -> Thinking:
    """Rate the opponent by this position alone, unless the thinking has one."""
    from feudbot.strategy.opponent.rating import rate_from_board

    if thinking.opponent or not thinking.minds_opponent:
        return thinking
    return replace(thinking, opponent=rate_from_board(reading.to_move, lexicon))


def position_to_advise(reading: Reading) -> Position:
    """Return the position in which I am to move, or refuse if I have no move to make."""
    if reading.game_over:
        raise FeudbotError(reading.notice)
    if not reading.position.rack:
        raise FeudbotError(Message("rack_empty"))
    return reading.to_move


def _proven_words(reading: Reading, lexicon: Lexicon) -> tuple[str, ...]:
    listed = (word for word in reading.seen_words if word in lexicon or word in lexicon.banned)
    return tuple(word for word in listed if not lexicon.is_sure(word))


def check_choices(words: WordChoice, thinking: Thinking) -> None:
    """Refuse now what would be refused for each of many positions."""
    thinking.check()
    if words.file is not None:
        archives.read_file(words.file)


def word_notes(words: WordChoice, whole: Lexicon) -> tuple[str, ...]:
    notes = [*own_words(whole.language).notes] if words.file is None else []
    if words.file is None and is_experimental(whole.language):
        notes.append(Message("list_experimental", language=whole.tiles.name))
    if words.file is None:
        notes += _dictionary_notes(words.dictionary, whole)
    if known := [word for word in words.left_out if word in whole]:
        code = "left_out_once" if words.file else "left_out_unbanned"
        notes.append(Message(code, words=known, language=whole.language))
    if strangers := [word for word in words.left_out if word not in whole]:
        notes.append(Message("left_out_unknown", words=strangers))
    return tuple(notes)


def _dictionary_notes(of_game: str | None, whole: Lexicon) -> list[Message]:
    in_use = dictionary_in_use(whole.language)
    if of_game not in (None, in_use):
        return [Message("advice_by_games_dictionary", source=whole.source)]
    return [] if in_use == STANDARD else [Message("advice_by_dictionary", source=whole.source)]
