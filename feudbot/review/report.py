"""All that is shown for one position."""

from dataclasses import dataclass

from feudbot.rules import Move
from feudbot.rules.reading import Reading
from feudbot.strategy.advice import Advice
from feudbot.strategy.opponent.model import Opponent


@dataclass(frozen=True)
class Report:
    """A report is the advice, with what the player should know about the reading and the words."""

    reading: Reading
    advice: Advice
    unknown_words: tuple[str, ...] = ()  # on the board, but not in the word list
    word_notes: tuple[str, ...] = ()
    hint: str | None = None  # how to get the official word list
    proven_words: tuple[str, ...] = ()  # unsure or banned, yet a screenshot shows them
    unlisted_words: tuple[str, ...] = ()  # made by a rated move, but not in the word list
    too_slow: tuple[Move, ...] = ()  # they fall short because the opponent then goes out first
    few_words: bool = False  # only everyday or only sure words were allowed
    caution: str | None = None  # why a pass or a swap that looks better was not advised
    opponent: Opponent | None = None  # whom the figures assume, where that matters to them
    game: str | None = None  # the id of the game in which the position is filed
    history: tuple[str, ...] = ()  # what the game's earlier positions say of the last turns

    @property
    def lacking_words(self) -> tuple[str, ...]:
        """These are the unknown words, without the banned ones that are offered as proven."""
        return tuple(word for word in self.unknown_words if word not in self.proven_words)

    @property
    def notes(self) -> tuple[str, ...]:
        return *filter(None, [self.caution]), *self.history, *self.side_notes

    @property
    def side_notes(self) -> tuple[str, ...]:
        """These are about the reading and the words, and not about the game."""
        return self.reading.notes + self.word_notes
